import { existsSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay, gradePath } from "../support/command.ts";
import { root, workspace, writeFiles } from "../support/workspace.ts";

test("a new exercise grades at once, and keeps its schema when it is moved", async () => {
  const cwd = workspace({ "first.js": "function largest(numbers) { return numbers[0]; }" });
  const { code, stdout } = await assay(["new", "my course/one"], { cwd });
  expect(code).toBe(0);
  expect(stdout).toContain("assay verify 'my course/one'");
  const folder = join(cwd, "moved");
  renameSync(join(cwd, "my course/one"), folder);
  expect((await gradePath(folder, join(folder, "solution.ts"))).accepted).toBe(true);
  expect((await gradePath(folder, join(cwd, "first.js"))).accepted).toBe(false);
  const pointer = /^# yaml-language-server: \$schema=(.+)/.exec(readFileSync(join(folder, "spec.yaml"), "utf8"))[1];
  expect(readFileSync(join(folder, pointer), "utf8")).toBe(
    readFileSync(join(root, "schemas/spec.schema.json"), "utf8"),
  );
});

test.each(["spec.yaml", "spec.yml", "solution.ts", "solution.js", "description.en.md"])(
  "it writes nothing in a folder that has %s",
  async (name) => {
    const folder = workspace({ [name]: "mine" });
    const { code, stderr } = await assay(["new", folder]);
    expect([code, readdirSync(folder), readFileSync(join(folder, name), "utf8")]).toEqual([2, [name], "mine"]);
    expect(stderr).toContain(`already has ${name}`);
  },
);

test("it writes beside other files, but not through a link and not onto a file", async () => {
  const cwd = workspace({ "one/notes.txt": "mine", "two/notes.txt": "", three: "" });
  symlinkSync(join(cwd, "target"), join(cwd, "two/solution.ts"));
  const codes = [];
  for (const name of ["one", "two", "three", "three/four"]) codes.push((await assay(["new", name], { cwd })).code);
  expect(codes).toEqual([0, 2, 2, 2]);
  expect(existsSync(join(cwd, "target"))).toBe(false);
});

test("a statement becomes an exercise that accepts a right reference", async () => {
  const statement = [
    "Schrijf een functie schaal en een functie lees, die het bestand inleest.",
    ">>> rij = lees('rij.txt2')",
    ">>> schaal(rij, factor=3)",
    "(3, 6)",
    ">>> schaal([1,",
    "            5])",
    "(2, 10)De functie verdubbelt dus de getallen van de rij.",
  ];
  const cwd = workspace({ "opgave.txt": statement.join("\r\n") });
  const { code, stderr } = await assay(["new", "x", "--from", "opgave.txt"], { cwd });
  expect(code).toBe(0);
  expect(stderr).toMatch(/opgave.txt:2: the file rij.txt does not exist[^]*opgave.txt:7: prose is glued/);
  const folder = join(cwd, "x");
  expect(readFileSync(join(folder, "description.nl.md"), "utf8")).toContain(statement[0]);
  expect((await gradePath(folder, join(folder, "solution.ts"))).status).toBe("runtime error");
  writeFiles(folder, {
    "files/rij.txt": "1 2",
    "solution.ts": `import { readFileSync } from "node:fs";
      export const lees = (path: string) => readFileSync(path, "utf8").split(" ").map(Number);
      export const schaal = (rij: number[], factor = 2) => rij.map((n) => n * factor);`,
  });
  expect((await gradePath(folder, join(folder, "solution.ts"))).accepted).toBe(true);
});

test.each([
  ["missing.md", undefined, "no such file"],
  ["empty.md", "\n", "is empty"],
  ["task.pdf", "%PDF-1.7", "not a text file"],
  ["large.txt", "x".repeat(3_000_000), "limit of 2 MB"],
  ["many.txt", ">>> f(1)\n1\n".repeat(2001), "limit of 2000 prompts"],
])("%s is refused, and nothing is written", async (name, content, message) => {
  const cwd = workspace(content === undefined ? {} : { [name]: content });
  const { code, stderr } = await assay(["new", "x", "--from", name], { cwd });
  expect([code, existsSync(join(cwd, "x"))]).toEqual([2, false]);
  expect(stderr).toContain(message);
});

import { expect, it } from "vitest";
import { assay } from "../support/command.ts";
import { mockSite, TOKEN, type Reply } from "../support/mock-site.ts";
import { workspace } from "../support/workspace.ts";

const GRADED = { id: 7, state: "graded", status: "wrong", progress: { earned: 1, possible: 3, attemptsLeft: 2 } };

async function submit(args: string[], env = {}, files = {}) {
  const cwd = workspace({ "own/a.js": "1", ...files });
  const ran = await assay(["submit", "sum", ...args], { cwd, env: { ASSAY_LINK: "", ...env } });
  expect(ran.stdout + ran.stderr).not.toContain(TOKEN);
  return ran;
}

it("sends the files and nothing of the environment, and makes the answer harmless", async () => {
  const site = await mockSite([202, { id: 7, state: "waiting" }], [200, GRADED], [200, "a\x1b]0;b\x07\x1b[31m\n"]);
  const files = { "own/a.test.js": Buffer.from("\ufeffé\r\n", "utf16le"), "own/package.json": "{}", "own/.env": "x" };
  expect(await submit(["own", "--lang", "nl"], { ASSAY_LINK: ` "${site.link}" `, GITHUB_TOKEN: "x" }, files)).toEqual({
    code: 1,
    stdout: "a\\u001b]0;b\\u0007\\u001b[31m\n",
    stderr: "Ontvangen. Wachten op de uitslag…\nScore tot nu toe: 1/3 · Nog 2 pogingen\n",
  });
  const [sent, , report] = site.requests;
  expect(sent.headers).toMatchObject({ authorization: `Bearer ${TOKEN}`, "accept-language": "nl" });
  expect(JSON.parse(sent.body).files).toEqual({ "a.js": "1", "a.test.js": "é\n", "package.json": "{}" });
  expect(decodeURIComponent(report.url)).toBe(
    '/api/submissions/7/report?format=text&colour=false&env={"GITHUB_ACTIONS":""}',
  );
});

it.each<[string, Reply, number, string]>([
  [
    "a refusal",
    [403, { error: "not-open", message: `No\x1b[2J\n::error::${TOKEN}` }],
    2,
    "error: No\\u001b[2J ::error::…\n",
  ],
  ["a redirect", [307, "", { location: "/elsewhere" }], 2, "points to another address"],
  ["another site", [200, "<html>"], 2, "does not answer as a course site does (HTTP 200)"],
  ["a fault", [202, { id: 7, state: "fault" }], 3, "This cost no attempt"],
])("stops at %s", async (_, reply, code, said) => {
  const site = await mockSite(reply);
  expect(await submit(["own", "--to", site.link])).toEqual({ code, stdout: "", stderr: expect.stringContaining(said) });
  expect(site.requests).toHaveLength(1);
});

it("says what is wrong with a link, without showing it", async () => {
  const { link, close } = await mockSite();
  await close();
  const cases: [string[], RegExp][] = [
    [["own"], /link is missing.*ASSAY_LINK/s],
    [["own", "--to", TOKEN], /no personal link/],
    [[link], /goes after --to/],
    [["own", `--too=${link}`], /unknown option/],
    [["own", "--to", link], /cannot be reached \(ECONNREFUSED\).*Nothing was submitted/s],
  ];
  for (const [args, said] of cases)
    expect(await submit(args)).toMatchObject({ code: 2, stderr: expect.stringMatching(said) });
});

import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { localise, localiseAll } from "../../judge/base/language.ts";
import { loadCourse } from "../../judge/class/gradebook/exercises.ts";
import { openDownload } from "../../judge/class/intake/download.ts";
import { pick } from "../../judge/class/intake/pick.ts";
import { environment } from "../support/command.ts";
import { workspace } from "../support/workspace.ts";
import { DOUBLE, HALF, renamed, RIGHT, under, WRONG, zipOf } from "./support.ts";

process.env.ASSAY_CACHE = environment.ASSAY_CACHE;

const HALVES = "const half = (n) => n / 2;";
const SHORT = { [RIGHT]: "right", [WRONG]: "wrong", [HALVES]: "halves" };

/** A line for each student, with what was found for each exercise and the notes on it. */
async function read(input: string, exercise = "double") {
  const folder = workspace({ ...under("double", DOUBLE), ...under("half", HALF) });
  const course = await loadCourse(join(folder, exercise));
  const { students, leftOut, close } = await openDownload(input, course, () => false);
  const lines: string[] = [];
  for (const student of students) {
    const cells: string[] = [];
    for (const each of course.exercises) {
      const picked = await pick(student, each, course);
      const files = "submission" in picked ? Object.entries(picked.submission.files) : [];
      const found = files.map(([name, text]) => (files.length > 1 ? name : (SHORT[text] ?? text))).join("+");
      cells.push(
        ("absence" in picked ? picked.absence : found) +
          localiseAll(picked.notes, "en")
            .map((note) => ` (${note})`)
            .join(""),
      );
    }
    lines.push(`${student.name}: ${cells.join(", ")}`);
  }
  close();
  return [...lines, ...leftOut.map((line) => `left out ${localise(line, "en")}`)];
}

const readZip = (zip: Buffer, exercise?: string) => read(join(workspace({ "in.zip": zip }), "in.zip"), exercise);

/** The same lines must come from a folder, from a zip, and from a zip with a wrapper folder and macOS's additions. */
async function expectStudents(files: Record<string, string | Buffer>, lines: unknown[], exercise?: string) {
  expect(await read(workspace(files), exercise)).toEqual(lines);
  expect(await readZip(await zipOf(files), exercise)).toEqual(lines);
  const wrapped = await zipOf({ ...under("Download 1", files), "__MACOSX/Download 1/._a.js": "x", ".DS_Store": "x" });
  expect((await readZip(wrapped, exercise)).map((line) => line.replaceAll("Download 1/", ""))).toEqual(lines);
}

describe("plain folders", () => {
  it("gives every file a row", () =>
    expectStudents(
      {
        "a.js": RIGHT,
        "a.ts": WRONG,
        "b.txt": RIGHT,
        "c.ts": " \n",
        "d.pdf": "%PDF",
        "README.md": "x",
        "É f.js": RIGHT,
      },
      ["a: right", "a: wrong", "b: right", "c: empty", expect.stringMatching(/^d: missing .*d\.pdf/), "É f: right"],
    ));

  it("finds the code in a repository by what it defines", () =>
    expectStudents(
      {
        "a/src/deep/anything.ts": RIGHT,
        "a/node_modules/x/solution.js": WRONG,
        "a/double.test.ts": WRONG,
        "b/double.js": "console.log('notes')",
        "b/answer.js": RIGHT,
        "c/one.js": RIGHT,
        "c/two.js": WRONG,
        "d/.git/HEAD": "x",
        "e/solution.js": RIGHT,
        "e/old.js": WRONG,
        "f/answer.txt": RIGHT,
        "f/notes.txt": "hello",
        "g/x.js": RIGHT,
        "g/copy/x.js": RIGHT,
      },
      [
        "a: right",
        "b: answer.js+double.js",
        expect.stringMatching(/^c: ambiguous .*one\.js, two\.js/),
        "d: missing",
        expect.stringMatching(/^e: old.js\+solution.js \(graded solution.js; old.js also/),
        "f: right",
        "g: right",
      ],
    ));

  it("does not take the only student for a wrapper", () =>
    expectStudents({ "a/solution.js": `import "./helper.js";${RIGHT}`, "a/helper.js": "" }, [
      "a: helper.js+solution.js",
    ]));

  it("does not take the only repository for a wrapper", () =>
    expectStudents({ "a/package.json": "{}", "a/exercises/double/x.js": RIGHT, "a/tests/grade.js": "" }, ["a: right"]));

  it.each([
    [{ "all/a.js": RIGHT, "all/b.js": WRONG, "all/main.js": RIGHT }, ["main: right"]],
    [{ "all/a/double.js": RIGHT, "all/b/double.js": WRONG, "all/package.json": "{}" }, []],
    [
      { "all/a.js": RIGHT, "all/b.js": WRONG, "notes.txt": "hello" },
      ["left out notes.txt: it lies beside the folder with the submissions"],
    ],
  ])("does not take a small class for one student: %#", (files, more) =>
    expectStudents(files, ["a: right", "b: wrong", ...more]),
  );

  it("gives no score for an archive that it cannot open", () =>
    expectStudents({ "a/work.rar": "Rar!", "b/x.js": RIGHT, "b/old.7z": "7z", "c/work.tar.gz": "x" }, [
      expect.stringMatching(/^a: unreadable .*work\.rar: only zips/),
      "b: right",
      expect.stringMatching(/^c: unreadable/),
    ]));

  it("does not take user names for series", () =>
    expectStudents({ "a/double/My work.js": RIGHT, "b/double/My work.js": WRONG }, ["a: right", "b: wrong"]));

  const repositories = {
    "a/double/solution.js": RIGHT,
    "a/double/double.test.js": WRONG,
    "a/half/solution.js": HALVES,
    "a/package.json": "{}",
    "b/exercises/double/solution.js": `import "../shared.js";${RIGHT}`,
    "b/exercises/shared.js": "",
    "c/work.js": HALVES,
  };
  it("takes each exercise of a course from its own folder", () =>
    expectStudents(
      repositories,
      [
        "a: right, halves",
        expect.stringMatching(/^b: double\/solution.js\+shared.js, missing/),
        expect.stringMatching(/^c: missing .*, halves$/),
      ],
      "",
    ));
  it("takes one exercise from repositories of a course", () =>
    expectStudents(repositories, ["a: right", "b: double/solution.js+shared.js", "c: halves"]));

  it("follows no link", async () => {
    const folder = workspace({ "in/a.js": RIGHT, "in/b/notes.md": "", "secret/solution.js": RIGHT });
    symlinkSync(join(folder, "secret/solution.js"), join(folder, "in/b/solution.js"));
    symlinkSync(join(folder, "secret"), join(folder, "in/c"));
    expect(await read(join(folder, "in"))).toEqual([
      "a: right",
      "b: unreadable (solution.js: links are not followed)",
      "c: unreadable (c: links are not followed)",
    ]);
  });

  it.runIf(process.platform === "linux")("reads a file whose name is not UTF-8", async () => {
    const folder = workspace();
    writeFileSync(Buffer.concat([Buffer.from(folder), Buffer.from("/caf\xe9.js", "latin1")]), RIGHT);
    expect(await read(folder)).toEqual(["café: right"]);
  });
});

describe("platforms", () => {
  it("reads Moodle, with and without folders", async () =>
    expectStudents(
      {
        "Student A_11_assignsubmission_file/x.js": RIGHT,
        "Student A_12_assignsubmission_file_/x.js": WRONG,
        "Student B_13_assignsubmission_file_solution.js": `require("./my_lib");${RIGHT}`,
        "Student B_13_assignsubmission_file_my_lib.js": "",
        "Student C_14_assignsubmission_onlinetext/onlinetext.html": "<p>",
        "Student D_15_assignsubmission_file/work.zip": await zipOf({ "work/x.js": RIGHT, "__MACOSX/work/._x.js": "x" }),
      },
      [
        "Student A: right",
        "Student A: wrong",
        "Student B: my_lib.js+solution.js",
        expect.stringMatching(/^Student C: missing .*onlinetext/),
        "Student D: right",
      ],
    ));

  it("reads a download in a folder for each group, and one that is still zipped", async () => {
    const [a, b] = [{ "A_1_assignsubmission_file/x.js": RIGHT }, { "B_2_assignsubmission_file/x.js": WRONG }];
    await expectStudents({ ...under("Monday", a), ...under("Friday", b) }, ["A: right", "B: wrong"]);
    await expectStudents({ "download.zip": await zipOf({ ...a, ...b }) }, ["A: right", "B: wrong"]);
    await expectStudents({ "a.zip": await zipOf({ "x.js": RIGHT }) }, ["a: right"]);
  });

  it("keeps a number at the end of a Canvas name", () =>
    expectStudents({ "team_1_103_902_x.js": RIGHT, "team_2_LATE_104_903_x.js": WRONG, "z_105_904_2026_x.js": RIGHT }, [
      "team_1: right",
      "team_2: wrong (late)",
      "z: right",
    ]));

  it("reads Canvas", () =>
    expectStudents(
      {
        "studenta_11_900_my_double.js": RIGHT,
        "studentb_LATE_12_1000_solution-1.js": RIGHT,
        "studentc_13_text.html": "<p>",
        "anon_x7Kq_903_a.js": WRONG,
      },
      ["anon_x7Kq: wrong", "studenta: right", "studentb: right (late)", expect.stringMatching(/^studentc: missing/)],
    ));

  it("takes Canvas's numbered files for separate files, unless an import or the name says otherwise", () =>
    expectStudents(
      {
        "a_11_900_lab-1.js": RIGHT,
        "a_11_901_lab-2.js": HALVES,
        "b_12_902_lab-1.js": RIGHT,
        "b_12_903_lab-2.js": WRONG,
        "c_13_904_double-1.js": `require("./helper.js");${RIGHT}`,
        "c_13_905_helper-1.js": "",
        "d_14_906_work.js": `require("./part-1.js");require("./lab-1");${RIGHT}`,
        "d_14_907_part-1.js": "",
        "d_14_908_lab-1-1.js": "",
        "e_15_909_double-1.js": RIGHT,
        "e_15_910_double-2.js": WRONG,
        "f_16_911_1.js": RIGHT,
        "f_16_912_2.js": WRONG,
        "g_17_913_work.js": `require("./helper.js");${RIGHT}`,
        "g_17_914_helper-1.js": "1",
        "g_17_915_helper-2.js": "2",
      },
      [
        "a: right, halves",
        expect.stringMatching(/^b: ambiguous .*lab-1\.js, lab-2\.js/),
        expect.stringMatching(/^c: double\.js\+helper\.js, missing/),
        expect.stringMatching(/^d: lab-1\.js\+part-1\.js\+work\.js, missing/),
        expect.stringMatching(/^e: ambiguous .*double-1\.js, double-2\.js/),
        expect.stringMatching(/^f: ambiguous .*1\.js, 2\.js/),
        expect.stringMatching(/^g: ambiguous/),
      ],
      "",
    ));

  it("reads Brightspace, where the latest upload counts", () =>
    expectStudents(
      {
        "index.html": "<p>",
        "11-5 - Student A-B - Mar 3, 2026 905 PM/x.js": RIGHT,
        "11-5 - Student A-B - Mar 3, 2026 1205 PM/x.js": WRONG,
        "11-5 - Student A-B - Feb 28, 2026 1159 PM/x.js": WRONG,
        "12-5 - Student C - 3 maart 2026 0905 - x.js": RIGHT,
        "12-5 - Student C - 1 mei 2026 0905 - essay.pdf": "%PDF",
        "13-5 - Student D - 3 Brumaire 2026 905/x.js": RIGHT,
        "13-5 - Student D - 4 Brumaire 2026 905/x.js": WRONG,
      },
      [
        "Student A-B: right (latest of 3 submissions)",
        "Student C: right (latest of 2 submissions that has code for this exercise)",
        expect.stringMatching(/^Student D: ambiguous \(cannot tell which is the latest/),
      ],
    ));

  it("reads Classroom 50", () =>
    expectStudents(
      under("cs-double_submissions_2026_03_03_T_09_05_00", {
        "scores.csv": "",
        "cs-double-user-a/solution.js": RIGHT,
        "cs-double-user-a/result.json": "{}",
        "cs-double-group-1/solution.js": WRONG,
      }),
      ["group-1: wrong", "user-a: right"],
    ));

  it.each([
    ["by exercise", (name: string, slug: string) => `${slug}/${name}`],
    ["by exercise, in series", (name: string, slug: string) => `week-${slug.length}/${slug}/${name}`],
    ["by student", (name: string, slug: string) => `${name}/${slug}`],
    ["by student, in series", (name: string, slug: string) => `${name}/week-${slug.length}/${slug}`],
  ])("reads Dodona %s", async (_, place) => {
    const [a, b] = [place("Student A", "dubbel-zoveel"), place("Student B", "dubbel-zoveel")];
    const rest = {
      [`${b}.js`]: "",
      [`${place("Student A", "halving")}.txt`]: HALVES,
      [`${place("Student B", "halving")}.js`]: HALVES,
    };
    const latest = { ...rest, [`${a}.js`]: RIGHT };
    await expectStudents(latest, ["Student A: right, halves", "Student B: empty, halves"], "");
    const all = { ...rest, [`${a}/99.js`]: WRONG, [`${a}/100.js`]: RIGHT };
    await expectStudents(all, ["Student A: right (latest of 2 submissions), halves", "Student B: empty, halves"], "");
    expect((await read(workspace(latest))).slice(0, 2)).toEqual(["Student A: right", "Student B: empty"]);
  });

  it.each([",", ";"])("goes by Dodona's info.csv, separated by %s", (separator) => {
    const rows = [
      ["filename", "id", "username", "full_name", "submission_id", "name_en", "name_nl", "exercise_id", "created_at"],
      ["x/Student A/7.js", 1, "a1", "Student A", 7, "", "Dubbel zoveel", 5, "2026-03-03 09:05:00 +0100"],
      ["x/Student A/6.js", 1, "a1", "Student A", 6, "", "Dubbel zoveel", 5, "2026-03-03 09:04:00 +0100"],
      ["x/Student A/8.js", 2, "a2", "Student A", 8, "", "Dubbel zoveel", 5, "2026-03-03 09:06:00 +0100"],
      ["x/Student B.js", 3, "b", "Student B", "", "", "Dubbel zoveel", 5, ""],
      ["y/Student C/9.js", 4, "c", "Student C", 9, "Other", "", 6, "2026-03-03 09:06:00 +0100"],
    ];
    return expectStudents(
      {
        "info.csv": `\uFEFF${rows.map((row) => row.map((field) => `"${field}"`).join(separator)).join("\r\n")}\r\n`,
        "x/Student A/7.js": RIGHT,
        "x/Student A/6.js": WRONG,
        "x/Student A/8.js": WRONG,
        "x/Student B.js": "",
        "y/Student C/9.js": RIGHT,
        "x/stray.js": RIGHT,
      },
      [
        "Student A: right (latest of 2 submissions)",
        "Student A: wrong",
        "Student B: empty",
        "Student C: missing",
        'left out the submissions for "Other": no exercise has that title',
        "left out x/stray.js: info.csv does not list it",
      ],
    );
  });
});

describe("zips", () => {
  it("keeps an entry inside its folder, and reads backslashes", async () => {
    let zip = await zipOf({
      "a/UP/b/solution.js": WRONG,
      "b/solution.js": RIGHT,
      "c_src_x.js": RIGHT,
      "UP/UP/d.js": RIGHT,
    });
    zip = renamed(renamed(zip, "UP/", "../"), "c_src_x", "c\\src\\x");
    expect(await readZip(zip)).toEqual(["a: wrong", "b: right", "c: right", "d: right"]);
  });

  it("decodes CP437, and UTF-8 that is not marked as such", async () => {
    const zip = renamed(
      renamed(await zipOf({ "cafX.js": RIGHT, "zoYY.js": RIGHT }), "cafX", "caf\x82"),
      "zoYY",
      "zo\xc3\xab",
    );
    for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 1)) zip[at + 9] &= ~8;
    expect(await readZip(zip)).toEqual(["café: right", "zoë: right"]);
  });

  it("gives a row to a link, a bomb, a zip of zips and a damaged zip", async () => {
    const bomb = Buffer.alloc(3_000_000, " ");
    const liar = await zipOf({ "x.js": bomb });
    liar.writeUInt32LE(10_000, liar.indexOf("PK\x01\x02") + 24);
    let deep = await zipOf({ "x.js": RIGHT });
    for (let depth = 0; depth < 4; depth++) deep = await zipOf({ "z.zip": deep });
    const files = {
      "a.js": "../solution.js",
      "b.js": bomb,
      "c.zip": liar,
      "d.zip": deep,
      "e.zip": "no",
      "f.js": RIGHT,
    };
    expect(await readZip(await zipOf(files, { "a.js": 0o120777 }))).toEqual([
      "a: unreadable (a.js: links are not followed)",
      "b:  (too large to grade)",
      expect.stringMatching(/^c: unreadable .*too many bytes/),
      expect.stringMatching(/^d: unreadable .*too many zips/),
      expect.stringMatching(/^e: unreadable .*this zip cannot be read/),
      "f: right",
    ]);
  });

  it("refuses what is not a zip, and a folder without students", async () => {
    await expect(readZip(Buffer.from("hello"))).rejects.toThrow("neither a folder nor a zip");
    await expect(read(workspace({ "README.md": "" }))).rejects.toThrow("no submissions");
  });
});

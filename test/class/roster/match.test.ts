import { expect, it } from "vitest";
import { localiseAll } from "../../../judge/base/language.ts";
import { BRIGHTSPACE, CANVAS, matched, MOODLE, oneExercise, twoExercises, WORKSHEET } from "./support.ts";

const moodle = (name: string, id: number) => `${name}_${id}_assignsubmission_file/double.js`;
const canvas = (name: string, id: number) => `${name}_${id}_9${id}_double.js`;

/** For each person the download's id, or "absent" or "doubt". Under "nobody" is the work that is left. */
async function outcome(roster: string, paths: string[]) {
  const { students } = await matched(roster, paths, await oneExercise());
  const listed = students.filter(({ person }) => person !== undefined);
  const nobody = students.filter(({ person }) => person === undefined).map(({ id }) => id);
  const states = listed.map(({ id, uploads, downloaded, doubt }) => [
    id,
    uploads.length > 0 ? (downloaded?.id ?? uploads[0]?.source) : doubt ? "doubt" : "absent",
  ]);
  return { ...Object.fromEntries(states), ...(nobody.length > 0 && { nobody }) };
}

it("keeps the download's key, gives everybody a student, and lists what is left", async () => {
  const paths = [canvas("doejane", 101), canvas("doejane", 555)];
  const { students, attention } = await matched(CANVAS, paths, await oneExercise());
  expect(students.map(({ key, name, person, aliases, doubt }) => [key, name, person, aliases, doubt])).toEqual([
    ["roster 103", "Berg, Jan van der", 2, ["s003", "jberg"], undefined],
    ["id 101 doejane", "Doe, Jane", 0, ["s001", "jdoe", "doejane"], undefined],
    ["id 555 doejane", "doejane", undefined, undefined, undefined],
    ["roster 102", "Müller, Zoë", 1, ["s002", "zmuller"], undefined],
  ]);
  expect(localiseAll(attention, "en")).toEqual([expect.stringContaining('"doejane (555)" matches nobody')]);
});

it.each<[string, string, string[], object]>([
  [
    "a participant's number is no id of a list",
    "id,name\n1,Jane Doe\n2,Bob Roe",
    [moodle("Jane Doe", 2)],
    { 1: "2", 2: "absent" },
  ],
  ["Moodle's gradebook goes by name", MOODLE, [moodle("Zoe Muller", 5)], { s001: "absent", "zoe@example.org": "5" }],
  [
    "Brightspace goes by name",
    BRIGHTSPACE,
    ["2-77 - Jane Doe - Mar 3, 2027 905 AM/double.js"],
    { "0001": "2", "0002": "absent" },
  ],
  [
    "folders go by any id or name",
    CANVAS,
    ["jdoe/double.js", "S002/double.js", "Jan van der Berg/double.js"],
    { 101: "jdoe", 102: "S002", 103: "Jan van der Berg" },
  ],
  [
    "namesakes on the roster get no grade",
    "id,name\n1,Jane Doe\n2,Jane Doe\n3,Bob Roe\n4,Kim Poe",
    [moodle("Jane Doe", 8), moodle("Bob Roe", 9)],
    { 1: "doubt", 2: "doubt", 3: "9", 4: "absent", nobody: ["8"] },
  ],
  [
    "namesakes in the download go to nobody",
    "id,name\n1,Jane Doe\n3,Bob Roe",
    [moodle("Jane Doe", 7), moodle("Jane Doe", 8), moodle("Bob Roe", 9)],
    { 1: "doubt", 3: "9", nobody: ["7", "8"] },
  ],
  [
    "an id tells namesakes apart",
    "id,name\n101,Jane Doe\n102,Jane Doe",
    [canvas("doejane", 102)],
    { 101: "absent", 102: "102" },
  ],
  [
    "ids count once the names show that they are the platform's",
    "id,name\n101,A Aa\n102,B Bb\n103,C Cc\n104,Jane Doe\n105,Bob Roe",
    [canvas("aaa", 101), canvas("bbb", 102), canvas("ccc", 103), canvas("smithjo", 104), canvas("roebob", 555)],
    { 101: "101", 102: "102", 103: "103", 104: "104", 105: "doubt", nobody: ["555"] },
  ],
  [
    "a name that is nearly right gives no 0",
    "id,name\n1,Jane Doe\n2,Jonathan Roe\n3,Kim Poe\n4,Max Moe\n5,Al Woe\n6,Eve Low",
    ["Jane Q Doe.js", "jonathon roe.js", "kpoe.js", "lab-4.js", "Al Woe.js"],
    {
      ...Object.fromEntries([1, 2, 3, 4].map((id) => [id, "doubt"])),
      5: "Al Woe.js",
      6: "absent",
      nobody: ["Jane Q Doe", "jonathon roe", "kpoe", "lab-4"],
    },
  ],
  ["a worksheet goes by number", WORKSHEET, [moodle("Participant", 11)], { 11: "11", 12: "absent" }],
  [
    "work that a worksheet tells of is not taken for missing",
    WORKSHEET,
    [moodle("Zoë Müller", 12)],
    { 11: "doubt", 12: "12" },
  ],
  [
    "a team's number is no participant's",
    WORKSHEET,
    [moodle("Red team", 12)],
    { 11: "doubt", 12: "doubt", nobody: ["12"] },
  ],
  [
    "a group's other members are not absent",
    CANVAS,
    [canvas("redteam", 101)],
    { 101: "101", 102: "doubt", 103: "doubt" },
  ],
])("%s", async (_, roster, paths, expected) => expect(await outcome(roster, paths)).toEqual(expected));

it("joins the numbers that Moodle gives one student for two assignments", async () => {
  const paths = [`double/${moodle("Jane Doe", 5)}`, `half/${moodle("Jane Doe", 65)}`];
  const { students } = await matched(MOODLE, paths, await twoExercises());
  expect(students.map(({ id, uploads }) => [id, uploads.length])).toEqual([
    ["s001", 2],
    ["zoe@example.org", 0],
  ]);
});

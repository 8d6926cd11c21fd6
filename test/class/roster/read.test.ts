import { describe, expect, it } from "vitest";
import { People } from "../../../judge/class/gradebook/people.ts";
import { readTable } from "../../../judge/class/gradebook/table.ts";
import { zipOf } from "../support.ts";
import { BRIGHTSPACE, CANVAS, MOODLE, rosterOf, WORKSHEET } from "./support.ts";

const tableOf = (text: string | Buffer) => readTable(Buffer.from(text), "list.csv");
const peopleOf = (text: string) => rosterOf(text).people.map(({ id, name, aliases }) => [id, name, ...aliases]);

describe("a table", () => {
  it.each<[string, string | Buffer]>([
    ["a byte order mark", '\uFEFFid,name\r\n007,"Müller, Zoë"\r\n'],
    ["UTF-16 and tabs", Buffer.from("\uFEFFid\tname\r\n007\tMüller, Zoë\r\n", "utf16le")],
    ["Windows-1252 and semicolons", Buffer.from("id;name\r\n007;Müller, Zoë", "latin1")],
    ["CR line ends", 'id,name\r007,"Müller, Zoë"\r'],
    ["a sep= line", "sep=:\nid:name\n007:Müller, Zoë"],
    ["blank rows and columns", ";;;;\n;id;;name;\n\n;007;;Müller, Zoë;\n;;;;\n"],
    ["blank columns between tabs", '\tid\t\tname\n\t007\t\t"Müller, Zoë"\n'],
    ["spaces, and an id kept as text", 'id , name\n="007", "Müller, Zoë" \n'],
  ])("is read with %s", (_, saved) => {
    expect(tableOf(saved).map(({ fields }) => fields)).toEqual([
      ["id", "name"],
      ["007", "Müller, Zoë"],
    ]);
  });

  it("gives the line on which each record starts", () => {
    expect(tableOf('sep=,\na,b\n\n1,"x\r\ny"\n2,say "hi"\n').map(({ line }) => line)).toEqual([2, 4, 6]);
  });

  it.each(['a,b\n\n1,"Ann\n2,Bob\n', 'a,b\n\n1,"Ann\n2,"Bob"\n', 'a,b\n0,J "J" D\n1,"Ann\n2,"Bob"\n'])(
    "refuses a quotation mark that would swallow rows, in %j",
    (text) => expect(() => tableOf(text)).toThrow(/^list.csv:3: a field that starts with a quotation mark/),
  );

  it("refuses a workbook, and what is too large", async () => {
    const workbook = await zipOf({ "xl/workbook.xml": "" });
    expect(() => tableOf(workbook)).toThrow(/workbook.*\n.*CSV UTF-8/);
    expect(() => tableOf(Buffer.alloc(16 * 1024 * 1024 + 1, "a"))).toThrow("limit of 16 MB");
    expect(() => tableOf("a,b\n" + "1\n".repeat(100_000))).toThrow("limit of 100000 lines");
  });
});

describe("finding people", () => {
  const index = new People([
    { id: "0012", name: "Zoë Müller", aliases: ["zoe@example.org", "7"] },
    { id: "7", name: "Berg, Jan van der" },
    { id: "a", name: "Thomas James" },
    { id: "b", name: "James Thomas" },
    { id: "20270001", name: "Pat O'Brien" },
  ]);
  it.each([
    ["MULLER, zoe", ["0012"]],
    ["müllerzoë", ["0012"]],
    ["12", ["0012"]],
    ["Zoe@Example.org", ["0012"]],
    ["vanderbergjan", ["7"]],
    ["Jan van der Berg", ["7"]],
    ["obrienpat", ["20270001"]],
    ["20,270,001", ["20270001"]],
    ["Thomas James", ["a"]],
    ["thomasjames", ["a", "b"]],
    ["7", ["0012", "7"]],
    ["Zoë", []],
    ["", []],
  ])("takes %j for %j", (text, ids) => expect(index.find(text).map(({ id }) => id)).toEqual(ids));
});

describe("a plain list", () => {
  it.each([
    ["group,Name,Student ID\nA,Jan de Wit,7", ["7", "Jan de Wit"]],
    ["Class list, 2027\n\nid;name\n7.0;Jan de Wit\nid;name", ["7", "Jan de Wit"]],
    ["Nr;Achternaam;Tussenvoegsel;Voornaam;Studentnummer\n1;Wit;de;Jan;7", ["7", "Jan de Wit"]],
    ["naam;voornaam;e-mail\nde Wit;Jan;jan@example.org", ["jan@example.org", "Jan de Wit"]],
    ["name,first name,id,username\nJan de Wit,Jan,7,jdw", ["7", "Jan de Wit", "jdw"]],
    ["name\nWit, Jan de", ["Wit, Jan de", "Wit, Jan de"]],
    ["id\n7", ["7", "7"]],
  ])("reads %j", (text, person) => expect(peopleOf(text)).toEqual([person]));

  it.each([
    ["id,name\n7,Ann\n\n7,Bob", /:4: "7" is also on line 2/],
    ["name\nAnn\nann", /:3: "ann" is also on line 2\n.*add a column "id"/],
    ["id;name\n2,02701E+11;Ann", /:2: a spreadsheet has rounded this id/],
    ["id,name\n#N/A,Ann", /:2: .* failed formula/],
    ["\n7,Ann\n8,Bob", /:2: none of the headings "7", "Ann" is understood/],
    ["id,name,name\n7,Ann,Bob", /:1: two columns are called "name"/],
    ["id,name\n7,Doe, Jane", /:2: this row has 3 fields/],
    ['id,name\n7,"Ann\n8,Bob"', /:2: .* longer than one line/],
    ["id,name\n7,Ann\n-,Bob", /:3: this row has no id/],
    ["id,name\n7,Ann\nprinted today,", /:3: this row has no name/],
    ["id,name\n7,Ann\n7,Total", /:3: this row seems to sum up/],
    ["id,name\n", /nobody on it/],
    ["", /is empty/],
  ])("refuses %j", (text, message) => expect(() => rosterOf(text)).toThrow(message));
});

describe("an export", () => {
  const assignmentsOf = (text: string) => rosterOf(text).assignments.map(({ title, points }) => [title, points]);

  it("of Canvas has neither its extra rows nor its Test Student, nor its totals", () => {
    expect(peopleOf(CANVAS)).toEqual([
      ["101", "Doe, Jane", "s001", "jdoe"],
      ["102", "Müller, Zoë", "s002", "zmuller"],
      ["103", "Berg, Jan van der", "s003", "jberg"],
    ]);
    expect(assignmentsOf(CANVAS.replace("10.00", '"12,50"'))).toEqual([
      ["Twice as much", 12.5],
      ["Essay", 1000],
    ]);
    expect(() => rosterOf(CANVAS.replace("1,000.00", "1,000"))).toThrow(/:3: cannot tell how many points "1,000"/);
    expect(() => rosterOf(CANVAS.replace(/.*Possible.*\n/, ""))).toThrow('lacks its row "Points Possible"');
  });

  it("of a worksheet tells the times, in English and in Dutch", () => {
    expect(rosterOf(WORKSHEET).people.map(({ id, submitted, extension }) => [id, submitted, extension])).toEqual([
      ["11", "Monday, 15 February 2027, 9:05 PM", "Friday, 19 February 2027, 10:00 PM"],
      ["12", undefined, undefined],
    ]);
    const dutch = `Identificatie;Volledige naam;Status;Cijfer;Maximaal cijfer;Laatst gewijzigd (inzending);Laatst gewijzigd (beoordeling)
Deelnemer11;Jan de Wit;Opdracht ingestuurd om te beoordelen - Extra tijd gegeven tot: 19 februari 2027, 22:00 - ;;20,00;15 februari 2027, 21:05;-`;
    expect(rosterOf(dutch)).toMatchObject({
      platform: "moodle-worksheet",
      people: [{ id: "11", submitted: "15 februari 2027, 21:05", extension: "19 februari 2027, 22:00", hasWork: true }],
      assignments: [{ points: 20 }],
    });
    expect(() => rosterOf(WORKSHEET.replace("Maximum Grade", "Scale"))).toThrow("graded in points");
  });

  it("of Moodle's gradebook goes by the address of somebody who has no number", () => {
    expect(peopleOf(MOODLE)).toEqual([
      ["s001", "Jane Doe", "jane@example.org"],
      ["zoe@example.org", "Zoë Müller"],
    ]);
    const dutch = "Voornaam,Achternaam,ID-nummer,Opdracht: Mediaan (Echt),Cursustotaal (Echt)\nJan,de Wit,7,-,-";
    expect(assignmentsOf(dutch)).toEqual([["Mediaan", undefined]]);
  });

  it("of Brightspace loses the mark before its ids", () => {
    expect(peopleOf(BRIGHTSPACE)[0]).toEqual(["0001", "Jane Doe", "jdoe", "jane@example.org"]);
  });

  it.each([CANVAS, WORKSHEET, MOODLE, BRIGHTSPACE])("survives being stored as JSON, %#", (text) => {
    expect(JSON.parse(JSON.stringify(rosterOf(text)))).toStrictEqual(rosterOf(text));
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { listZip } from "../../../judge/class/intake/zip.ts";
import { RIGHT } from "../../class/support.ts";
import { assay } from "../../support/command.ts";
import { courseFolder, HALVES, hoursFromNow, PARTLY, ROSTER, rosterForm, serveClass } from "../support.ts";

const linkIn = (page: string) => /class="secret">([^<]+)/.exec(page)[1];
const statusOf = async (visitor) => (await visitor.call("/api/exercises")).status;

it("counts the best submission after its penalty, with extensions and adjustments", async () => {
  const site = await serveClass(
    courseFolder([`exercises: [double, half], deadline: "${hoursFromNow(-30)}", late: 10%/day`]),
  );
  const { ann, bo, staff, grades, pageOf } = site;
  expect(await ann.submit("double", RIGHT)).toMatchObject({
    score: { earned: 3 },
    late: { days: 2, percent: 20, earned: 2.4 },
  });
  expect((await ann.submit("double", PARTLY)).progress.earned).toBe(2.4);
  await bo.submit("double", RIGHT);
  await bo.submit("half", HALVES);
  const [anns, bos] = [await pageOf("Ann"), await pageOf("Bo")];
  const extend = (deadline) =>
    staff.post(`${bos}/extension`, { exercise: "half", deadline: deadline.slice(0, 16), series: "on" });
  expect(await (await extend(hoursFromNow(-40))).text()).toContain("must lie after the deadline");
  await extend(hoursFromNow(5));
  expect(await (await staff.post(`${anns}/adjustment`, { exercise: "half", score: "+1" })).text()).toContain(
    "is no score",
  );
  await staff.post(`${anns}/adjustment`, { exercise: "half", score: "0,5", comment: "=Shown <b>in</b> class" });
  expect(await grades()).toMatchObject({
    "Ann Example": {
      score: "2.9",
      "double: status": "correct",
      "double: raw score": "3",
      "half: comment": "'=Shown <b>in</b> class",
    },
    "Bo Sample": { score: "4" },
    "Cy Absent": { score: "0", status: "missing" },
  });
  expect(await ann.text("/exercises/half")).toContain("=Shown &lt;b&gt;in&lt;/b&gt; class");
  const { entries } = await listZip(Buffer.from(await (await staff.call("/staff/feedback.zip")).arrayBuffer()), 100);
  const withoutWork = entries.find(({ path }) => path.join("/") === "ann-example/report-half.html");
  expect(String(await withoutWork.read(1e6))).toMatch(/Ann Example[^]*=Shown &lt;b&gt;in/);
  await ann.submit("half", HALVES);
  expect((await grades("?exercise=half"))["Ann Example"]).toMatchObject({
    score: "0.5",
    note: "2 days late. score adjusted. submitted again since the adjustment",
  });
  await staff.post(`${anns}/adjustment`, { exercise: "half" });
  expect((await grades())["Ann Example"].score).toBe("3.2");
});

it("holds a student to the attempts, also with requests at once, and charges none for a refusal or a repeat", async () => {
  const { ann, bo } = await serveClass(
    courseFolder(["exercises: [double], attempts: 3", "exercises: [half], attempts: 1/day"]),
  );
  const stub = 'export function double(n) {\n  throw new Error("not implemented");\n}\n';
  expect(await ann.submit("double", stub)).toMatchObject({
    error: "no-code",
    message: expect.stringContaining("starting code"),
  });
  const repeats = await Promise.all([1, 2, 3].map(() => ann.submit("double", PARTLY, { key: "once" })));
  expect(repeats.map(({ id, progress }) => [id, progress.attemptsLeft])).toEqual([
    [1, 2],
    [1, 2],
    [1, 2],
  ]);
  const rush = await Promise.all([1, 2, 3, 4, 5].map((n) => ann.submit("double", `${RIGHT}//${n}`)));
  expect(rush.map(({ error, status }) => error ?? status).sort()).toEqual([
    "correct",
    "correct",
    "no-attempts",
    "no-attempts",
    "no-attempts",
  ]);
  expect(await ann.submit("double", PARTLY, { key: "once" })).toMatchObject({ id: 1 });
  expect(await bo.submit("double", RIGHT, { key: "once" })).toMatchObject({ status: "correct" });
  await ann.submit("half", HALVES);
  expect((await ann.submit("half", HALVES)).message).toMatch(/no attempts left today.* at 00:00 \(Europe\/Brussels\)/);
});

it("keeps links over a restart, and ends those that are revoked or made anew", async () => {
  const cwd = courseFolder();
  const first = await serveClass(cwd);
  const renewed = linkIn(await (await first.staff.post(`${await first.pageOf("Bo")}/link`)).text());
  await first.staff.post(`${await first.pageOf("Cy")}/revoke`);
  await first.stop();
  const second = await serveClass(cwd);
  const tried = [
    first.links["Ann Example"],
    first.links["Bo Sample"],
    renewed,
    first.links["Cy Absent"],
    first.staffLink,
  ];
  expect(await Promise.all(tried.map((link) => statusOf(second.as(link))))).toEqual([200, 401, 200, 401, 200]);
  expect([second.ann.token, await statusOf(second.bo), second.links["Cy Absent"]]).toEqual([first.ann.token, 200, ""]);
  const staffLink = linkIn(await (await second.staff.post("/staff/link")).text());
  expect(
    await Promise.all([first.staffLink, second.staffLink, staffLink].map((link) => statusOf(second.as(link)))),
  ).toEqual([401, 401, 200]);
});

it("follows a changed roster without moving anybody's work", async () => {
  const cwd = courseFolder();
  const site = await serveClass(cwd);
  const { ann, bo, staff } = site;
  const upload = async (content) => (await staff.call("/staff/roster", rosterForm(content))).text();
  await Promise.all([ann.submit("double", RIGHT), bo.submit("double", PARTLY)]);
  expect(await upload("id,name\ns1,Bo Sample\ns2,Ann Example\n")).toContain("would change hands");
  expect(await upload("id,name\ns1,Ann Sample\ns2,Ann Example\n")).toContain("would change hands");
  expect(await upload("id,name\ns1,Ann Example\ns1,Di New\n")).toContain("Roster:3: ");
  expect(await upload("id;name\r\ns4;Di New\r\ns1;Ann Renamed\r\n")).toMatch(
    /No longer on it: Bo Sample, Cy Absent[^]*Ann Example is now Ann Renamed/,
  );
  expect([await statusOf(ann), await statusOf(bo)]).toEqual([200, 401]);
  await site.stop();
  const again = await serveClass(cwd);
  expect(Object.values(await again.grades()).map(({ student, score }) => `${student} ${score}`)).toEqual([
    "Ann Renamed 3",
    "Bo Sample 1",
    "Di New 0",
  ]);
  const canvas = 'Student,ID,SIS User ID,SIS Login ID,Section\n"Sample, Bo",71,s2,bo,A\n"Renamed, Ann",72,,ann,A\n';
  expect(await (await again.staff.call("/staff/roster", rosterForm(canvas))).text()).toContain("of whom 0 new");
  expect(await statusOf(again.as(site.links["Bo Sample"]))).toBe(200);
  expect(await again.staff.text("/staff/upload.csv?exercise=double")).toMatch(
    /"Sample, Bo",71,s2,bo,A,1\r\n"Renamed, Ann",72,,ann,A,3/,
  );
});

it.each([
  ["id,name\ns1,Maria Garcia Lopez\ns9,Maria Garcia\n"],
  ['Student,ID,SIS User ID,Section\n"Garcia Lopez, Maria",71,s1,A\n"Garcia, Maria",72,s9,A\n'],
])("keeps work with its student number when a namesake joins, in %j", async (roster) => {
  const site = await serveClass(courseFolder([], { "roster.csv": "id,name\ns1,Maria Garcia\n" }));
  await site.as(site.links["Maria Garcia"]).submit("double", RIGHT);
  await site.staff.call("/staff/roster", rosterForm(roster));
  const rows = Object.values(await site.grades()).map(({ student, score }) => [student.includes("Lopez"), score]);
  expect(rows.sort()).toEqual([
    [false, "0"],
    [true, "3"],
  ]);
});

it("takes no particle of a surname for the same person", async () => {
  const { staff } = await serveClass(courseFolder([], { "roster.csv": "id,name\n2,Jan De Smet\n" }));
  const answer = await (await staff.call("/staff/roster", rosterForm("id,name\n2,Lotte De Vos\n"))).text();
  expect(answer).toContain("would change hands");
  expect(answer).not.toContain("?lang=");
});

it.each([
  [["--roster", "roster.csv", "--links", "roster.csv"], "it is no list of links"],
  [["--links", "links.csv"], "--links needs students"],
])("refuses %j, and leaves the roster alone", async (flags, message) => {
  const cwd = courseFolder();
  const { code, stderr } = await assay(["serve", "course", "--port", "0", ...flags], { cwd });
  expect([code, stderr, readFileSync(join(cwd, "roster.csv"), "utf8")]).toEqual([
    2,
    expect.stringContaining(message),
    ROSTER,
  ]);
});

it("refuses a second server on one data folder or one port", async () => {
  const cwd = courseFolder();
  const { origin } = await serveClass(cwd);
  const again = (...flags) => assay(["serve", "course", ...flags], { cwd });
  expect(await again("--data", "data", "--port", "0")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("another server uses this folder"),
  });
  expect(await again("--data", "other", "--port", new URL(origin).port)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("another program uses this port"),
  });
});

import { subscribe } from "node:diagnostics_channel";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { buildApp } from "../../../judge/server/app.ts";
import { openRecords } from "../../../judge/server/data/records.ts";
import { FORMATS } from "../../../judge/report/formats.ts";
import { RIGHT } from "../../class/support.ts";
import { assay } from "../../support/command.ts";
import { freePort } from "../../support/redis.ts";
import { workspace } from "../../support/workspace.ts";
import { courseFolder, HALVES, hoursFromNow, PARTLY, ROSTER, rosterForm, serveClass } from "../support.ts";

const ROLES = ["stranger", "revoked", "bo", "ann", "staff"];
const STAFF = [401, 401, 403, 403];
const ANNS = [401, 401, 404, 200, 404];
const USERS = [401, 401, 200, 200, 200];
const form = (fields) => () => ({ method: "POST", body: new URLSearchParams(fields) });
const handIn = (exercise) => () => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ exercise, files: { "submission.js": RIGHT } }),
});

/** The route, an address of it, the status for each role, and the request. Submission 1 is Ann's, and user 3 is Cy. */
const ROUTES = [
  ["GET /assets/*", "/assets/site.css", [200, 200, 200, 200, 200]],
  ["GET /in/:token", "/in/0123", [401, 401, 401, 401, 401]],
  ["GET /", "/", USERS],
  ["GET /exercises/*", "/exercises/double", USERS],
  ["GET /exercises/*", "/exercises/half", [401, 401, 403, 403, 200]],
  ["GET /exercises/*", "/exercises/draft", [401, 401, 404, 404, 200]],
  ["GET /media/:exercise/*", "/media/double/picture.png", USERS],
  ["GET /media/:exercise/*", "/media/half/picture.png", [401, 401, 403, 403, 200]],
  ["GET /media/:exercise/*", "/media/double/solution.js", [401, 401, 404, 404, 404]],
  ["GET /media/:exercise/*", "/media/double/..%2Fhalf%2Fpicture.png", [401, 401, 404, 404, 404]],
  ["GET /api/exercises", "/api/exercises", USERS],
  ["GET /api/submissions/:id", "/api/submissions/1", ANNS],
  ["GET /api/submissions/:id/files", "/api/submissions/1/files", ANNS],
  ["GET /api/submissions/:id/report", "/api/submissions/1/report?audience=staff", ANNS],
  ["POST /api/submissions", "/api/submissions", [401, 401, 202, 202, 202], handIn("double")],
  ["POST /api/submissions", "/api/submissions", [401, 401, 403, 403, 202], handIn("half")],
  ["GET /staff", "/staff", [...STAFF, 200]],
  ["GET /staff/open/*", "/staff/open/half", [...STAFF, 303]],
  ["GET /staff/sort.js", "/staff/sort.js", [...STAFF, 200]],
  ["GET /staff/exercises/*", "/staff/exercises/double", [...STAFF, 200]],
  ["GET /staff/submissions/:id.html", "/staff/submissions/1.html", [...STAFF, 200]],
  ["GET /staff/submissions/:id.txt", "/staff/submissions/1.txt", [...STAFF, 200]],
  ["GET /staff/regrade", "/staff/regrade", [...STAFF, 200]],
  ["GET /staff/students", "/staff/students", [...STAFF, 200]],
  ["GET /staff/students/:id", "/staff/students/1", [...STAFF, 200]],
  ...["grades.csv", "upload.csv", "feedback.zip", "similarity.csv"].map((name) => [
    `GET /staff/${name}`,
    `/staff/${name}`,
    [...STAFF, 200],
  ]),
  ["POST /staff/regrade", "/staff/regrade", [...STAFF, 303], form({})],
  [
    "POST /staff/students/:id/adjustment",
    "/staff/students/1/adjustment",
    [...STAFF, 303],
    form({ exercise: "double", score: "3" }),
  ],
  ["POST /staff/students/:id/extension", "/staff/students/1/extension", [...STAFF, 303], form({ exercise: "double" })],
  ["POST /staff/students/:id/link", "/staff/students/3/link", [...STAFF, 200], form({})],
  ["POST /staff/students/:id/revoke", "/staff/students/3/revoke", [...STAFF, 303], form({})],
  ["POST /staff/roster", "/staff/roster", [...STAFF, 200], () => rosterForm(ROSTER)],
  ["POST /out", "/out", [403, 200, 200, 200, 200], form({})],
  ["POST /staff/link", "/staff/link", [...STAFF, 200], form({})],
] as [string, string, number[], (() => RequestInit)?][];

function guardedCourse() {
  const pictured = (name) => ({
    [`course/${name}/description.md`]: `About ${name}: ![](picture.png)`,
    [`course/${name}/picture.png`]: "x",
  });
  return courseFolder(["exercises: [double]", `exercises: [half], opens: "${hoursFromNow(5)}"`], {
    ...pictured("double"),
    ...pictured("half"),
    "course/draft/spec.yaml": 'title: Secret draft\ntabs: [{ tab: a, cases: ["> f()\\n1"] }]',
  });
}

/** The cookies and the CSRF token of a browser that has opened a link. */
async function browserAt(origin: string, link: string) {
  const cookiesOf = (response) => response.headers.getSetCookie().map((line) => line.split(";")[0]);
  const entry = await fetch(link, { redirect: "manual" });
  const page = await fetch(origin, { headers: { cookie: cookiesOf(entry).join("; ") } });
  const cookie = [...cookiesOf(entry), ...cookiesOf(page)].join("; ");
  return { entry, page, cookie, csrf: /name="_csrf" value="([^"]+)"/.exec(await page.text())[1] };
}

it("has every route in the table below", async () => {
  const found = new Set();
  subscribe("fastify.initialization", ({ fastify }) =>
    fastify.addHook("onRoute", ({ method, url }) => void (method === "HEAD" || found.add(`${method} ${url}`))),
  );
  await buildApp(openRecords(workspace()) as never, undefined);
  expect(found).toEqual(new Set(ROUTES.map(([route]) => route)));
});

it.each(["a token", "a cookie"])("gives every role its due on every route, by %s", async (means) => {
  const site = await serveClass(guardedCourse());
  await site.ann.submit("double", PARTLY);
  const links = {
    revoked: site.links["Cy Absent"],
    bo: site.links["Bo Sample"],
    ann: site.links["Ann Example"],
    staff: site.staffLink,
  };
  const headers = { stranger: {} };
  for (const [role, link] of Object.entries(links)) {
    const { cookie, csrf } = await browserAt(site.origin, link);
    headers[role] =
      means === "a cookie" ? { cookie, "x-csrf-token": csrf } : { authorization: `Bearer ${site.as(link).token}` };
  }
  await site.staff.post("/staff/students/3/revoke");
  for (const [, path, expected, request = () => ({}) as RequestInit] of ROUTES) {
    const statuses = [];
    for (const role of ROLES) {
      const init = request();
      const response = await site.as().call(path, { ...init, headers: { ...init.headers, ...headers[role] } });
      statuses.push(response.status);
      const text = await response.text();
      if (role !== "staff")
        expect(text, `${role} ${path}`).not.toMatch(/-731|-1462|2 \* n|Halving|About half|Secret draft/);
      if (role !== "staff" && role !== "ann") expect(text, `${role} ${path}`).not.toMatch(/n \* n|Ann Example/);
    }
    expect(statuses, path).toEqual(expected);
  }
});

it("shows a hidden tab to staff, and in no format to its student", async () => {
  const { ann, staff } = await serveClass(guardedCourse());
  await ann.submit("double", PARTLY);
  expect(await staff.text("/staff/submissions/1.html")).toContain("-731");
  for (const format of FORMATS) {
    const response = await ann.call(`/api/submissions/1/report?format=${format}`);
    expect([response.status, await response.text()]).toEqual([200, expect.not.stringMatching(/731|1462|534361/)]);
  }
});

it("takes no form or submission from a browser without its CSRF token", async () => {
  const site = await serveClass(guardedCourse());
  const [staff, other] = [await browserAt(site.origin, site.staffLink), await browserAt(site.origin, site.trialLink)];
  for (const [route, path, , request] of ROUTES.filter(([name]) => name.startsWith("POST"))) {
    for (const token of [{}, { "x-csrf-token": other.csrf }]) {
      const init = request();
      const { status } = await site
        .as()
        .call(path, { ...init, headers: { ...init.headers, cookie: staff.cookie, ...token } });
      expect(status, route).toBe(403);
    }
  }
});

it("keeps tokens out of the database, the log, pages and referrers", async () => {
  const cwd = guardedCourse();
  const site = await serveClass(cwd);
  const { entry, page } = await browserAt(site.origin, site.links["Ann Example"]);
  expect(entry.headers.get("location")).toBe("/");
  expect(entry.headers.get("referrer-policy")).toBe("no-referrer");
  expect(entry.headers.getSetCookie().at(-1)).toMatch(/HttpOnly; SameSite=Lax/);
  expect(page.headers.get("content-security-policy")).toMatch(
    /^default-src 'none';script-src 'self' 'nonce-\w+';.*frame-ancestors 'none'/,
  );
  expect(await site.as().text(`/in/${site.ann.token}x`)).not.toContain(site.ann.token);
  const { stderr } = await site.stop();
  const kept = readdirSync(join(cwd, "data")).map((name) => readFileSync(join(cwd, "data", name), "latin1"));
  for (const { token } of [site.ann, site.staff, site.trial]) {
    expect(token).toMatch(/^[\da-f]{64}$/);
    expect([stderr, ...kept].join()).not.toContain(token);
  }
});

it("marks its cookies secure behind an https proxy, and gives out that address", async () => {
  const port = await freePort();
  const site = await serveClass(guardedCourse(), ["--url", "https://localhost", "--port", String(port)]);
  expect(site.links["Ann Example"]).toMatch(/^https:\/\/localhost\/in\//);
  const entry = await fetch(`http://127.0.0.1:${port}/in/${site.ann.token}`, { redirect: "manual" });
  expect(entry.headers.getSetCookie().at(-1)).toMatch(/^__Host-.*Secure/);
});

it("does not listen beyond loopback on a machine without bubblewrap", async () => {
  const { code, stderr } = await assay(["serve", "course", "--port", "0", "--host", "0.0.0.0"], {
    cwd: courseFolder(),
    env: { PATH: workspace() },
  });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/needs `os` isolation, and .*bubblewrap/)]);
});

it("refuses what is too large or too fast, and says when to try again", async () => {
  const { ann, bo, as } = await serveClass(courseFolder());
  for (const size of [1.1e6, 4e6, 40e6])
    expect(await ann.submit("half", `${HALVES}//${"x".repeat(size)}`)).toMatchObject({ error: "too-large" });
  for (const path of ["../a.js", "/a.js", "a\\b.js"])
    expect(await ann.submit("half", { [path]: HALVES })).toMatchObject({ error: "bad-request" });
  for (const [request, tries] of [
    [() => ann.send("half", ""), 61],
    [() => as().call("/in/guess"), 121],
  ] as const) {
    let last;
    for (let count = 0; count < tries; count++) await (last = await request()).text();
    expect([last.status, Number(last.headers.get("retry-after")) > 0]).toEqual([429, true]);
  }
  expect(await bo.submit("half", HALVES)).toMatchObject({ status: "correct" });
});

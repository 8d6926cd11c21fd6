import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { DOUBLE, RIGHT, under } from "../class/support.ts";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { serve } from "../support/site.ts";
import { workspace } from "../support/workspace.ts";

let browser: Browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

const COURSE = {
  ...under("course/double", DOUBLE),
  "course/double/description.md": "# Twice as much\n\nGive $2n$.\n\n![own](a.svg) ![far](https://example.org/b.png)",
  "course/double/a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="9"/>',
  "course/course.yaml": "timezone: UTC\nseries: [{ name: Week 1, exercises: [double], attempts: 3 }]",
};
const WRONG = "// Twice\nfunction double(n) {\n  return 3 * n;\n}";

/** Follows the student's link to the exercise. `problems` collects errors and requests to other origins. */
async function visit(options: BrowserContextOptions = {}) {
  const cwd = workspace(COURSE);
  const site = await serve("course", ["--data", "data"], { cwd });
  const context = await browser.newContext({ locale: "en-GB", ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const problems: string[] = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url().startsWith(`${site.origin}/`) || problems.push(request.url()));
  await page.goto(site.trialLink);
  await page.locator(".exercises a").click();
  await page.waitForLoadState();
  return { cwd, site, page, problems };
}

async function write(page: Page, code: string) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(code);
}

const codeOf = async (page: Page) => (await page.locator(".cm-line").allTextContents()).join("\n");
const press = (page: Page, name: string) => page.getByRole("button", { name }).first().click();
const says = (page: Page, id: string, text: string) => page.locator(`#${id}[role=status]`, { hasText: text }).waitFor();
const upload = (page: Page, files: Record<string, string | Buffer>) =>
  page.setInputFiles(
    "#chosen",
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );

it("takes a student from the link to a wrong and then a right verdict", async () => {
  const { page, problems } = await visit();
  expect(await page.locator("#description .katex").count()).toBe(1);
  expect(await page.getByAltText("own").evaluate((image) => image.naturalWidth)).toBe(900);
  expect(await codeOf(page)).toContain("not implemented");

  await write(page, WRONG);
  await page.keyboard.press("Control+Enter");
  await says(page, "verdict", "Wrong answer 0/3");
  const report = page.frameLocator("#report iframe").locator("body");
  expect(await report.innerText()).toContain("double(2)");
  expect(await report.innerHTML()).not.toContain("731");
  expect(await codeOf(page)).toBe(WRONG);
  const marked = page.locator(".marked-line");
  expect(await marked.textContent()).toBe("  return 3 * n;");
  expect(await page.locator("#attempts").innerText()).toBe("2 attempts left");

  await page.reload();
  expect(await page.locator(".mark").innerText()).toMatch(/^The mistake is probably here/);
  await page.locator(".cm-line").first().click();
  await page.keyboard.press("Enter");
  expect(await marked.textContent()).toBe("  return 3 * n;");
  expect(await page.locator(".mark").innerText()).toMatch(/^Before your changes/);
  await marked.click();
  await page.keyboard.type("x");
  expect(await page.locator(".mark, .marked-line").count()).toBe(0);

  await write(page, RIGHT);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await says(page, "verdict", "Correct 3/3");
  expect(await page.locator("#earned").innerText()).toBe("Score so far: 3/3");

  await press(page, "Submissions (2)");
  await press(page, "Wrong answer");
  await says(page, "banner", "Your draft is kept");
  await marked.click();
  await page.keyboard.type("x");
  expect(await codeOf(page)).toBe(WRONG);
  await press(page, "Back to my draft");
  expect(await codeOf(page)).toBe(RIGHT);
  await page.getByRole("link", { name: "Week 1" }).click();
  expect(await page.locator(".series").innerText()).toMatch(/1 of 1 solved.*2 submissions.*3\/3/s);
  expect(problems).toEqual([]);
});

it("takes uploads as people save them, and loses no draft", async () => {
  const { page, problems } = await visit();
  await write(page, "// mine");
  for (const [name, content, said] of [
    ["work.zip", "PK", "work.zip is not TypeScript"],
    ["large.js", "/".repeat(2 ** 20 + 1), "too large"],
    ["film.ts", "G@\0\0", "film.ts is not TypeScript"],
  ]) {
    await upload(page, { "good.js": RIGHT, [name]: content });
    await says(page, "banner", said);
    expect(await codeOf(page)).toBe("// mine");
  }
  for (const encoding of ["utf8", "latin1", "utf16le"] as const) {
    await upload(page, { [`${encoding}.js`]: Buffer.from("// café\r\n1", encoding) });
    await says(page, "banner", `Uploaded: ${encoding}.js. This takes the place of`);
    expect(await codeOf(page)).toBe("// café\n1");
    await press(page, "Undo");
  }
  await upload(page, { "submission.js": 'export { double } from "./lib.js";', "lib.js": `export ${RIGHT}` });
  await says(page, "banner", "lib.js");
  await page.reload();
  expect(await page.locator("#files .tab").allInnerTexts()).toEqual(["submission.js", "lib.js"]);
  await press(page, "Submit");
  await says(page, "verdict", "Correct");

  await press(page, "Start again");
  await page.reload();
  expect(await codeOf(page)).toContain("not implemented");
  await press(page, "Earlier draft");
  await press(page, "Earlier draft");
  expect(await codeOf(page)).toBe("// mine");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await write(other, "// newer");
  await says(page, "banner", "another tab");
  expect(await codeOf(page)).toBe("// newer");
  expect(problems).toEqual([]);
});

it("counts a submission once through a lost answer, a reload and a restart", async () => {
  const { cwd, site, page } = await visit();
  await page.route("**/api/submissions", (route) => route.fetch().then(() => route.abort()));
  await write(page, RIGHT);
  await press(page, "Submit");
  await says(page, "verdict", "has not been confirmed yet");
  await page.unrouteAll({ behavior: "wait" });
  await page.reload();
  await says(page, "verdict", "Correct");
  await page.locator("#submit:not([aria-disabled=true])").waitFor();

  await write(page, "function double() { for (;;); }");
  await press(page, "Submit");
  await says(page, "verdict", "Received");
  await page.reload();
  await says(page, "verdict", "Received");
  await site.stop("SIGKILL");
  await says(page, "verdict", "Your submission is safe");
  await serve("course", ["--data", "data", "--port", new URL(site.origin).port], { cwd });
  await says(page, "verdict", "Time limit exceeded");
  expect(await page.locator("#history li").count()).toBe(2);
  expect(await page.locator("#attempts").innerText()).toBe("1 attempt left");
});

it("tells of a fault, a refusal and a full storage, in Dutch on a dark phone", async () => {
  const { site, page } = await visit({ ...PHONE, colorScheme: "dark" });
  await page.getByRole("link", { name: "Nederlands" }).click();
  await page.waitForLoadState();
  await page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0");
  await write(page, WRONG);
  await says(page, "banner", "kan je klad niet bewaren");
  await press(page, "Indienen");
  await says(page, "verdict", "Fout antwoord");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.viewport?.width);
  for (const id of ["description", "editor", "report", "history"]) expect(await page.isVisible(`#${id}`)).toBe(true);

  const json = { ...(await site.trial.json("/api/submissions/1")), state: "fault", marks: [] };
  await page.route("**/api/submissions", (route) => route.fulfill({ status: 202, json }), { times: 1 });
  await press(page, "Indienen");
  await says(page, "verdict", "Dit kostte geen poging");

  for (const code of [RIGHT, WRONG]) await site.trial.submit("double", code);
  await press(page, "Indienen");
  await says(page, "verdict", "geen pogingen meer");
  await page.context().clearCookies();
  await press(page, "Indienen");
  await says(page, "verdict", "niet meer aangemeld");
  expect(await codeOf(page)).toBe(WRONG);
});

it("submits nothing from a tab whose student is no longer the one who is signed in", async () => {
  const { site, page } = await visit();
  await write(page, RIGHT);
  await (await page.context().newPage()).goto(site.staffLink);
  await press(page, "Submit");
  await page.getByText("Somebody else has signed in").waitFor();
  for (const user of [site.staff, site.trial])
    expect((await user.json("/api/exercises")).exercises[0].submissions).toEqual([]);
});

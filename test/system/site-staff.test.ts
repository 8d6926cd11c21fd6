import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { listZip } from "../../judge/class/intake/zip.ts";
import { RIGHT } from "../class/support.ts";
import { courseFolder, hoursFromNow, PARTLY, readCsv, ROSTER } from "../server/support.ts";
import { launchBrowser, PHONE } from "../support/browser.ts";
import { serve } from "../support/site.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

let browser: Browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser.close());

async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return readFileSync(await file.path());
}

it.each([
  ["a desktop", {}],
  ["a phone", PHONE],
])("takes staff from the roster to the downloaded grades, on %s", async (_, device) => {
  const series = `exercises: [double, half], deadline: "${hoursFromNow(-2)}", late: 10%/day`;
  const cwd = courseFolder([series], { "roster.csv": `${ROSTER}s4,Di ${MARKUP}\n` });
  const site = await serve("course", [], { cwd });
  const context = await browser.newContext(device);
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  const follow = async (name: string, role: "link" | "button" = "link") => {
    await Promise.all([page.waitForEvent("load"), page.getByRole(role, { name }).first().click()]);
    expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth"), name).toBeLessThanOrEqual(0);
    expect(await page.locator('img[src="x"]').count(), name).toBe(0);
  };

  await page.goto(site.staffLink);
  expect(page.url()).toBe(`${site.origin}/staff`);
  await follow("Upload the roster");
  await page.getByLabel("File").setInputFiles(join(cwd, "roster.csv"));
  await follow("Upload the roster", "button");
  const [ann, bo, , di] = readCsv(await download(page, "Download links.csv")).map(({ link }) => site.as(link));
  await ann.submit("double", RIGHT);
  await bo.submit("double", `${PARTLY} // ${MARKUP}`);
  await di.submit("double", `console.log("${MARKUP}");\n${PARTLY}`);

  await follow("Grades");
  await page.getByRole("button", { name: /^Score/ }).click();
  expect(await page.locator("#students tbody th").first().innerText()).toContain("Cy Absent");
  await follow("Mistakes and similarity");
  expect(await page.locator(".group").first().innerText()).toMatch(/2 submissions[^]*double\(-731\)/);
  await follow("All exercises");
  await follow("Ann Example");
  await page.getByText("Adjust, or extend").first().click();
  await page.getByLabel("Own deadline").first().fill(hoursFromNow(3).slice(0, 16).replace(" ", "T"));
  await follow("Save the extension", "button");
  await follow("Grades");
  await follow("Bo Sample");
  await page.getByText("Adjust, or extend").first().click();
  await page.getByLabel("Score, out of 3").fill("2,5");
  await page.getByLabel("Comment for the student").first().fill(`Nearly. ${MARKUP}`);
  await follow("Save the adjustment", "button");
  await follow("#2");
  expect(await page.locator("main").innerText()).toContain("double(-731)");

  await page.goto(`${site.origin}/staff`);
  expect(readCsv(await download(page, "grades.csv")).map((row) => [row.student, row.score, row["raw score"]])).toEqual([
    ["Ann Example", "3", "3"],
    ["Bo Sample", "2.5", "1"],
    ["Cy Absent", "0", "0"],
    [`Di ${MARKUP}`, "0.9", "1"],
  ]);
  const { entries } = await listZip(await download(page, "feedback.zip"), 100);
  const report = String(await entries.find(({ path }) => path[0] === "bo-sample").read(1e6));
  expect(report).toMatch(/Bo Sample[^]*Nearly\./);
  expect(report).not.toContain("731");
  expect(problems).toEqual([]);
});

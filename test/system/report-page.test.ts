import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { assay, setUp } from "../support/command.ts";
import { filledWith, mixed, rendered } from "../support/results.ts";
import { specOf } from "../support/specs.ts";
import { workspace } from "../support/workspace.ts";

let browser;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser?.close());

async function open(result, options) {
  const folder = workspace({ "report.html": await rendered(result, "html") });
  return openPage(browser, join(folder, "report.html"), options);
}

const expandAll = (page) => page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));

test("shows the score, the failures first, diffs side by side, and the annotated code", async () => {
  const { page, problems } = await open(mixed());
  expect(await page.innerText(".score")).toBe("Score 1/6");
  expect(await page.locator(".tab h3").allInnerTexts()).toEqual([
    "largest",
    "sorted",
    "table",
    "mean",
    "exam (hidden)",
    "smallest",
  ]);
  expect(await page.locator(".item summary").first().innerText()).toContain("largest(numbers): Wrong answer");
  const [expected, actual] = await Promise.all(
    [".want", ".got"].map((side) => page.locator(side).first().boundingBox()),
  );
  expect(actual.y).toBe(expected.y);
  expect(actual.x).toBeGreaterThan(expected.x);
  expect(await page.locator(".listing li").nth(2).innerText()).toMatch(/let best.*not assignable/s);
  const colour = (selector) => page.$eval(selector, (element) => getComputedStyle(element).color);
  expect(await colour(".listing .k")).not.toBe(await colour(".listing"));
  expect(problems).toEqual([]);
});

test("works by keyboard, without scripts", async () => {
  const { page } = await open(mixed(), { javaScriptEnabled: false });
  const passed = page.locator(".tab").last();
  const tabTo = async (target) => {
    for (let presses = 0; presses < 40 && (await target.and(page.locator(":focus")).count()) === 0; presses++) {
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  expect(await passed.locator("pre").first().isVisible()).toBe(false);
  await tabTo(passed.locator("summary").first());
  await tabTo(passed.locator("summary").nth(1));
  expect(await passed.locator("pre").first().isVisible()).toBe(true);
  await tabTo(page.getByRole("link", { name: "solution.ts:3:7" }));
  expect(await page.innerText("li:target")).toContain("let best");
});

test.each([
  ["ordinary", mixed({ language: "nl" })],
  ["unbroken", filledWith("W".repeat(500))],
])("%s text fits a phone", async (_, result) => {
  const { page } = await open(result, PHONE);
  await expandAll(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test.each(["light", "dark"])("all text has enough contrast in %s mode", async (colorScheme) => {
  const { page } = await open(mixed(), { colorScheme });
  await expandAll(page);
  const { worst, page: brightness } = await page.evaluate(() => {
    const luminance = (colour) => {
      const [r, g, b] = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : luminance(colour);
    };
    const ratios = [...document.querySelectorAll("body :not(:empty)")].map((element) => {
      const ratio = luminance(getComputedStyle(element).color) / behind(element);
      return Math.max(ratio, 1 / ratio);
    });
    return { worst: Math.min(...ratios), page: behind(document.body) };
  });
  expect(worst).toBeGreaterThan(4.5);
  expect(brightness < 0.5).toBe(colorScheme === "dark");
});

const MARKUP = `"'></title></pre></style><img src=x onerror=alert(1)><script>alert(2)</script>\`<b>\`]]><!--&amp;`;

test("a submission's text stays text", async () => {
  const { page, problems } = await open(filledWith(MARKUP));
  expect(await page.locator("img, script, code b").count()).toBe(0);
  expect(await page.innerText("h1")).toBe(MARKUP);
  expect(await page.textContent(".got")).toBe(`${MARKUP}2`);
  expect(await page.textContent(".listing li")).toContain(MARKUP);
  expect(problems).toEqual([]);
});

test("the page's policy would stop a script", async () => {
  const { page } = await open(mixed());
  await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
  });
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("an XML parser reads the JUnit report back", async () => {
  const { page } = await open(mixed());
  const parsed = await page.evaluate(
    (xml) => {
      const report = new DOMParser().parseFromString(xml, "application/xml");
      return ["parsererror", "failure"].map((name) => report.querySelector(name)?.textContent);
    },
    await rendered(filledWith(`${MARKUP}\0\x1b\ud800\uffff`), "junit"),
  );
  expect(parsed).toEqual([undefined, expect.stringContaining(`${MARKUP}\\u0000\\u001b\\ud800\\uffff`)]);
});

test.each([{}, PHONE])("a student steps through their own code by keyboard", async (options) => {
  const code = "function sum(list) {\n  let total = 0;\n  for (const n of list)\n    total -= n;\n  return total;\n}";
  const cases = ["> sum([1, 2], '<img src=x>')\n3", "> sum([])\n0"];
  const { folder, exercise, submission } = setUp({ "spec.yaml": specOf({ main: cases }) }, { "sum.js": code });
  await assay(["grade", exercise, submission, "--out", join(folder, "report.html")]);
  const { page, problems } = await openPage(browser, join(folder, "report.html"), options);
  expect(await page.innerText("li.faulty")).toContain("total -= n");
  await page.getByRole("link", { name: "Step through this call" }).press("Enter");
  const shown = async () =>
    [await page.innerText("[aria-current]"), await page.innerText(".moments")].join(" ").replace(/\s+/g, " ");
  expect(await shown()).toContain("let total = 0; Step 1/");
  await page.keyboard.press("End");
  expect(await shown()).toMatch(/return total;.*total -3 list \[1, 2\]/);
  await page.keyboard.press("ArrowLeft");
  expect(await shown()).toMatch(/total -= n;.* n 2 total -1/);
  await page.keyboard.press("Home");
  await page.getByRole("button", { name: "To the marked line" }).press("Enter");
  expect(await shown()).toMatch(/total -= n;.* n 1 total 0/);
  expect(problems).toEqual([]);
});

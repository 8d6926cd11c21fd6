import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { DISGUISED, INDEPENDENT, ORIGINAL } from "../class/similarity/solutions.ts";
import { COIN, DOUBLE, RIGHT, under } from "../class/support.ts";
import { launchBrowser, openPage, PHONE } from "../support/browser.ts";
import { PLANTED_BUGS, writeClass } from "../support/class.ts";
import { assay } from "../support/command.ts";
import { root, workspace } from "../support/workspace.ts";

let browser: Browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

it("shows five planted bugs as five groups, with the grades of assay grade", async () => {
  const cwd = workspace();
  const members = writeClass(join(cwd, "in"), 24, { bugged: 15, looping: 1 });
  expect((await assay(["batch", COIN, "in", "--out", "out"], { cwd })).code).toBe(0);
  for (const { name, file } of new Map(members.map((member) => [member.flaw, member])).values()) {
    const alone = await assay(["grade", COIN, join("in", file), "--format", "json"], { cwd });
    expect(readFileSync(join(cwd, `out/reports/student-${name.slice(-2)}.json`), "utf8")).toBe(alone.stdout);
  }

  const { page, problems } = await openPage(browser, join(cwd, "out/index.html"));
  const namesWith = (flaw: string) => members.filter((member) => member.flaw === flaw).map(({ name }) => name);
  const groups = await page.locator(".group.shared").all();
  const found = await Promise.all(groups.map((group) => group.locator(".who a").allTextContents()));
  expect(found).toEqual(PLANTED_BUGS.map(namesWith));
  expect(await page.locator(".group.stopped .who a").allTextContents()).toEqual(namesWith("loop"));
  for (const group of groups) expect(await group.locator(".paste").innerText()).toContain(">>> ");
  expect(await groups[0].locator(".diff td").allInnerTexts()).toEqual(['"2"', '"1"']);
  expect(await page.locator(".histogram li").last().getAttribute("aria-label")).toBe("6: 8 students");
  expect(await page.locator(".rates tr").first().innerText()).toMatch(/omgekeerd\("102"\).*13% 3\/24/s);

  const scores = async () => (await page.locator("#students tbody b").allInnerTexts()).map(Number);
  const sorted = (await scores()).sort((a, b) => a - b);
  await page.getByRole("button", { name: "Score" }).click();
  expect(await scores()).toEqual(sorted);
  await page.keyboard.press("Enter");
  expect(await scores()).toEqual(sorted.reverse());
  await page.locator("#students a").first().click();
  expect(await page.title()).toBe("The counterfeit coin: 6/6");
  expect(problems).toEqual([]);
});

it("flags a case that everyone fails, keeps names as text, and fits a phone", async () => {
  const names = ["<img src=x onerror=alert(1)>", "b#c?d", "e".repeat(150)];
  const cwd = workspace({
    "x/spec.yaml": DOUBLE["spec.yaml"].replace("-1462", "1462"),
    ...under("in", Object.fromEntries(names.map((name) => [`${name}.js`, `${RIGHT} // </script><script>alert(1)`]))),
  });
  expect((await assay(["batch", "x", "in", "--out", "out"], { cwd })).stdout).toContain("check the spec");
  const { page, problems } = await openPage(browser, join(cwd, "out/index.html"), PHONE);
  expect(await page.locator(".suspect").innerText()).toMatch(/exam \(hidden\).*spec may be.*double\(-731\)/s);
  expect(await page.locator("#students tbody a").allTextContents()).toEqual(names);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.viewport?.width);
  expect(problems).toEqual([]);
});

it("puts a disguised copy beside its original, for staff only", async () => {
  const files = {
    "<i>Ann.js": `// </ol><script>alert(1)</script>\n${ORIGINAL}`,
    "Bo.ts": DISGUISED,
    "Cy.js": INDEPENDENT[2],
  };
  const cwd = workspace(under("in", files));
  await assay(["batch", join(root, "exercises/no-three-in-line"), "in", "--out", "out", "--lang", "nl"], { cwd });
  const read = (file: string) => readFileSync(join(cwd, "out", file), "utf8");
  expect(read("similarity.csv").split("\r\n").slice(1)).toEqual(["no-three-in-line,<i>Ann,Bo,1", ""]);
  expect(read("reports/bo.html") + read("reports/bo.json")).not.toMatch(/Ann|gelijkende/);

  const { page, problems } = await openPage(browser, join(cwd, "out/index.html"));
  expect(await page.locator(".pair summary").innerText()).toMatch(/^<i>Ann en Bo\s+100% gelijk$/);
  const [left, right] = await page.locator(".side").all();
  expect((await left.boundingBox())?.y).toBe((await right.boundingBox())?.y);
  expect(await left.locator("li:not(.same)").first().innerText()).toBe("// </ol><script>alert(1)</script>");
  expect((await right.locator(".same").allInnerTexts()).join()).toContain("stack.pop()");
  expect((await page.locator("#students").boundingBox())?.y).toBeLessThan(720);
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  expect(problems).toEqual([]);
});

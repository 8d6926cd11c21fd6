import { DEFAULT_OPTIONS } from "../../model/options.ts";
import type { Case, Options, Plan, Tab } from "../../model/plan.ts";
import { MEGABYTE } from "../../spec/limits.ts";
import type { YamlNode } from "../../spec/nodes.ts";
import { inherit, planContext, type PlannedContext, type SuiteCase, type Surroundings } from "./context.ts";
import { TESTED_CONVENTIONS } from "./conventions.ts";
import type { DataFiles } from "./data.ts";
import type { SuiteFiles } from "./folder.ts";
import { Oracles } from "./oracles.ts";
import { parseSuite } from "./pyyaml.ts";
import { Mistake, Reader, type Fields } from "./reader.ts";
import type { Settings } from "./settings.ts";

type TabOf<Item> = Omit<Tab, "items"> & { items: Item[] };
type PlannedTab = TabOf<PlannedContext>;
type SuitePlan = Omit<Plan, "tabs"> & { tabs: TabOf<SuiteCase>[] };

/** Dodona's default, of which TESTed gives a submission nine tenths. */
const DEFAULT_SECONDS = 42;
/** TESTed has no limit for one testcase. This one leaves time for the other tabs after an endless loop. */
const DEFAULT_STEP_MS = 10_000;
const OUTPUT_BYTES = MEGABYTE;
const OF_A_TESTCASE = ["stdin", "arguments", "input_files", "output_files"];

/** Throws one `InputError` with every problem of the suite. */
export function planSuite(suite: SuiteFiles, data: DataFiles): SuitePlan {
  const { name, file, settings, workdir, reference } = suite;
  const document = parseSuite(suite.text, file);
  const reader = new Reader(document, suite, data);
  const oracles = new Oracles(reader);
  const totalMs = Math.round(Math.min(settings.seconds ?? DEFAULT_SECONDS, 86_400) * 900);
  const tabs = reader.attempt(document.root, () =>
    planTabs(reader, oracles, document.root, optionsOf(settings, totalMs)),
  );
  if (!tabs || reader.findings.count > 0) throw reader.findings.error();

  // Every case gets the plan's files, so if one must not see workdir/, each of the others gets it for itself.
  const isShared = tabs.every(({ items }) => items.every(({ isStrict }) => !isStrict));
  const finish = ({ isStrict, ...item }: PlannedContext): SuiteCase => ({
    ...item,
    options: withRoomForOutput(item),
    files: isShared || isStrict ? item.files : { ...workdir, ...item.files },
  });
  const { support } = oracles;
  return {
    name,
    title: settings.title ?? name,
    file,
    types: "error",
    conventions: TESTED_CONVENTIONS,
    totalMs,
    files: isShared ? workdir : {},
    ...(reference && { reference }),
    ...(support && { support }),
    tabs: tabs.map((tab) => ({ ...tab, items: tab.items.map(finish) })),
  };
}

function optionsOf({ seconds, memoryBytes = 512 * MEGABYTE }: Settings, totalMs: number): Options {
  const timeMs = seconds === undefined ? DEFAULT_STEP_MS : totalMs;
  return { ...DEFAULT_OPTIONS, limits: { timeMs, memoryBytes, outputBytes: OUTPUT_BYTES } };
}

function withRoomForOutput({ options, steps }: Case): Options {
  const outputBytes = steps.reduce(
    (most, { expected: { stdout = "", stderr = "" } }) => Math.max(most, 2 * Buffer.byteLength(stdout + stderr)),
    OUTPUT_BYTES,
  );
  return outputBytes === OUTPUT_BYTES ? options : { ...options, limits: { ...options.limits, outputBytes } };
}

function planTabs(reader: Reader, oracles: Oracles, node: YamlNode, options: Options): PlannedTab[] {
  if (node.kind === "scalar") throw new Mistake(node, 'a suite is a list of tabs, or a mapping with "tabs"');
  const root: Fields = node.kind === "sequence" ? { tabs: node } : readLevel(reader, node, "the suite");
  const word = (key: string, fallback: string): string => (root[key] ? reader.text(root[key], `"${key}"`) : fallback);
  const [namespace, language] = [word("namespace", "submission"), word("language", "tested")];
  const outer = inherit({ reader, oracles, namespace, language, options, config: {}, files: {} }, root);
  // A suite of one tab that lacks its dash.
  const isTab = root["tab"] && !root["tabs"];
  return (isTab ? [node] : itemsOf(reader, node, root, ["tabs", "units"])).flatMap(
    (tab) => reader.attempt(tab, () => planTab(outer, tab)) ?? [],
  );
}

function planTab(around: Surroundings, node: YamlNode): PlannedTab {
  const { reader } = around;
  const tab = readLevel(reader, node, "a tab");
  const name = reader.text(tab["unit"] ?? reader.required(node, tab, "tab"), "the name of a tab");
  const outer = inherit(around, tab);
  const hasContexts = Boolean(tab["contexts"] ?? tab["cases"]);
  const planItem = (item: YamlNode): PlannedContext => {
    if (!hasContexts) return planContext(outer, item, {}, [item]);
    const context = readLevel(reader, item, "a context");
    return planContext(outer, item, context, itemsOf(reader, item, context, ["testcases", "script"]));
  };
  const items = itemsOf(reader, node, tab, ["testcases", "contexts", "scripts", "cases"]);
  const cases = items.flatMap((item) => reader.attempt(item, () => planItem(item)) ?? []);
  // TESTed's `hidden` keeps nothing from students, so it has no bearing on ours.
  return { name, line: reader.lineOf(node), points: 1, scoring: "all", hidden: false, items: cases };
}

/** Above a testcase TESTed lets unknown keys pass, but not those that would be lost there. */
function readLevel(reader: Reader, node: YamlNode, what: string): Fields {
  const fields = reader.fields(node, what);
  for (const key of [...OF_A_TESTCASE, ...(what === "a context" ? [] : ["before", "after"])]) {
    const home = OF_A_TESTCASE.includes(key) ? "a testcase" : "a context";
    if (fields[key]) reader.findings.add(fields[key], `"${key}" belongs to ${home}, not to ${what}`);
  }
  return fields;
}

/** The list under the one of these keys that is there. */
function itemsOf(reader: Reader, node: YamlNode, fields: Fields, keys: [string, ...string[]]): YamlNode[] {
  const [key = keys[0], other] = keys.filter((name) => fields[name]);
  if (other) throw new Mistake(node, `"${key}" and "${other}" cannot stand together`);
  const list = reader.required(node, fields, key);
  const items = reader.list(list, `"${key}"`);
  if (items.length === 0) throw new Mistake(list, `"${key}" is empty`);
  return items;
}

/**
 * Stands in for a test framework while a suite runs in the sandbox, so that loops, tables and computed names come out
 * as they really do. Each test and hook has been replaced by `{ at, open }`, where `open` gives the variables that
 * loops and parameters bind around it. `$offered` has the solution's names, whose code must not end up in a spec.
 */
export const COLLECTOR = String.raw`
const { format: $format } = require("node:util");
const $found = [];
let $suite = { path: [], before: [], after: [] };
const $data = (value) =>
  typeof value === "function" ? { $code: $offered.includes(value.name) ? value.name : String(value) }
  : Array.isArray(value) ? value.map($data)
  : value?.constructor === Object ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, $data(item)]))
  : value;
const $opened = ({ at, open }, row) => ({ at, bound: $data(open(...row)) });
const $title = (name, row, index) => {
  const left = [...row];
  return String(name)
    .replace(/%([sdifjoOp#$%])/g, (whole, kind) =>
      kind === "%" ? kind : kind === "#" ? index : kind === "$" ? index + 1
      : left.length > 0 ? $format(kind === "p" ? "%j" : whole, left.shift()) : whole)
    .replace(/\$(\w+(?:\.\w+)*)/g, (whole, path) => {
      const value = path.split(".").reduce((part, key) => part?.[key], row[0]);
      return value === undefined ? whole : $format(typeof value === "object" ? "%j" : "%s", value);
    });
};
const $rows = (table, cells) => {
  if (!table.raw) return [...table];
  const keys = table[0].split("|").map((key) => key.trim());
  return Array.from({ length: cells.length / keys.length }, (_, row) =>
    Object.fromEntries(keys.map((key, column) => [key, cells[row * keys.length + column]])));
};
const $declarer = (add) => {
  const declare = (name, ...rest) => add(String(name?.name ?? name), rest, []);
  const tabled = (spreads) => (table, ...cells) => (name, ...rest) =>
    $rows(table, cells).forEach((given, index) => {
      const row = spreads && Array.isArray(given) ? given : [given];
      add($title(name, Array.isArray(given) ? given : row, index), rest, row);
    });
  const same = ["skip", "only", "todo", "concurrent", "sequential", "shuffle", "fails", "failing"];
  return Object.assign(declare, Object.fromEntries(same.map((key) => [key, declare])), {
    each: tabled(true), for: tabled(false), skipIf: () => declare, runIf: () => declare,
  });
};
const describe = $declarer((name, rest, row) => {
  const outer = $suite;
  $suite = { outer, path: [...outer.path, name], before: [], after: [] };
  try {
    rest.find((part) => typeof part === "function")?.(...row);
  } catch (error) {
    $found.push({ broken: $suite.path.join(" ") + ": " + error });
  }
  $suite = outer;
});
const test = $declarer((name, rest, row) => {
  const site = rest.find((part) => part?.open);
  if (site) $found.push({ name, suite: $suite, isRow: row.length > 0, ...$opened(site, row) });
});
const $hook = (list, place) => (site) => site?.open && $suite[list][place]($opened(site, []));
const beforeAll = $hook("before", "unshift"), beforeEach = $hook("before", "push");
const afterAll = $hook("after", "push"), afterEach = afterAll;
const suite = describe, xdescribe = describe, fdescribe = describe, it = test, xit = test, xtest = test, fit = test;
const expect = new Proxy(() => {}, { get: () => expect, apply: () => expect }), vi = expect, jest = expect;
const $before = (own) => (own ? [...$before(own.outer), ...own.before] : []);
const $after = (own) => (own ? [...own.after, ...$after(own.outer)] : []);
const $collected = () =>
  $found.map(({ suite, ...rest }) => (suite ? { ...rest, path: suite.path, before: $before(suite), after: $after(suite) } : rest));
`;

export const HOOKS = ["beforeAll", "beforeEach", "afterAll", "afterEach"];
export const TESTS = ["test", "it", "xit", "xtest", "fit"];
export const SUITES = ["describe", "suite", "xdescribe", "fdescribe"];

import fc from "fast-check";

/** Small programs of several modules, which print what linking, evaluation order and the event loop give them. */
export type Program = Record<string, string>;

const MOST_MODULES = 4;
const BY = ["named", "namespace", "default", "star", "passed on", "bare", "missing"] as const;

const link = fc.record({
  to: fc.nat(MOST_MODULES - 1),
  by: fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...BY.slice(0, -1)) },
    { weight: 1, arbitrary: fc.constant("missing") },
  ),
  late: fc.boolean(),
});

const STATEMENTS = [
  (say) => say("this === undefined"),
  (say) => say("(function () { return this === undefined })()"),
  (say) => say("(undeclared = 1)"),
  (say) => say("(Object.freeze({ a: 1 }).a = 2)"),
  (say) => say("typeof require + typeof module"),
  (say) => `process.nextTick(() => { ${say('"tick"')} });`,
  (say) => `Promise.resolve().then(() => { ${say('"promise"')} }).then(() => { ${say('"then"')} });`,
  (say) => `queueMicrotask(() => { ${say('"microtask"')} });`,
  (say) => `setTimeout(() => { ${say('"timeout"')} process.nextTick(() => { ${say('"late tick"')} }) }, 0);`,
  (say, isEsm) => (isEsm ? `await null; ${say('"awaited"')}` : say("require.main === module")),
];

const module = fc.record({
  isEsm: fc.boolean(),
  plainName: fc.boolean(),
  isStrict: fc.boolean(),
  links: fc.array(link, { maxLength: 3 }),
  statements: fc.array(fc.nat(STATEMENTS.length - 1), { maxLength: 4 }),
});

export const programs: fc.Arbitrary<Program> = fc
  .record({ modules: fc.array(module, { minLength: 1, maxLength: MOST_MODULES }), lazy: fc.nat(MOST_MODULES - 1) })
  .map(({ modules, lazy }) => {
    const nameOf = (index: number) => {
      const { isEsm, plainName } = modules[index];
      return `${index === 0 ? "main" : `m${index}`}.${plainName ? "" : isEsm ? "m" : "c"}js`;
    };
    const files = modules.map(({ isEsm, isStrict, links, statements }, index) => {
      const say = (expression: string) =>
        `try { console.log(${index}, ${expression}) } catch (error) { console.log(${index}, error.name) }`;
      // Each module leads to the next, so that all belong to the program.
      const all = [{ to: index + 1, by: "named", late: false }, ...links].filter(({ to }) => to < modules.length);
      const uses = all.map(({ to, by, late }, position) => {
        const target = { index: to, path: `"./${nameOf(to)}"`, isEsm: modules[to].isEsm };
        const code = isEsm ? importing(target, by, `i${position}`, say) : requiring(target, `i${position}`, say);
        return { code, late };
      });
      const lines = [
        !isEsm && isStrict ? '"use strict";' : "",
        ...uses.filter(({ late }) => !late).map(({ code }) => code),
        isEsm ? esmExports(index) : commonJsExports(index),
        ...statements.map((choice) => STATEMENTS[choice](say, isEsm)),
        ...uses.filter(({ late }) => late).map(({ code }) => code),
        index === 0 && lazy > 0 && lazy < modules.length
          ? `setTimeout(() => import("./${nameOf(lazy)}").then((m) => { ${say(`m.count${lazy}`)} }), 25);`
          : "",
      ];
      return [nameOf(index), `${lines.filter(Boolean).join("\n")}\n`];
    });
    return Object.fromEntries(files);
  });

function esmExports(n: number) {
  return `export let count${n} = 0;\nexport function bump${n}() { return ++count${n} }\nexport default class { static size = ${n} }`;
}

function commonJsExports(n: number) {
  return `exports.count${n} = 0;\nexports.bump${n} = () => ++exports.count${n};`;
}

function importing({ index: n, path }, by: string, local: string, say) {
  switch (by) {
    case "named":
      return `import { count${n} as ${local}, bump${n} as ${local}b } from ${path};\n${[local, `${local}b()`, local, `${local}++`].map(say).join("\n")}`;
    case "namespace":
      return `import * as ${local} from ${path};\n${[`${local}.bump${n}()`, `${local}.count${n}`, `Object.keys(${local}).filter((key) => key !== "module.exports").join()`].map(say).join("\n")}`;
    case "default":
      return `import ${local} from ${path};\n${say(`${local}.name, ${local}.size`)}`;
    case "star":
      return `export * from ${path};`;
    case "passed on":
      return `export { count${n} as ${local} } from ${path};`;
    case "missing":
      return `import { absent as ${local} } from ${path};`;
    default:
      return `import ${path};`;
  }
}

/** Versions of Node disagree on `require` of an ES module in a cycle, so CommonJS reaches one through `import()`. */
function requiring({ index: n, path, isEsm }, local: string, say) {
  if (isEsm) return `const ${local} = () => import(${path});`;
  return `const ${local} = require(${path});\n${[`${local}.count${n}`, `${local}.bump${n}()`].map(say).join("\n")}`;
}

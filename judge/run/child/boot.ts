import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileFunction, createContext, runInContext } from "node:vm";

/*
 * The submission gets Node's own realm, so that it behaves as under plain Node. The harness gets a new one, so that
 * nothing a submission does to built-ins changes what is reported. That is no security boundary: the process is.
 */
const context = createContext({});

// Globals of a context are slow to look up; as parameters they are not.
const BUILT_INS = ["Object", "Array", "String", "Number", "Map", "Set", "JSON", "Reflect", "Promise", "Math", "Symbol"];
const builtIns = runInContext(`[${BUILT_INS.join()}]`, context) as unknown[];
const folder = join(__dirname, "/");
const realm = globalThis;
const { apply } = Reflect;

/** Runs one of the judge's bundles in that realm. One that exports a function is asked to adapt to the other. */
function load(file: string): unknown {
  const module: { exports?: { default?(realm: unknown): unknown } } = {};
  const names = ["require", "module", "realm", "load", ...BUILT_INS];
  const options = { parsingContext: context, filename: "assay" };
  apply(compileFunction(readFileSync(folder + file, "utf8"), names, options), undefined, [
    require,
    module,
    realm,
    load,
    ...builtIns,
  ]);
  return module.exports?.default?.(realm);
}

load("child.cjs");

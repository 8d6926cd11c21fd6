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
const source = readFileSync(join(__dirname, "child.cjs"), "utf8");
const harness = compileFunction(source, ["require", "realm", ...BUILT_INS], {
  parsingContext: context,
  filename: "assay",
});
harness(require, globalThis, ...(runInContext(`[${BUILT_INS.join()}]`, context) as unknown[]));

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createContext, runInContext, Script } from "node:vm";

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

const PARAMETERS = ["require", "module", "realm", "load", "loadInRealm", ...BUILT_INS];
const ownBuiltIns = BUILT_INS.map((name): unknown => Reflect.get(realm, name));
const inRealm = new Map<string, () => void>();

function compile(file: string, cachedData?: Buffer): Script {
  return new Script(`(function (${PARAMETERS.join()}) {${readFileSync(folder + file, "utf8")}\n})`, {
    filename: "assay",
    cachedData,
  });
}

/** Runs one of the judge's bundles in that realm. One that exports a function is asked to adapt to the other. */
function load(file: string): unknown {
  const module: { exports?: { default?(realm: unknown): unknown } } = {};
  // V8 ignores a code cache that was made by another version, or with other flags.
  const bundle = compile(file, readFileSync(`${folder}${file}.cache`)).runInContext(context) as () => void;
  apply(bundle, undefined, [require, module, realm, load, loadInRealm, ...builtIns]);
  return module.exports?.default?.(realm);
}

/** A fresh instance of a bundle that works with the submission's values, in its realm. It can only require through `builtin`. */
function loadInRealm(file: string, builtin?: (name: string) => unknown): unknown {
  const bundle =
    inRealm.get(file) ?? (compile(file, readFileSync(`${folder}${file}.cache`)).runInThisContext() as () => void);
  inRealm.set(file, bundle);
  const module: { exports?: unknown } = {};
  apply(bundle, undefined, [builtin, module, undefined, undefined, undefined, ...ownBuiltIns]);
  return module.exports;
}

/** For the build, which asks for it by giving a bundle's name: the code of all its functions. */
function writeCache(file: string): void {
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  setFlagsFromString("--no-lazy");
  const script = compile(file);
  setFlagsFromString("--lazy");
  process.stdout.write(script.createCachedData());
}

if (process.argv[2]) writeCache(process.argv[2]);
else load("child.cjs");

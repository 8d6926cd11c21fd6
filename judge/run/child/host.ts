/** These are parameters that boot.ts gives the harness. */
declare const realm: typeof globalThis;
declare const require: NodeJS.Require;
declare const load: (file: string) => unknown;
declare const loadInRealm: (file: string, builtin?: (name: string) => unknown) => unknown;

/** The submission's global object. */
export const world: typeof globalThis = realm;
export const requireBuiltin: (name: string) => unknown = require;
export const loadBundle: (file: string) => unknown = load;
export const loadBesideSubmission: typeof loadInRealm = loadInRealm;

/** Node's functions as they were before a submission could replace them. */
export const { process, Buffer, setTimeout, setImmediate } = world;
export const {
  readSync,
  writeSync,
  openSync,
  closeSync,
  readFileSync,
  writeFileSync,
  lstatSync,
  mkdirSync,
  rmSync,
  utimesSync,
} = requireBuiltin("node:fs") as typeof import("node:fs");
const { uptime } = process;
/** In milliseconds, on a clock that nobody can set. */
export const now = (): number => 1000 * uptime();
export const nextTick: (callback: () => void) => void = process.nextTick;
export const quit: () => never = (Reflect.get(process, "reallyExit") as (code: number) => never).bind(process, 0);

/** Lets pending promises settle, and Node notice rejections that nobody handles. */
export function tick(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

import { posix } from "node:path";
import stripJsonComments from "strip-json-comments";

type Texts = Readonly<Record<string, string>>;
type Fields = Record<string, unknown>;

/** The options of a tsconfig that change what code does. All others are the judge's. */
export interface EmitOptions {
  experimentalDecorators?: boolean;
  useDefineForClassFields?: boolean;
}

const MAX_EXTENDED = 10;
/** Before ES2022, TypeScript assigns class fields in the constructor, which decorators of properties rely on. */
const ASSIGNS_FIELDS = /^es([356]|201\d|202[01])$/i;

export function emitOptionsFor(file: string, settings: Texts = {}): EmitOptions {
  const options = compilerOptions(nearest(file, "tsconfig.json", settings), settings, MAX_EXTENDED);
  const defines = options["useDefineForClassFields"] ?? !ASSIGNS_FIELDS.test(String(options["target"]));
  return {
    ...(options["experimentalDecorators"] === true && { experimentalDecorators: true }),
    ...(defines === false && { useDefineForClassFields: false }),
  };
}

/** Whether its package.json makes an ES module of a file without `import` or `export`. */
export function isInModulePackage(file: string, settings: Texts = {}): boolean {
  return fieldsOf(settings[nearest(file, "package.json", settings)])["type"] === "module";
}

function nearest(file: string, name: string, settings: Texts): string {
  const folder = posix.dirname(file);
  const path = posix.join(folder, name);
  return Object.hasOwn(settings, path) || folder === file ? path : nearest(folder, name, settings);
}

function compilerOptions(path: string, settings: Texts, depth: number): Fields {
  const config = fieldsOf(settings[path]);
  const parent = [config["extends"]].flat().findLast((name) => typeof name === "string" && name.startsWith("."));
  const parentPath = posix.join(posix.dirname(path), String(parent)).replace(/(\.json)?$/, ".json");
  return {
    ...(parent !== undefined && depth > 0 && compilerOptions(parentPath, settings, depth - 1)),
    ...Object(config["compilerOptions"]),
  };
}

/** A file that cannot be read sets nothing: it is no part of what is graded. */
function fieldsOf(text: string | undefined): Fields {
  try {
    return text === undefined ? {} : Object(JSON.parse(stripJsonComments(text, { trailingCommas: true })));
  } catch {
    return {};
  }
}

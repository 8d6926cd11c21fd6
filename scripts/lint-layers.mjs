// The lint rule that keeps imports pointing one way.
import { dirname, relative, resolve, sep } from "node:path";

/** Each may import itself and those before it. A path belongs to the longest entry that it starts with. */
export const LAYERS = [
  "reference",
  ...[
    "base",
    "values",
    "model",
    "messages",
    "source",
    "spec",
    "notations",
    "compile",
    "run",
    "compare",
    "explain",
    "report",
    "items/answering",
    "items/planning",
    "items/running",
    "items",
    "locate",
    "grade",
    "authoring",
    "template",
    "platforms",
    "class/gradebook",
    "class/intake",
    "class/roster",
    "class/similarity",
    "class/grading",
    "class/insight",
    "class",
    "server/contract",
    "server/browser",
    "server/data",
    "server/course",
    "server/pages",
    "server/routes",
    "server",
    "cli",
    "index.ts",
  ].map((name) => `judge/${name}`),
];

/** Code that is bundled into a sandbox holds nothing that reads a spec or decides a verdict. */
const SANDBOXED = { "judge/run/child": ["judge/spec", "judge/notations"] };

const root = resolve(import.meta.dirname, "..");
const pathOf = (file) => relative(root, file).replaceAll(sep, "/");
const isIn = (path, layer) => `${path}/`.startsWith(`${layer}/`);
const layerOf = (path) => LAYERS.filter((layer) => isIn(path, layer)).sort((a, b) => b.length - a.length)[0];

/** Undefined for an import that is allowed. Both are paths from the project's root. */
export function objection(importer, imported) {
  const [from, to] = [importer, imported].map(layerOf);
  if (!from || !to) return `${from ? imported : importer} is in no layer; add its folder to scripts/lint-layers.mjs`;
  const isBarred = Object.entries(SANDBOXED).some(([folder, barred]) => isIn(importer, folder) && barred.includes(to));
  return isBarred || LAYERS.indexOf(to) > LAYERS.indexOf(from) ? `${from} may not import ${to} here` : undefined;
}

const oneWay = {
  create(context) {
    const check = ({ source }) => {
      if (typeof source?.value !== "string" || !source.value.startsWith(".")) return;
      const message = objection(pathOf(context.filename), pathOf(resolve(dirname(context.filename), source.value)));
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default { meta: { name: "layers" }, rules: { "one-way": oneWay } };

// Writes schemas/spec.schema.json from judge/spec/schema.ts. With --print it writes to stdout.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const { outputFiles } = await build({
  entryPoints: [join(root, "judge/spec/schema.ts")],
  bundle: true,
  format: "esm",
  write: false,
});
const { Spec, Text, Formula } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

// An editor sees what YAML makes of a value, where the judge takes the text that was typed.
const typed = (...types) => ({ anyOf: types.map((type) => ({ type })) });
const asYamlReads = new Map([
  [Text, typed("string", "number", "boolean", "null")],
  [Formula, typed("string", "number", "boolean", "null", "array", "object")],
]);

const { $schema, ...definition } = toJsonSchema(Spec, {
  ignoreActions: ["check"],
  overrideSchema: ({ valibotSchema }) => structuredClone(asYamlReads.get(valibotSchema)),
});
const text = `${JSON.stringify({ $schema, title: "Assay exercise spec", ...definition }, null, 2)}\n`;

if (process.argv.includes("--print")) process.stdout.write(text);
else writeFileSync(join(root, "schemas/spec.schema.json"), text);

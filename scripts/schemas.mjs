// Writes the schemas of spec.yaml and course.yaml from judge/spec. `--print [spec|course]` writes one to stdout.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const { outputFiles } = await build({
  stdin: {
    contents: 'export * from "./schema.ts"; export * from "./course-schema.ts";',
    resolveDir: join(root, "judge/spec"),
  },
  bundle: true,
  format: "esm",
  write: false,
});
const { Spec, CourseFile, Text, Formula } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

// An editor sees what YAML makes of a value, where the judge takes the text that was typed.
const typed = (...types) => ({ anyOf: types.map((type) => ({ type })) });
const asYamlReads = new Map([
  [Text, typed("string", "number", "boolean", "null")],
  [Formula, typed("string", "number", "boolean", "null", "array", "object")],
]);

function schemaOf(source, title) {
  const { $schema, ...definition } = toJsonSchema(source, {
    ignoreActions: ["check"],
    overrideSchema: ({ valibotSchema }) => structuredClone(asYamlReads.get(valibotSchema)),
  });
  return `${JSON.stringify({ $schema, title, ...definition }, null, 2)}\n`;
}

const schemas = { spec: schemaOf(Spec, "Assay exercise spec"), course: schemaOf(CourseFile, "Assay course") };
const [flag, printed = "spec"] = process.argv.slice(2);
if (flag === "--print") process.stdout.write(schemas[printed]);
else for (const [name, text] of Object.entries(schemas)) writeFileSync(join(root, `schemas/${name}.schema.json`), text);

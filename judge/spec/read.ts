import { InputError } from "../base/problem.ts";
import { Findings } from "./findings.ts";
import { placeOf, valueAt } from "./nodes.ts";
import { FORMAT, Spec } from "./schema.ts";
import { Validator } from "./validate.ts";
import { parseYaml, typedValue, type YamlDocument } from "./yaml.ts";

/** The valid part of a spec. Planning adds its own problems to `findings`, and throws them together. */
export interface ReadSpec {
  spec: Spec;
  findings: Findings;
  origins: Pick<Validator, "nodeOf" | "keyOf" | "isWhole">;
}

export function readSpec(text: string, file: string): ReadSpec {
  // Nobody can see spaces at the end of a line, and editors add and remove them, so they never count.
  const document = parseYaml(text.replace(/(?<![ \t])[ \t]+(?=\n|$)/g, ""), file);
  refuseOtherFormats(document);
  const findings = new Findings(document);
  const validator = new Validator(findings);
  const spec = validator.read(document.root, Spec, "a spec");
  if (!spec) throw findings.error();
  return { spec, findings, origins: validator };
}

/** One message says more than a list of unknown keys would. */
function refuseOtherFormats({ root, positions }: YamlDocument): void {
  const format = valueAt(root, "format");
  if (format?.kind === "scalar" && Number(typedValue(format)) > FORMAT) {
    const message = `this spec has format ${format.text}, and this version of Assay reads format ${FORMAT}`;
    throw new InputError({ ...placeOf(format, positions), message, remedy: "Update assay-judge." });
  }
  const tabs = valueAt(root, "tabs") ?? root;
  const tab = tabs.kind === "sequence" ? tabs.items[0] : undefined;
  if (!format && (valueAt(tab, "testcases") ?? valueAt(tab, "contexts"))) {
    const remedy = `Convert it with \`assay new <folder> --from ${positions.file}\`. In a spec, a tab has \`cases\`.`;
    throw new InputError({
      ...placeOf(root, positions),
      message: "this looks like a TESTed suite, not a spec",
      remedy,
    });
  }
}

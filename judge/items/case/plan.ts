import type { Case, Options, Step } from "../../model/plan.ts";
import { isBlockScalar, type YamlNode } from "../../spec/nodes.ts";
import type { SpecCase, SpecTab } from "../../spec/schema.ts";
import { needReference, type Context } from "../planning/context.ts";
import { inherit, nameOf } from "../planning/options.ts";
import { byPath } from "../planning/paths.ts";
import { planSteps } from "./steps.ts";

const PROGRAM_CHANNELS = ["stdout", "stderr", "exit"] as const;

export function planCases(context: Context, { cases = [] }: SpecTab, options: Options): Case[] {
  return cases.map((written, index) => planCase(context, written, context.origins.nodeOf(cases, index), options));
}

function planCase(context: Context, written: string | SpecCase, node: YamlNode, outer: Options): Case {
  const own = typeof written === "string" ? { transcript: written } : written;
  const { line } = context.findings.place(node);
  const options = inherit(context, outer, own);
  const reported = context.findings.count;
  const steps =
    own.transcript === undefined
      ? [programStep(context, own, line, options)]
      : planSteps(context, own.transcript, own === written ? context.origins.nodeOf(own, "transcript") : node);
  const last = steps.at(-1);
  if (own.transcript !== undefined) {
    for (const key of PROGRAM_CHANNELS.filter((channel) => own[channel] !== undefined)) {
      const remedy = "In a transcript, put printed lines under their prompt. To run a program, remove `transcript`.";
      context.findings.add(context.origins.keyOf(own, key), `"${key}" is for a program, not a transcript`, remedy);
    }
    if (options.check && context.findings.count === reported) giveCheckAValue(context, steps, node);
  }
  if (last && own.writes) expectFiles(context, own.writes, last);
  const files = byPath(context, own.files, (texts, name) => texts[name]);
  return { kind: "case", line, ...nameOf(own), options, files, stdin: own.stdin ?? "", args: own.args ?? [], steps };
}

/** A check on a transcript that states no value judges the last step, against the reference. */
function giveCheckAValue(context: Context, steps: Step[], node: YamlNode): void {
  const last = steps.at(-1);
  if (!last || last.expected.exception || steps.some((step) => step.ask || "value" in step.expected)) return;
  needReference(context, "a `check` on a transcript without a value", "write the value under the prompt", node);
  last.ask = { result: true };
}

function programStep(context: Context, own: SpecCase, line: number, { check }: Options): Step {
  const { findings, origins } = context;
  const step: Step = { line, shown: "", expected: {} };
  for (const channel of PROGRAM_CHANNELS) {
    const value = own[channel];
    if (value === undefined) continue;
    const node = origins.nodeOf(own, channel);
    if (value === "?") {
      needReference(context, '"?"', "write what is expected", node);
      step.ask = { ...step.ask, [channel]: true };
    } else {
      Object.assign(step.expected, { [channel]: value }, isBlockScalar(node) && { looseLineEnds: true });
    }
  }
  const expectsNothing = (own.stdout ?? own.stderr ?? own.exit ?? Object.keys(own.writes ?? {})[0]) === undefined;
  if (check && own.stdout === undefined && (expectsNothing || own.check !== undefined)) {
    needReference(context, "a `check` on a program without `stdout`", "add `stdout`", origins.nodeOf(own));
    step.ask = { ...step.ask, stdout: true };
  } else if (expectsNothing && origins.isWhole(own)) {
    const remedy = "Add a `transcript` or `stdout`. A program that only has to finish takes `exit: 0`.";
    findings.add(origins.nodeOf(own), "this case expects nothing", remedy);
  }
  return step;
}

function expectFiles(context: Context, writes: Record<string, string>, step: Step): void {
  const files = Object.entries(
    byPath(context, writes, (texts, name) => {
      const node = context.origins.nodeOf(texts, name);
      if (texts[name] === "?") needReference(context, '"?"', "write what is expected", node);
      else if (isBlockScalar(node)) step.expected.looseLineEnds = true;
      return texts[name];
    }),
  );
  const asked = files.filter(([, text]) => text === "?").map(([path]) => path);
  if (asked.length > 0) step.ask = { ...step.ask, files: asked };
  if (asked.length < files.length) step.expected.files = Object.fromEntries(files.filter(([, text]) => text !== "?"));
}

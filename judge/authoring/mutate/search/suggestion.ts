import type { Program } from "../../../compile/program.ts";
import { showCommand, showInputs } from "../../../explain/call.ts";
import type { AnswerKey } from "../../../grade/answer-key.ts";
import { caseProbe } from "../../../items/case/probe.ts";
import type { Example } from "../../../model/example.ts";
import { isOfKind, itemsIn, type Options, type Plan } from "../../../model/plan.ts";
import { withTime } from "../../../run/protocol.ts";
import type { ParsedModule } from "../../../source/module.ts";
import type { Reach } from "../../../source/mutants/reach.ts";
import { promptsOf } from "../../cases/calls.ts";
import { caseFor } from "../../cases/for-spec.ts";
import { yamlString } from "../../cases/yaml.ts";
import type { Bench } from "../../verify/bench.ts";
import { withSubject, type Subject, type TimedProbe } from "../trial.ts";

const MAX_CONFIRMING_MS = 1000;

/** What the searches for a telling input share. */
export interface Lab {
  bench: Bench;
  key: AnswerKey;
  reference: Program;
  modules: readonly ParsedModule[];
  reach: Reach;
  probes: readonly TimedProbe[];
}

/** An input on which a mutant does not do what the reference does. */
export interface Witness {
  example: Example;
  options: Options;
  /** It was made up for a function that has generators, so it may be an input that the exercise rules out. */
  beyondGenerators?: boolean;
}

export interface Suggestion {
  /** The calls in TypeScript, or the command line, and what they are given. */
  input: string;
  /** YAML to paste under `cases`. The reference was seen to pass it, and the mutant to fail it. */
  case?: string;
  beyondGenerators?: true;
}

export async function suggest(lab: Lab, witness: Witness, mutant: Subject): Promise<Suggestion> {
  const { example, options, beyondGenerators } = witness;
  const { steps, stdin = "", files = {}, args = [] } = example;
  const calls = steps.flatMap((step) =>
    step.call === undefined ? showCommand("solution", args) : (promptsOf(step, "typescript") ?? []),
  );
  const given = showInputs({ stdin, files }).map(({ name, text }) => `${name ?? "stdin"}: ${yamlString(text)}`);
  const written = await caseFor(lab.bench.plan, example, options);
  const isProven = written && (await tellsApart(lab, written.plan, options, mutant));
  return {
    input: [...calls, ...given].join("\n"),
    ...(isProven && { case: written.text }),
    ...(beyondGenerators && { beyondGenerators }),
  };
}

async function tellsApart(
  { bench, key, reference }: Lab,
  plan: Plan,
  { limits }: Options,
  mutant: Subject,
): Promise<boolean> {
  const probes = itemsIn(plan)
    .filter(isOfKind("case"))
    .map((item) => {
      const probe = caseProbe(key.answerer, { ...item, options: { ...item.options, limits } });
      return { ...probe, job: withTime(probe.job, (ms) => Math.min(ms, MAX_CONFIRMING_MS)) };
    });
  const referenceFails = await withSubject(bench, reference, (subject) => subject.firstFailure(probes));
  return !referenceFails && (await mutant.firstFailure(probes)) !== undefined;
}

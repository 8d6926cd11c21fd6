import type { Options, Sequence } from "../../model/plan.ts";
import { NotationError } from "../../notations/notation.ts";
import { toCode } from "../../notations/typescript/code.ts";
import { statementsToJavaScript } from "../../notations/typescript/expression.ts";
import { parseSnippet } from "../../notations/typescript/snippet.ts";
import { awaitingTicks } from "../../notations/typescript/ticks.ts";
import { bindingsOf } from "../../source/scope.ts";
import type { YamlNode } from "../../spec/nodes.ts";
import type { SpecSequence, SpecTab } from "../../spec/schema.ts";
import { needReference, scopeOf, type Context } from "../planning/context.ts";
import { inherit, nameOf } from "../planning/options.ts";
import { DEFAULT_RUNS, planGiven } from "../property/plan.ts";

const DEFAULT_LENGTH = 20;

export function planSequences(context: Context, { sequences = [] }: SpecTab, options: Options): Sequence[] {
  return sequences.map((own) => planSequence(context, own, options));
}

function planSequence(context: Context, own: SpecSequence, outer: Options): Sequence {
  const { findings, origins } = context;
  const node = origins.nodeOf(own);
  const options = inherit(context, outer, own);
  const given = planGiven(context, own.given ?? {});
  const drawn = given.flatMap(({ names }) => names);
  const scope = scopeOf(context, new Set(drawn));
  needReference(context, "a sequence", "write a case", node);
  if (own.steps.length === 0 && origins.isWhole(own))
    findings.add(origins.nodeOf(own, "steps"), "this sequence has no steps", "List the calls to choose from.");

  const planMove = (text: string, place: YamlNode, isStart: boolean): Sequence["moves"] => {
    const shown = text.trim();
    try {
      const javascript = statementsToJavaScript(shown);
      const { body } = parseSnippet(javascript);
      if (body.length === 0) throw new NotationError("it is empty");
      const code = toCode(awaitingTicks(javascript, scope), scope);
      const taken = code.declares.find((name) => drawn.includes(name));
      const [declared] = isStart
        ? []
        : [...body.flatMap(bindingsOf), ...code.declares.filter((name) => !scope.variables.has(name))];
      if (taken !== undefined)
        return findings.add(place, `${taken} is drawn for each step, so it cannot be set`, "Use another name.") ?? [];
      if (declared !== undefined)
        return (
          findings.add(place, `a step can come twice, so it cannot declare ${declared}`, "Declare it in `start`.") ?? []
        );
      for (const name of code.declares) scope.variables.add(name);
      // A function that it makes keeps the values of its own step.
      const kept = code.reads.filter((name) => drawn.includes(name)).map((name) => `const ${name} = $scope.${name};`);
      return [{ line: findings.place(place).line, shown, code: { ...code, body: kept.join("") + code.body } }];
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      const remedy =
        isStart || place.style !== "plain"
          ? error.detail.remedy
          : "Between [ and ], YAML splits at every comma. Put a step with a comma in quotes, or write each step on a line after `- `.";
      return (
        findings.add(place, `this ${isStart ? "start" : "step"} is not valid TypeScript: ${error.message}`, remedy) ??
        []
      );
    }
  };
  const moves = [
    ...planMove(own.start, origins.nodeOf(own, "start"), true),
    ...own.steps.flatMap((text, index) => planMove(text, origins.nodeOf(own.steps, index), false)),
  ];
  const { runs = DEFAULT_RUNS, length = DEFAULT_LENGTH } = own;
  return { kind: "sequence", line: findings.place(node).line, ...nameOf(own), options, runs, length, given, moves };
}

import { basename } from "node:path";
import { InputError } from "../../../base/problem.ts";
import { parseModule } from "../../../source/module.ts";
import { rootOf } from "../../../source/test-code.ts";
import { readText } from "../../../spec/disk.ts";
import type { Rehearsal } from "../solution/rehearsal.ts";
import { requireParsed } from "../solution/solution.ts";
import { asserts, declaredBy, readBy, statementOf, type Piece } from "./code.ts";
import { collectTests, type Loss, type Test } from "./collect.ts";
import { withoutImports } from "./imports.ts";
import { Transcript, type Scope } from "./transcript.ts";

const MAX_REPEATED = 30;
const MAX_BYTES = 2 * 1024 * 1024;

export interface ConvertedTest {
  tab: string;
  /** An item of `cases`. Absent if the test is left out. */
  item?: string | undefined;
  /** The code of its steps. */
  codes: string[];
  losses: Loss[];
}

/** Turns each test of a vitest or Jest file into a case that the solution passes. `losses` belong to no test. */
export async function convertTests(
  file: string,
  rehearsal: Rehearsal,
): Promise<{ tests: ConvertedTest[]; losses: Loss[] }> {
  const module = parseModule(basename(file), readText(file, MAX_BYTES));
  requireParsed(file, module);
  const unlinked = withoutImports(file, module, rehearsal.solution);
  const { tests, losses } = await collectTests(file, unlinked, rehearsal);
  if (tests.length === 0) {
    const remedy = "Give a vitest or Jest file. To draft an exercise from the solution alone, leave out --from.";
    throw new InputError([
      ...losses.map((loss) => ({ file, ...loss })),
      { file, message: "no tests were found here", remedy },
    ]);
  }
  const scope: Scope = { offered: rehearsal.solution.names, foreign: unlinked.foreign };
  const usable = tests.filter(({ refusal }) => !refusal);
  const alone = await settled(
    usable.map((test) => new Transcript(test, scope)),
    rehearsal,
  );
  const continued = alone.flatMap(({ test, losses: own }) => {
    const earlier = leadingUpTo(test, usable, own.length > 0);
    return earlier.length > 0 ? new Transcript(test, scope, earlier) : [];
  });
  const whole = (await settled(continued, rehearsal)).filter((transcript) => transcript.losses.length === 0);
  const transcripts = new Map([...alone, ...whole].map((transcript) => [transcript.test, transcript]));

  // A describe around the whole file names the exercise, and those inside it the tabs.
  const isWrapped = tests.every(({ path }) => path[0] === tests[0]?.path[0]);
  const converted = tests.map((test): ConvertedTest => {
    const depth = isWrapped && test.path.length > 1 ? 1 : 0;
    const name = [...test.path.slice(depth + 1), test.name].join(", ").replace(/\s+/g, " ").trim() || "test";
    const transcript = transcripts.get(test);
    const own = transcript?.losses ?? [];
    const tab = test.path[depth]?.replace(/\s+/g, " ").trim() || "tests";
    if (!transcript?.isCase) {
      const [cause] = own;
      const why = test.refusal ?? (cause ? `on line ${cause.line}, ${cause.message}` : "it has no steps");
      return { tab, codes: [], losses: [{ line: test.line, message: `the test "${name}" is left out: ${why}` }] };
    }
    const partial = own.map(({ line, message }) => ({ line, message: `"${name}" goes without this step: ${message}` }));
    return { tab, item: transcript.write(name), codes: transcript.codes, losses: partial };
  });
  return { tests: converted, losses };
}

async function settled(transcripts: Transcript[], rehearsal: Rehearsal): Promise<Transcript[]> {
  for (let open = transcripts.filter(({ isCase }) => isCase); open.length > 0;) {
    const faults = await rehearsal.faults(
      "cases",
      open.map((transcript) => transcript.write("trial", true)),
    );
    open = open.filter((transcript, index) => {
      const fault = faults[index];
      if (fault) transcript.giveWay(fault);
      return fault && transcript.isCase;
    });
  }
  return transcripts;
}

/**
 * Tests may build on each other, and every case starts afresh. A test repeats earlier ones that share a variable with
 * it if one of them plainly changes that, or if it fails alone. Without such a variable, the state may be the module's.
 */
function leadingUpTo(test: Test, all: readonly Test[], failsAlone: boolean): Piece[] {
  const earlier = all.slice(0, all.indexOf(test));
  const sharedWith = (other: Test): string[] =>
    test.shared
      .filter((piece) => other.shared.some(({ line, code }) => line === piece.line && code === piece.code))
      .flatMap(declaredBy);
  const using = (other: Test): Piece[] =>
    other.body.filter(({ code }) => readBy(code).some((name) => sharedWith(other).includes(name)));
  const isEffect = (piece: Piece): boolean => {
    const statement = statementOf(piece);
    const call = statement?.type === "ExpressionStatement" ? statement.expression : undefined;
    return (
      call?.type === "CallExpression" &&
      call.callee.type === "MemberExpression" &&
      !asserts(call) &&
      test.body.some(({ code }) => readBy(code).includes(rootOf(call) ?? "")) &&
      test.shared.flatMap(declaredBy).includes(rootOf(call) ?? "")
    );
  };
  const sharing = earlier.filter((other) => using(other).length > 0);
  if (!failsAlone && !sharing.flatMap(using).some(isEffect)) return [];
  const neighbours = earlier.filter(({ path }) => path.join() === test.path.join());
  return (sharing.length > 0 ? sharing : neighbours).slice(-MAX_REPEATED).flatMap(({ body }) => body);
}

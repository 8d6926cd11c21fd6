import type { AnyNode } from "acorn";
import { clip } from "../../../base/text.ts";
import { applyEdits, type Edit } from "../../../source/edits.ts";
import { nameOf } from "../../../source/scope.ts";
import { holds, walk } from "../../../source/tree.ts";
import { quote } from "../../../values/print.ts";
import { writePrompt } from "../../cases/case.ts";
import { indent, listItem, yamlName } from "../../cases/yaml.ts";
import type { Fault } from "../solution/rehearsal.ts";
import { assertionIn } from "./assertion.ts";
import { asserts, declaredBy, operand, readBy, statementOf, textOf, type Piece } from "./code.ts";
import type { Loss, Test } from "./collect.ts";
import { inlined } from "./inline.ts";
import { attemptOf, conditionOf, DEEP_EQUAL, formsOf, type Form } from "./matchers.ts";
import { unfolded } from "./unfold.ts";

const SLOW_LIMIT = "10s";
const COUNTER = "assertionsReached";

interface Step extends Piece {
  /** The first is the one that is written now. */
  forms: Form[];
  isAssertion: boolean;
  /** For an assertion that cannot be written: what it does to the variables, which later steps count on. */
  effect?: string | undefined;
  /** Why its first form failed. */
  reason?: string;
}

export interface Scope {
  /** The solution's names. */
  offered: readonly string[];
  foreign: ReadonlyMap<string, string>;
}

/** One test on its way to a case: it gives way, a form or a step at a time, until the solution passes. */
export class Transcript {
  readonly losses: Loss[] = [];
  private steps: Step[];
  private isSlow = false;

  constructor(
    readonly test: Test,
    private readonly scope: Scope,
    /** Statements of earlier tests that leave the state which this one starts from. */
    earlier: readonly Piece[] = [],
  ) {
    const before = earlier.filter((piece) => countIn(piece) === undefined);
    const pieces = withCount(inlined(unfolded([...test.setup, ...before, ...test.body]), scope.offered));
    const counts = pieces.some((piece) => declaredBy(piece).includes(COUNTER));
    const own = new Set<string>();
    const isOwn = (code: string): boolean => readBy(`(${code}\n)`).some((name) => own.has(name));
    this.steps = pieces.map((piece) => {
      const step = stepOf(piece, isOwn, counts);
      const reads = readBy(piece.code);
      if (!step.isAssertion && reads.some((name) => own.has(name) || scope.offered.includes(name)))
        for (const name of declaredBy(piece).length > 0 ? declaredBy(piece) : assignedBy(piece)) own.add(name);
      return step;
    });
    for (let next = this.unusable(); next; next = this.unusable()) this.drop(...next);
  }

  /** Whether it still tests the submission. */
  get isCase(): boolean {
    return this.steps.length > 0 && (this.losses.length === 0 || this.steps.some(({ isAssertion }) => isAssertion));
  }

  get codes(): string[] {
    return this.steps.map(({ forms }) => forms[0]?.code ?? "");
  }

  /** As an item of `cases`. */
  write(name: string, isTrial = false): string {
    const margin = this.steps.find(({ forms }) => forms[0]?.margin)?.forms[0]?.margin;
    return listItem([
      `name: ${yamlName(name)}`,
      "transcript: |",
      ...this.lines(isTrial).map(({ text }) => indent(text)),
      ...(margin === undefined ? [] : [`tolerance: { absolute: ${margin} }`]),
      ...(this.isSlow ? [`limits: { time: ${SLOW_LIMIT} }`] : []),
    ]);
  }

  giveWay({ line, reason, isSlow }: Fault): void {
    if (isSlow && !this.isSlow) return void (this.isSlow = true);
    const step = this.lines(true)[(line ?? 0) - 2]?.step;
    if (!step) {
      this.losses.push({ line: this.test.line, message: reason });
      return void (this.steps = []);
    }
    step.reason ??= reason;
    step.forms = isSlow ? [] : step.forms.slice(1);
    for (let next = this.unusable(); next; next = this.unusable()) this.drop(...next);
  }

  private lines(isTrial: boolean): { text: string; step?: Step }[] {
    const needsImport = this.codes.some((code) => readBy(code).includes(DEEP_EQUAL));
    return [
      ...(needsImport ? [{ text: `> import { ${DEEP_EQUAL} } from "node:util"` }] : []),
      ...this.steps.flatMap((step) => {
        const { code = "", below, proof } = step.forms[0] ?? {};
        const texts = [...writePrompt((isTrial && proof) || code, "typescript"), ...(below?.split("\n") ?? [])];
        return texts.map((text) => ({ text: text.trimEnd(), step }));
      }),
    ];
  }

  private unusable(): [Step, string] | undefined {
    // A tolerance holds for a whole case, so it must not loosen the steps beside it.
    const stated = this.steps.flatMap(({ forms: [form] }) => (form?.below === undefined ? [] : form));
    const margins = new Set(
      stated.filter(({ margin, below = "" }) => margin ?? hasFraction(below)).map(({ margin }) => margin),
    );
    if (margins.size > 1) for (const step of this.steps) step.forms = step.forms.filter(({ margin }) => !margin);
    const declared = this.steps.flatMap(declaredBy);
    for (const step of this.steps) {
      const [form] = step.forms;
      if (!form) return [step, step.reason ?? "a spec has no way to say this"];
      const reads = readBy(`${form.code}\n;(${form.below?.startsWith("Uncaught") ? 0 : (form.below ?? 0)}\n)`).filter(
        (name) => !declared.includes(name),
      );
      const mocking = reads.find((name) => /^(expect|vi|jest)$/.test(name) && !this.scope.offered.includes(name));
      const imported = reads.find((name) => this.scope.foreign.has(name));
      if (mocking) return [step, `it needs the framework's own \`${mocking}\``];
      if (imported) return [step, `it needs ${imported}, from ${this.scope.foreign.get(imported)}`];
    }
    return undefined;
  }

  /** Later steps that use a variable which it declares, or may change, go with it. */
  private drop(lost: Step, reason: string): void {
    this.losses.push({ line: lost.line, message: reason });
    const at = this.steps.indexOf(lost);
    if (lost.effect !== undefined) {
      const matters = this.steps
        .slice(at + 1)
        .some(({ code }) => readBy(code).some((name) => this.touchedBy(lost).includes(name)));
      const effect = { line: lost.line, code: lost.effect, forms: [{ code: lost.effect }], isAssertion: false };
      return void this.steps.splice(at, 1, ...(matters ? [effect] : []));
    }
    const spoiled = new Set(this.touchedBy(lost));
    this.steps = this.steps.filter((step, index) => {
      if (index <= at) return index < at;
      const needed = readBy(step.code).find((name) => spoiled.has(name));
      if (needed === undefined) return true;
      this.losses.push({ line: step.line, message: `it needs ${needed}, from line ${lost.line}` });
      for (const name of this.touchedBy(step)) spoiled.add(name);
      return false;
    });
  }

  private touchedBy(step: Step): string[] {
    const variables = this.steps.flatMap(declaredBy);
    return [...declaredBy(step), ...readBy(step.code).filter((name) => variables.includes(name))];
  }
}

/** For `expect.assertions(2)`, the number; for `expect.hasAssertions()`, null. */
function countIn(piece: Piece): string | null | undefined {
  const statement = statementOf(piece);
  const call = statement?.type === "ExpressionStatement" ? statement.expression : undefined;
  if (call?.type !== "CallExpression" || readBy(piece.code)[0] !== "expect") return undefined;
  if (nameOf(call.callee) === "hasAssertions") return null;
  return nameOf(call.callee) === "assertions" && call.arguments[0] ? textOf(piece.code, call.arguments[0]) : undefined;
}

/** Assertions in branches and callbacks are counted if the test asks for it. The others run anyway. */
function withCount(pieces: readonly Piece[]): Piece[] {
  const counting = pieces.find((piece) => countIn(piece) !== undefined);
  const rest = pieces.filter((piece) => countIn(piece) === undefined);
  const asserting = rest.flatMap((piece) => statementOf(piece) ?? []).filter(asserts);
  const sure = asserting.filter((node) => node.type === "ExpressionStatement" && assertionIn(node.expression)).length;
  if (!counting || sure === asserting.length) return rest;
  const [count, { line }] = [countIn(counting), counting];
  const last = count === null ? `expect(${COUNTER} > 0).toBe(true)` : `expect(${COUNTER}).toBe(${count})`;
  return [{ line, code: `let ${COUNTER} = ${sure}` }, ...rest, { line, code: last }];
}

function stepOf(piece: Piece, isOwn: (code: string) => boolean, counts: boolean): Step {
  const { code } = piece;
  const statement = statementOf(piece);
  if (!statement) return { ...piece, forms: [], isAssertion: false };
  const expression = statement.type === "ExpressionStatement" ? statement.expression : undefined;
  const assertion = expression && assertionIn(expression);
  if (!assertion)
    return { ...piece, forms: [{ code: withThrows(code, statement, counts) }], isAssertion: asserts(statement) };
  const forms = formsOf(code, assertion, isOwn);
  const reason = forms.length === 0 ? `a spec has no ${assertion.matcher} of this kind` : undefined;
  const effect = assertion.matcher === "toThrow" || assertion.settles ? undefined : attemptOf(code, assertion);
  return { ...piece, forms, isAssertion: true, effect, ...(reason && { reason }) };
}

/** An assertion inside a loop, a branch or a callback cannot stand under a prompt, so it throws as it did. */
function withThrows(code: string, statement: AnyNode, counts: boolean): string {
  const edits: Edit[] = [];
  walk(statement, (node, parent) => {
    const assertion = assertionIn(node);
    const condition = assertion && conditionOf(code, assertion);
    if (!assertion || condition === undefined) return true;
    const check = `${counts ? `${COUNTER}++; ` : ""}if (!${operand(condition)}) throw new Error(${quote(clip(textOf(code, node).replace(/\s+/g, " "), 100))})`;
    const { start, end } = parent?.type === "ExpressionStatement" ? parent : node;
    const isWhole = parent?.type === "ExpressionStatement" || parent?.type === "ArrowFunctionExpression";
    edits.push({ start, end, text: isWhole ? `{ ${check} }` : `(() => { ${check} })()` });
    return false;
  });
  return applyEdits(code, edits);
}

function assignedBy(piece: Piece): string[] {
  const statement = statementOf(piece);
  const names: string[] = [];
  if (statement)
    walk(
      statement,
      (node) =>
        void (node.type === "AssignmentExpression" && names.push(...readBy(`(${textOf(piece.code, node.left)})`))),
    );
  return names;
}

function hasFraction(expected: string): boolean {
  const statement = statementOf({ code: `(${expected}\n)`, line: 0 });
  const isInexact = (node: AnyNode): boolean =>
    node.type === "BinaryExpression" ||
    (node.type === "Literal" && typeof node.value === "number" && !Number.isInteger(node.value));
  return statement !== undefined && holds(statement, isInexact);
}

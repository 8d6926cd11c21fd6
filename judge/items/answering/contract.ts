import { groupBy } from "../../base/group-by.ts";
import type { Code } from "../../model/code.ts";
import type { Expected, ExpectedException, Options, Plan } from "../../model/plan.ts";
import type { Call } from "../../run/protocol.ts";
import { isPublic, membersOf, type MembersByClass } from "../../values/members.ts";
import {
  classOf,
  contains,
  isNothing,
  isTagged,
  itemsOf,
  keysOf,
  kindOf,
  numberOf,
  withItems,
  withKeys,
  type Value,
} from "../../values/value.ts";
import { Magnitudes } from "./magnitudes.ts";
import type { Sighting } from "./sighting.ts";

/** One step of an item, with the reference's part filled in. */
export interface AnsweredStep {
  code: Code | undefined;
  sighting: Sighting;
  options: Options;
  /** The spec states it, asks it with `?`, asks it for a generated input, or has nothing under a Python prompt. */
  result: "stated" | "asked" | "generated" | "bare";
}

/** What the reference does in all the steps about one function. */
interface Habits {
  prints: boolean;
  returns: boolean;
  /** Absent unless it is always the same. */
  promise: boolean | undefined;
  /** The positions of the arguments that it changes in place of returning anything. */
  changes: Set<number>;
  /** Absent if its results hold no fraction and no error, and so need no more work. */
  magnitudes: Magnitudes | undefined;
}

/**
 * What the reference promises. One step does not always show that: a whole number may be a fraction by chance, and
 * silence only means something for a function that prints elsewhere.
 */
export class Contract {
  private readonly steps: Map<string | undefined, AnsweredStep[]>;
  private readonly habits = new Map<string, Habits>();

  constructor(
    private readonly plan: Plan,
    steps: AnsweredStep[],
  ) {
    this.steps = groupBy(steps, ({ code }) => code?.subject);
  }

  /** All that a submission is held to in this step. */
  expectedIn(step: AnsweredStep): Expected {
    const { code, options, result } = step;
    const { seen = {}, ...stated } = step.sighting;
    if (code?.subject === undefined || this.plan.conventions) return stated;
    const habits = this.habitsOf(code.subject, seen.receiver);
    const expected: Expected = { ...stated, ...this.inPlace(step, habits) };
    if ((result === "asked" || result === "bare") && code.call) {
      if (habits.prints && !seen.prints && step.sighting.seen) expected.stdout ??= "";
      if (result === "bare" && habits.returns && seen.returns === "nothing")
        Object.assign(expected, { value: { t: "undefined" }, pattern: { is: "nothing" } });
    }
    if (expected.exception) return { ...expected, exception: this.exception(expected.exception, seen.lacksMethod) };
    if (expected.value === undefined) return expected;
    const promise = seen.promise ?? (code.awaits || step.sighting.seen ? undefined : habits.promise);
    const isThis =
      seen.isThis &&
      this.plan.classes?.[classOf(expected.value) ?? ""]?.returnsThis?.includes(code.call?.name.slice(1) ?? "");
    const always = { ...expected, ...(promise !== undefined && { promise }), ...(isThis && { isThis }) };
    // A check gets the values as they are.
    if (options.check) return always;
    const members = this.membersIn(expected.value);
    return {
      ...always,
      ...(habits.magnitudes && { value: habits.magnitudes.marked(this.withPlainErrors(expected.value)) }),
      ...(members && { members }),
    };
  }

  /** Two classes may each have a method of one name. */
  private habitsOf(subject: string, receiver: string | undefined): Habits {
    const key = `${receiver} ${subject}`;
    let habits = this.habits.get(key);
    if (!habits) {
      const sightings = (this.steps.get(subject) ?? [])
        .map(({ sighting }) => sighting)
        .filter(({ seen }) => receiver === undefined || (seen?.receiver ?? receiver) === receiver);
      const seen = sightings.flatMap((each) => each.seen ?? []);
      const promises = new Set(seen.flatMap(({ promise }) => promise ?? []));
      const changed = seen.flatMap((each) => each.arguments?.filter(({ isChanged }) => isChanged) ?? []);
      const values = [
        ...sightings.flatMap(({ value }) => (value === undefined ? [] : [value])),
        ...changed.map(({ after }) => after),
      ];
      habits = {
        prints: sightings.some(({ stdout }) => stdout) || seen.some(({ prints }) => prints),
        returns: seen.some(({ returns }) => returns === "something"),
        promise: promises.size === 1 ? promises.has(true) : undefined,
        changes: new Set(changed.map(({ position }) => position)),
        magnitudes: contains(values, isFractionOrError) ? new Magnitudes(values) : undefined,
      };
      this.habits.set(key, habits);
    }
    return habits;
  }

  /** A function that prints or returns something has its result there, and may only happen to change an argument. */
  private inPlace({ sighting, options, result }: AnsweredStep, habits: Habits): Pick<Expected, "value" | "inPlace"> {
    if (habits.changes.size === 0) return {};
    const changed = sighting.seen?.arguments?.filter(({ position }) => habits.changes.has(position)) ?? [];
    const isStated = result === "stated" && sighting.value !== undefined && !isNothing(sighting.value);
    const hasOther = habits.prints || habits.returns || sighting.files !== undefined || options.pure;
    const isComparable = changed.every(
      ({ after }) =>
        !contains(
          after,
          (part) => ["cut", "opaque"].includes(kindOf(part)) || (this.plan.varies !== undefined && looksLikeTime(part)),
        ),
    );
    if (changed.length === 0 || hasOther || !isComparable || result === "bare" || (result === "stated" && !isStated))
      return {};
    const values = changed.map(({ after }) => after);
    return {
      inPlace: changed.map(({ index }) => index),
      ...(!isStated && { value: values.length === 1 ? (values[0] as Value) : values }),
    };
  }

  private membersIn(value: Value): MembersByClass | undefined {
    const found: MembersByClass = {};
    const { classes } = this.plan;
    if (!classes) return undefined;
    contains(value, (part) => {
      const name = kindOf(part) === "object" ? classOf(part) : undefined;
      const declared = membersOf(classes, name);
      if (name === undefined || !declared) return false;
      const { hidden, isOpen } = declared;
      const known = membersOf(found, name);
      // Only what the reference gave is asked of a submission: the rest may take for ever.
      const keys = [...new Set([...(known?.fields ?? []), ...(known?.optional ?? []), ...keysOf(part).map(String)])];
      const fields = keys.filter((key) => isPublic(key, hidden) && !declared.optional.includes(key));
      const [optional, derived] = [declared.optional, declared.derived].map((all) =>
        all.filter((key) => keys.includes(key)),
      ) as [string[], string[]];
      if (fields.length + declared.optional.length > 0)
        found[name] = { fields, optional, derived, ...(isOpen && { isOpen }) };
      return false;
    });
    return Object.keys(found).length > 0 ? found : undefined;
  }

  private exception(exception: ExpectedException, lacksMethod: true | undefined): ExpectedException {
    const { name, fields } = exception;
    return {
      ...exception,
      ...(fields && { fields: this.plainFields(fields, [name]) }),
      ...(lacksMethod && { lacksMethod }),
    };
  }

  private withPlainErrors(value: Value): Value {
    if (!contains(value, (part) => kindOf(part) === "error")) return value;
    if (isTagged(value) && value.t === "error") return this.plainFields(value, [value.name, ...(value.parents ?? [])]);
    return withItems(
      value,
      itemsOf(value).map((item) => this.withPlainErrors(item)),
    );
  }

  /** Of an error's fields only public, plain data counts. With a clock at hand, any of them may be a time. */
  private plainFields(error: Value, names: (string | undefined)[]): Value {
    const hidden = names.flatMap((name) => membersOf(this.plan.classes, name)?.hidden ?? []);
    const isOdd = (part: Value): boolean =>
      classOf(part) !== undefined || ["function", "opaque", "cut", "date", "error"].includes(kindOf(part));
    const mayBeTime = (item: Value): boolean => this.plan.varies !== undefined && typeof item !== "boolean";
    return withKeys(error, (key, item) => isPublic(String(key), hidden) && !contains(item, isOdd) && !mayBeTime(item));
  }
}

function isFractionOrError(part: Value): boolean {
  return typeof part === "number" ? !Number.isInteger(part) : isTagged(part) && part.t === "error";
}

function looksLikeTime(part: Value): boolean {
  return (
    kindOf(part) === "date" ||
    (numberOf(part) ?? 0) > 1e9 ||
    (typeof part === "string" && /\d[-/:]\d+[-/:]\d/.test(part))
  );
}

/** What the child must report for a step that is held to this. */
export function askingFor({ members, inPlace }: Expected): Pick<Call, "members" | "arguments"> {
  return { ...(members && { members }), ...(inPlace && { arguments: "always" }) };
}

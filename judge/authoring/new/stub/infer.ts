import type { Notation } from "../../../notations/brackets.ts";
import { BUILTINS } from "../../../notations/python/translate/builtins.ts";
import { safeName } from "../../../notations/python/translate/context.ts";
import { readSignatures } from "../../../source/types/signatures.ts";
import type { Example } from "../examples/example.ts";
import { readCode, readValue } from "../examples/reading.ts";
import type { Term } from "../examples/term.ts";
import { alternatives, named, slot, type Guess, type Slot } from "./guess.ts";
import { classIn, entry, routine, type ClassOutline, type Outline, type Routine } from "./outline.ts";

type Call = Term & { kind: "call" };

const PYTHON_NAMES = /^(math|open|type|input|divmod|hash|id|hex|bin|hasattr|getattr|eval|object|inf|nan)$/;
const NODE_NAMES = /^(require|module|exports|fs|assert)$/;
const THROWS = /^(Traceback|Uncaught|\w*(Error|Exception)\b)/m;

/** Follows the examples in order, and gathers what they show of each function and class. */
export class Inference {
  readonly outline: Outline = { functions: new Map(), classes: new Map(), constants: new Map() };
  /** The function or class that each example is about. */
  readonly subjects = new Map<Example, string>();
  /** Names that are used as a variable, and that no example sets. */
  readonly unset = new Map<Example, string>();
  /** The first example of each routine whose lines were read as printed text. */
  readonly printers: Example[] = [];
  private readonly variables = new Map<string, Guess>();
  private readonly called = new Map<Term, Routine>();
  private locals = new Set<string>();
  private example!: Example;

  /** `announced` are names that the prose asks for, which win over those of the language. */
  constructor(
    private readonly notation: Notation,
    private readonly announced: Set<string>,
  ) {}

  add(example: Example): void {
    const reading = readCode(example.source, this.notation);
    if (!reading) return;
    [this.example, this.locals] = [example, new Set([...reading.locals, ...reading.assigns.keys()])];
    const guesses = new Map(reading.terms.map((term) => [term, this.guess(term)]));
    for (const [name, value] of reading.assigns) this.variables.set(name, (value && guesses.get(value)) ?? slot());
    const { result } = reading;
    if (!result || THROWS.test(example.below.join("\n"))) return;
    const called = this.called.get(result.kind === "await" ? (result.parts[0] as Term) : result);
    const lines = example.below.filter((line) => this.notation === "python" || !line.startsWith("|"));
    const value = lines.length > 0 ? readValue(lines.join("\n"), this.notation) : undefined;
    const guess = guesses.get(result);
    if (value && guess?.kind === "slot") guess.seen.push(this.guess(value));
    else if (value) this.guess(value);
    else if (called && example.below.length === 0) called.showsNothing = true;
    else if (called && this.isPrinted(example.below, lines)) {
      if (!called.prints) this.printers.push(example);
      called.prints = called.showsNothing = true;
    }
    if (result.kind === "call" && /^(print|console\.log)\(/.test(example.source)) {
      const shown = result.parts.length === 1 ? this.called.get(result.parts[0] as Term) : undefined;
      if (shown && !this.classOf(shown.returns)) shown.returns.seen.push(value ? this.guess(value) : named("string"));
    }
  }

  private isPrinted(below: string[], unmarked: string[]): boolean {
    if (this.notation === "typescript") return unmarked.length < below.length;
    return !/^<.* at 0x|^[[({].*\.\.\./.test(below.join(" ")) && !this.variables.has(below.join("\n"));
  }

  private isOwn(name: string): boolean {
    if (this.variables.has(name) || safeName(name, readSignatures(undefined)) !== name) return false;
    if (this.announced.has(name)) return true;
    if (this.notation === "python") return !Object.hasOwn(BUILTINS, name) && !PYTHON_NAMES.test(name);
    return !(name in globalThis) && !NODE_NAMES.test(name);
  }

  private about(name: string): void {
    if (!this.subjects.has(this.example)) this.subjects.set(this.example, name);
  }

  private classOf(guess: Guess): ClassOutline | undefined {
    for (const option of alternatives(guess)) {
      if (option.kind !== "named" || !this.outline.classes.has(option.name)) continue;
      this.about(option.name);
      return this.outline.classes.get(option.name);
    }
    return undefined;
  }

  private guess(term: Term): Guess {
    const all = (terms: Term[]): Guess[] => terms.map((inner) => this.guess(inner));
    switch (term.kind) {
      case "literal":
        return named(term.type);
      case "name":
        return this.name(term.name);
      case "array":
      case "tuple":
      case "set":
        return { kind: term.kind, items: all(term.parts) };
      case "map": {
        const every = (rest: number): Guess[] => all(term.parts.filter((_, index) => index % 2 === rest));
        return { kind: "map", keys: every(0), items: every(1) };
      }
      case "object":
        return { kind: "object", fields: new Map(all(term.parts).map((guess, at) => [term.keys[at] ?? "", guess])) };
      case "call":
        return this.call(term);
      case "member":
        return this.member(term.owner, term.name);
      case "index":
        return this.item(this.guess(term.owner), this.guess(term.key));
      case "await": {
        const [value = slot()] = all(term.parts);
        const called = this.called.get(term.parts[0] as Term);
        if (called) called.isAsync = true;
        return value;
      }
      case "function":
        all(term.parts);
        return named(
          `(${Array.from({ length: term.arity }, (_, at) => `value${at + 1}: unknown`).join(", ")}) => unknown`,
        );
      case "other":
        all(term.parts);
        return slot();
    }
  }

  private name(name: string): Guess {
    const variable = this.variables.get(name);
    if (variable || this.locals.has(name) || !this.isOwn(name)) return variable ?? slot();
    if (/^[A-Z][A-Z\d_]+$/.test(name) && !this.outline.classes.has(name)) {
      this.about(name);
      return entry(this.outline.constants, name, slot);
    }
    if (/^\p{Lu}/u.test(name)) classIn(this.outline, name);
    else if (this.announced.has(name)) entry(this.outline.functions, name, routine);
    else if (!this.outline.functions.has(name)) this.unset.set(this.example, name);
    return slot();
  }

  private member(term: Term, name: string): Slot {
    const owner = this.guess(term);
    const followsMethod = term.kind === "call" && term.callee.kind === "member" && this.called.has(term);
    const own = this.classOf(owner) ?? (followsMethod ? this.impliedClass(owner, name) : undefined);
    if (own) return entry(own.fields, name, slot);
    const field = slot();
    if (owner.kind === "slot" && !/^(length|size)$/.test(name)) {
      const [known] = alternatives(owner);
      if (!known) owner.seen.push({ kind: "object", fields: new Map([[name, field]]) });
      else if (known.kind === "object" && !known.fields.has(name)) known.fields.set(name, field);
    }
    return field;
  }

  /** Indexing a result is all that some examples show of it. */
  private item(owner: Guess, key: Guess): Slot {
    const item = slot();
    if (owner.kind !== "slot") return item;
    const own = this.notation === "python" ? this.classOf(owner) : undefined;
    if (own) {
      const getter = entry(own.methods, "get", routine);
      getter.calls.push([{ guess: key, variable: "key" }]);
      return getter.returns;
    }
    const known = alternatives(owner).map(({ kind }) => kind);
    const isPosition = alternatives(key).some((guess) => guess.kind === "named" && guess.name === "number");
    if (known.some((kind) => /named|tuple|object/.test(kind))) return item;
    if (isPosition && !known.includes("map")) owner.seen.push({ kind: "array", items: [item] });
    else owner.seen.push({ kind: this.notation === "python" ? "map" : "record", keys: [key], items: [item] });
    return item;
  }

  private call(term: Call): Guess {
    const { callee, parts, keywords } = term;
    const called = this.routineOf(term);
    const guesses = parts.map((part) => this.guess(part));
    if (!called) return callee.kind === "name" ? this.builtIn(callee.name, guesses[0]) : slot();
    this.called.set(term, called);
    const positional = parts.length - keywords.length;
    called.calls.push(
      parts.map((part, at) => ({
        guess: guesses[at] as Guess,
        variable: part.kind === "name" ? part.name : undefined,
        keyword: keywords[at - positional],
      })),
    );
    return called.returns;
  }

  private routineOf({ callee, isNew }: Call): Routine | undefined {
    if (callee.kind === "name") {
      const { name } = callee;
      if (!this.isOwn(name)) return undefined;
      this.about(name);
      if (!isNew) return entry(this.outline.functions, name, routine);
      const { create } = classIn(this.outline, name);
      create.returns.seen = [named(name)];
      return create;
    }
    if (callee.kind !== "member") return void this.guess(callee);
    const { owner, name } = callee;
    if (owner.kind === "name" && /^\p{Lu}.*\p{Ll}/u.test(owner.name) && this.isOwn(owner.name)) {
      this.about(owner.name);
      return entry(classIn(this.outline, owner.name).statics, name, routine);
    }
    const receiver = this.guess(owner);
    if (owner.kind === "name" ? !this.variables.has(owner.name) : owner.kind === "call" && !this.called.has(owner))
      return undefined;
    const own = this.classOf(receiver) ?? this.impliedClass(receiver, name);
    return own && entry(own.methods, name, routine);
  }

  /** A result of which nothing is known, and that has a method of its own, is taken for the latest class. */
  private impliedClass(receiver: Guess, method: string): ClassOutline | undefined {
    const classes = [...this.outline.classes];
    const isCommon = [String, Array, Map, Set, Promise].some(({ prototype }) => method in prototype);
    const owner = classes.findLast(([, { methods }]) => methods.has(method)) ?? (isCommon ? undefined : classes.at(-1));
    if (!owner || receiver.kind !== "slot" || alternatives(receiver).length > 0) return undefined;
    if (/^(append|extend|items|upper|lower|strip|count|index)$/.test(method) && !owner[1].methods.has(method))
      return undefined;
    receiver.seen.push(named(owner[0]));
    return this.classOf(receiver);
  }

  private builtIn(name: string, argument: Guess | undefined): Guess {
    const own = argument && this.classOf(argument);
    if (own && /^(print|str|repr|String)$/.test(name))
      entry(own.methods, "toString", routine).returns.seen.push(named("string"));
    if (own && name === "len") entry(own.fields, "size", slot).seen.push(named("number"));
    if (name === "next" && argument?.kind === "slot" && !own) {
      const item = slot();
      argument.seen.push({ kind: "iterator", items: [item] });
      return item;
    }
    if (/^(frozen)?set$/.test(name)) return { kind: "set", items: [] };
    if (/^(list|tuple|sorted|range)$/.test(name)) return { kind: "array", items: [] };
    if (/^(len|int|float)$/.test(name)) return named("number");
    return /^(Date|RegExp|Error)$/.test(name) ? named(name) : slot();
  }
}

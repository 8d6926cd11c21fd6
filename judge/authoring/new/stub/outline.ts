import { slot, type Guess, type Slot } from "./guess.ts";

export interface Argument {
  guess: Guess;
  /** The variable that is passed, which suggests a name. */
  variable?: string;
  keyword?: string;
}

/** A function, a method or a constructor, as the examples use it. */
export interface Routine {
  calls: Argument[][];
  returns: Slot;
  isAsync?: true;
  prints?: true;
  /** It is called for its effect. */
  showsNothing?: true;
}

export interface ClassOutline {
  create: Routine;
  methods: Map<string, Routine>;
  statics: Map<string, Routine>;
  fields: Map<string, Slot>;
}

/** What the examples ask of the reference. */
export interface Outline {
  functions: Map<string, Routine>;
  classes: Map<string, ClassOutline>;
  constants: Map<string, Slot>;
}

export const routine = (): Routine => ({ calls: [], returns: slot() });

export function entry<Value>(map: Map<string, Value>, key: string, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Value;
}

export function classIn({ classes }: Outline, name: string): ClassOutline {
  return entry(classes, name, () => ({ create: routine(), methods: new Map(), statics: new Map(), fields: new Map() }));
}

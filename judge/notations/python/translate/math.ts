import { BOOLEAN } from "../../../source/types/types.ts";
import { plain, type Builtin } from "./builtins.ts";
import { FLOAT, INT } from "./shapes.ts";
import { LEVEL, at, both, helper, once, term, tight, type Term } from "./term.ts";

export const MATH_CONSTANTS: Record<string, Term> = {
  pi: both("Math.PI", FLOAT),
  e: both("Math.E", FLOAT),
  inf: both("Infinity", FLOAT),
  nan: both("NaN", FLOAT),
};

function onNumber(name: string, type = FLOAT): [string, Builtin] {
  return [
    name,
    plain("x", (value) => term(`Math.${name}(${helper("unary", '"+"', value)})`, `Math.${name}(${value.ts})`, type)),
  ];
}

export const MATH_FUNCTIONS: Record<string, Builtin> = {
  ...Object.fromEntries(["floor", "ceil", "trunc"].map((name) => onNumber(name, INT))),
  ...Object.fromEntries("sqrt exp log log2 log10 sin cos tan asin acos atan".split(" ").map((name) => onNumber(name))),
  isclose: plain("a b rel_tol= abs_tol=", (first, second = first, relative, absolute) => {
    const close = (a: string, b: string, side: "js" | "ts"): string => {
      const margin = `${relative ? `(${relative[side]})` : "1e-9"} * Math.max(Math.abs(${a}), Math.abs(${b}))`;
      return `${a} === ${b} || Math.abs(${a} - ${b}) < Infinity && Math.abs(${a} - ${b}) <= Math.max(${margin}, ${absolute?.[side] ?? 0})`;
    };
    const numbers = [first, second].map((value) => helper("unary", '"+"', value)).join(", ");
    const shown = once(first, (a) => once(second, (b) => at(LEVEL.or, close(tight(a), tight(b), "ts"))));
    return term(`(($a, $b) => ${close("$a", "$b", "js")})(${numbers})`, shown, BOOLEAN);
  }),
};

import { safeName } from "../../../notations/python/translate/context.ts";
import { readSignatures } from "../../../source/types/signatures.ts";
import { typeOf, type Guess } from "./guess.ts";
import type { Argument, Routine } from "./outline.ts";

const BY_TYPE: [RegExp, string][] = [
  [/^string$/, "text"],
  [/^(number|bigint)$/, "n"],
  [/^boolean$/, "flag"],
  [/^\(/, "callback"],
  [/^(Set|Array)<|\[\]$/, "items"],
  [/^(Map|Record)</, "table"],
];

/** The parameters of a routine, as TypeScript. `prose` may spell them out, as in `name(a, b=1)`. */
export function parametersOf(name: string, { calls }: Routine, prose: string): string {
  const positional = calls.map((call) => call.filter(({ keyword }) => !keyword));
  const places: Argument[][] = [];
  for (const call of positional) call.forEach((argument, at) => (places[at] ??= []).push(argument));
  const names: (string | undefined)[] = spelledOut(name, prose).find((list) => list.length >= places.length) ?? [];
  while (places.length < names.length) places.push([]);

  const guessesAt = (at: number): Guess[] => (places[at] ?? []).map(({ guess }) => guess);
  // The calls with the most keywords show their order best.
  const keywords = calls.map((call) => call.filter(({ keyword }) => keyword)).toSorted((a, b) => b.length - a.length);
  for (const argument of keywords.flat()) {
    let at = names.indexOf(argument.keyword);
    if (at < 0) {
      const uses = (index: number): boolean =>
        calls[index]?.some(({ keyword }) => keyword === argument.keyword) === true;
      at = Math.max(...positional.map((call, index) => (uses(index) ? call.length : 0)));
      const isOther = (type: string): boolean => type !== "unknown" && !type.includes(typeOf([argument.guess]));
      while (names[at] || isOther(typeOf(guessesAt(at)))) at++;
      names[at] = argument.keyword;
    }
    (places[at] ??= []).push(argument);
  }

  const types = places.map((_, at) => typeOf(guessesAt(at)));
  const fromType = (type: string): string =>
    BY_TYPE.find(([pattern]) => pattern.test(type))?.[1] ?? (/^\p{Lu}\w*$/u.test(type) ? type.toLowerCase() : "value");
  const wished = places.map(
    (place, at) => names[at] ?? place.find(({ variable }) => variable)?.variable ?? fromType(types[at] ?? ""),
  );
  const taken = new Set(names);
  let optional = false;
  const parameters = wished.map((wish, at) => {
    let own = wish;
    if (!names[at]) {
      const isShared = wished.filter((other) => other === wish).length > 1;
      for (let count = 1; taken.has(own) || (isShared && own === wish); count++) own = `${wish}${count}`;
      taken.add(own);
    }
    optional ||= (places[at]?.length ?? 0) < calls.length;
    return `${isReserved(own) ? `${own}_` : own}${optional ? "?" : ""}: ${types[at]}`;
  });
  return parameters.join(", ");
}

const isReserved = (name: string): boolean =>
  safeName(name, readSignatures(undefined)) !== name ||
  /^(class|if|in|for|while|with|return|import|try|yield)$/.test(name);

function spelledOut(name: string, prose: string): string[][] {
  const mentions = prose.matchAll(new RegExp(String.raw`(?<![\w.])${name.replaceAll("$", "\\$")}\(([^()\n]+)\)`, "g"));
  return Array.from(mentions, ([, list = ""]) =>
    list
      .replace(/<[^<>]*>|\[[^[\]]*\]/g, "")
      .split(",")
      .map((part) => part.replace(/\??\s*[:=].*/, "").trim())
      .filter((part) => part !== "self"),
  ).filter(
    (list) =>
      new Set(list).size === list.length &&
      list.every((part) => /^(?!True$|False$|None$|true$|false$|null$)[\p{L}_][\p{L}\w]*$/u.test(part)),
  );
}

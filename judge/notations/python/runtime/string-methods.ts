import type { Helpers } from "./builtins.ts";
import type { Containers } from "./containers.ts";
import { pad } from "./format.ts";
import { describe, integer, isNone, itemsOf, len, raise } from "./values.ts";

function text(value: unknown): string {
  return typeof value === "string" ? value : raise("TypeError", `expected a string, not ${describe(value)}`);
}

function strip(whole: string, characters: unknown, sides: { start?: true; end?: true }): string {
  const all = [...whole];
  const stays = (one: string): boolean => (isNone(characters) ? /\S/.test(one) : !text(characters).includes(one));
  if (!all.some(stays)) return "";
  return all.slice(sides.start && all.findIndex(stays), sides.end && all.findLastIndex(stays) + 1).join("");
}

const around = (whole: string, part: unknown): string[] => (part === "" ? ["", ...whole, ""] : whole.split(text(part)));

function find(whole: string, part: unknown): number {
  const index = whole.indexOf(text(part));
  return index < 0 ? -1 : len(whole.slice(0, index));
}

function capitalize(whole: string): string {
  return whole.toLowerCase().replace(/^./su, (first) => first.toUpperCase());
}

export function stringMethods({ list }: Containers): Helpers {
  return {
    capitalize,
    find,
    upper: (whole: string) => whole.toUpperCase(),
    lower: (whole: string) => whole.toLowerCase(),
    title: (whole: string) => whole.replace(/\p{Cased}+/gu, capitalize),
    strip: (whole: string, characters: unknown) => strip(whole, characters, { start: true, end: true }),
    lstrip: (whole: string, characters: unknown) => strip(whole, characters, { start: true }),
    rstrip: (whole: string, characters: unknown) => strip(whole, characters, { end: true }),
    split(whole: string, separator: unknown) {
      if (separator === "") raise("ValueError", "empty separator");
      return list(isNone(separator) ? (whole.match(/\S+/g) ?? []) : whole.split(text(separator)));
    },
    splitlines: (whole: string) => list(whole === "" ? [] : whole.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/)),
    join: (separator: string, items: unknown) => itemsOf(items).map(text).join(separator),
    replace: (whole: string, old: unknown, fresh: unknown) => around(whole, old).join(text(fresh)),
    count: (whole: string, part: unknown) => around(whole, part).length - 1,
    index: (whole: string, part: unknown) =>
      whole.includes(text(part)) ? find(whole, part) : raise("ValueError", "substring not found"),
    startswith: (whole: string, start: unknown) => [start].flat().some((part) => whole.startsWith(text(part))),
    endswith: (whole: string, end: unknown) => [end].flat().some((part) => whole.endsWith(text(part))),
    isdigit: (whole: string) => /^\p{Nd}+$/u.test(whole),
    isalpha: (whole: string) => /^\p{L}+$/u.test(whole),
    isalnum: (whole: string) => /^[\p{L}\p{N}]+$/u.test(whole),
    isspace: (whole: string) => /^\s+$/.test(whole),
    isupper: (whole: string) => /\p{Lu}/u.test(whole) && !/\p{Ll}/u.test(whole),
    islower: (whole: string) => /\p{Ll}/u.test(whole) && !/\p{Lu}/u.test(whole),
    ljust: (whole: string, width: unknown, fill: unknown = " ") => pad(whole, integer(width), text(fill), "<"),
    rjust: (whole: string, width: unknown, fill: unknown = " ") => pad(whole, integer(width), text(fill), ">"),
    zfill: (whole: string, width: unknown) =>
      whole.replace(/^[-+]?/, (sign) => sign + "0".repeat(Math.max(0, integer(width) - len(whole)))),
  };
}

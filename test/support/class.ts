// Model-written submissions of counterfeit-coin, in any number. It imports no test runner, so a benchmark can use it.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PAN = "string[] | Set<string>";
const PLAN = "plan: Map<string, string>";

const HEADS = {
  omgekeerd: "(patroon: string): string",
  weegschaal: `(links: ${PAN}, rechts: ${PAN}, vervalst: string, zwaarder = false): number`,
  labels: "(bestand: string): Map<string, string>",
  weegplan: `(${PLAN}): (${PAN})[][]`,
  weegpatroon: `(${PLAN}, vervalst: string, zwaarder = false): string`,
  vervalsing: `(${PLAN}, patroon: string): [string, boolean]`,
};
type Part = keyof typeof HEADS;

const READ = 'readFileSync(bestand, "utf8")';
const FLIP = '[...patroon].map((digit) => "021"[Number(digit)]).join("")';
const pans = (wrap: (list: string) => string) => [
  `const pan = (at: number, digit: string) => ${wrap("[...plan].filter(([key]) => key[at] === digit).map(([, label]) => label)")};
  return [...[...plan.keys()][0]].map((_, at) => [pan(at, "1"), pan(at, "2")]);`,
  `const sides: string[][][] = [];
  for (const [key, label] of plan) {
    for (let at = 0; at < key.length; at++) (sides[at] ??= [[], [], []])[Number(key[at])].push(label);
  }
  return sides.map((side) => [${wrap("side[1]")}, ${wrap("side[2]")}]);`,
  `const keys = Array.from(plan.keys());
  const side = (at: number, digit: string) => keys.flatMap((key) => (key.charAt(at) === digit ? [plan.get(key)!] : []));
  return Array.from({ length: keys[0].length }, (_, at) => ["1", "2"].map((digit) => ${wrap("side(at, digit)")}));`,
];
const lookUps = (heavy: boolean) => [
  `return plan.has(patroon) ? [plan.get(patroon)!, ${heavy}] : [plan.get(omgekeerd(patroon))!, ${!heavy}];`,
  `const direct = plan.get(patroon);
  if (direct !== undefined) return [direct, ${heavy}];
  return [plan.get(${FLIP})!, ${!heavy}];`,
  `for (const [key, label] of plan) if (key === patroon) return [label, ${heavy}];
  return [plan.get(omgekeerd(patroon))!, ${!heavy}];`,
];

/** Some call another function and some do not, so one bug fails more tabs for one student than for the next. */
const RIGHT: Record<Part, string[]> = {
  omgekeerd: [
    'return patroon.replace(/[12]/g, (digit) => (digit === "1" ? "2" : "1"));',
    `return ${FLIP};`,
    'let result = "";\n  for (const digit of patroon) result += (3 - Number(digit)) % 3;\n  return result;',
  ],
  weegschaal: [
    "if ([...links].includes(vervalst)) return zwaarder ? 1 : 2;\n  return [...rechts].includes(vervalst) ? (zwaarder ? 2 : 1) : 0;",
    "const side = [links, rechts].findIndex((pan) => new Set(pan).has(vervalst));\n  return side < 0 ? 0 : zwaarder ? side + 1 : 2 - side;",
  ],
  labels: [
    `return new Map(${READ}.trimEnd().split("\\n").map((line) => [line.split(",")[1], line.split(",")[0]]));`,
    `const plan = new Map<string, string>();
  for (const [label, key] of ${READ}.split("\\n").filter(Boolean).map((line) => line.split(","))) plan.set(key, label);
  return plan;`,
  ],
  weegplan: pans((list) => `new Set(${list})`),
  weegpatroon: [
    'return weegplan(plan).map(([links, rechts]) => weegschaal(links, rechts, vervalst, zwaarder)).join("");',
    `const [patroon] = [...plan].find(([, label]) => label === vervalst)!;\n  return zwaarder ? patroon : ${FLIP};`,
  ],
  vervalsing: lookUps(true),
};

/** One bug for each of five functions, each written in three ways. */
const BUGS = {
  omgekeerd: [
    'return patroon.replaceAll("1", "2").replaceAll("2", "1");',
    'return [...patroon].map((digit) => (digit === "0" ? "0" : "1")).join("");',
    'return patroon.split("2").join("1");',
  ],
  weegschaal: [
    "return [...links].includes(vervalst) ? 2 : [...rechts].includes(vervalst) ? 1 : 0;",
    "return [rechts, links].findIndex((pan) => new Set(pan).has(vervalst)) + 1;",
    "for (const coin of links) if (coin === vervalst) return 2;\n  for (const coin of rechts) if (coin === vervalst) return 1;\n  return 0;",
  ],
  labels: [
    `return new Map(${READ}.trimEnd().split("\\n").map((line) => line.split(",") as [string, string]));`,
    `const plan = new Map<string, string>();
  for (const [label, key] of ${READ}.split("\\n").filter(Boolean).map((line) => line.split(","))) plan.set(label, key);
  return plan;`,
    `return new Map(Array.from(${READ}.matchAll(/^(.*),(.*)$/gm), (match) => [match[1], match[2]]));`,
  ],
  weegplan: pans((list) => list),
  vervalsing: lookUps(false),
};
export const PLANTED_BUGS = Object.keys(BUGS) as (keyof typeof BUGS)[];

/** In the last function, which no other one calls. */
const LOOPS = [
  "while (true) plan.has(patroon);",
  'for (let at = 0; at >= 0; ) at = patroon.length;\n  return ["", true];',
];

export interface Member {
  name: string;
  file: string;
  source: string;
  /** The function that has a planted bug, or `loop`. Absent for a correct submission. */
  flaw?: keyof typeof BUGS | "loop";
}

export interface ClassOptions {
  /** How many have a planted bug; the five bugs take turns. */
  bugged?: number;
  /** How many have an endless loop. */
  looping?: number;
  /** Goes into every source, so that two classes share no submission. */
  salt?: string;
}

/** Distinct TypeScript submissions, the flawed ones spread evenly among the correct ones. */
export function generateClass(size: number, { bugged = 0, looping = 0, salt = "" }: ClassOptions = {}): Member[] {
  const flawed = bugged + looping;
  if (flawed > size) throw new Error("more flaws than students");
  const turnAt = new Map(Array.from({ length: flawed }, (_, turn) => [Math.floor((turn * size) / flawed), turn]));
  return Array.from({ length: size }, (_, index) => {
    const turn = turnAt.get(index);
    const flaw = turn === undefined ? undefined : turn < bugged ? PLANTED_BUGS[turn % PLANTED_BUGS.length] : "loop";
    const round = turn === undefined ? index : Math.floor(turn / PLANTED_BUGS.length);
    const functions = (Object.keys(HEADS) as Part[]).map((part, position) => {
      const looped = flaw === "loop" && part === "vervalsing";
      const bodies = looped ? LOOPS : flaw === part ? BUGS[flaw] : RIGHT[part];
      const body = bodies[((looped ? index : round) + position) % bodies.length];
      return `${index % 2 ? "export " : ""}function ${part}${HEADS[part]} {\n  ${body}\n}\n`;
    });
    const name = `Student ${String(index + 1).padStart(String(size).length, "0")}`;
    const source = ['import { readFileSync } from "node:fs";\n', `const author = "${name}${salt}";\n`, ...functions];
    return { name, file: `${name}.ts`, source: source.join("\n"), flaw };
  });
}

/** Writes a class as a folder with one file for each student. */
export function writeClass(folder: string, size: number, options?: ClassOptions): Member[] {
  const members = generateClass(size, options);
  mkdirSync(folder, { recursive: true });
  for (const { file, source } of members) writeFileSync(join(folder, file), source);
  return members;
}

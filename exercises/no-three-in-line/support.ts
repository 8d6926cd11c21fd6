import { bool, collection, fc, int, list, oneOf, shuffled, tuple } from "assay-judge/reference";
import { type Punt, zijn_collineair } from "./solution.ts";

const points = (n: number): fc.Arbitrary<Punt> => tuple(int(0, n - 1), int(0, n - 1));
const same = (p1: Punt, p2: Punt): boolean => p1[0] === p2[0] && p1[1] === p2[1];
const into = (n: number, [x, y]: Punt): Punt => [x % n, y % n];

/** Small numbers come often, so that many lines are horizontal, vertical or diagonal. */
const strides = oneOf(int(-1, 1), int(-4, 4), int(-12, 12));

/** Three points on a line, of which the last is moved a little half of the time. Some of them may be equal. */
const nearLines: fc.Arbitrary<Punt[]> = fc
  .noBias(
    tuple(
      points(6),
      tuple(strides, strides).filter(([dx, dy]) => dx !== 0 || dy !== 0),
      int(1, 4),
      int(0, 7),
      oneOf(tuple(0, 0), tuple(int(-2, 2), int(-2, 2))),
    ),
  )
  .map(([[left, top], [dx, dy], second, third, [offX, offY]]) => {
    const xs = [0, second * dx, third * dx + offX];
    const ys = [0, second * dy, third * dy + offY];
    return xs.map((x, index) => [left + x - Math.min(...xs), top + ys[index]! - Math.min(...ys)]);
  });

/** Three points that are collinear about half of the time, which uniform points almost never are. */
export function triples(): fc.Arbitrary<Punt[]> {
  return shuffled(oneOf(list(points(4), 3, 3), nearLines, nearLines));
}

/** The size of a grid and two of its points: anywhere, near each other, or equal. */
export function pairsInGrid(): fc.Arbitrary<[number, Punt, Punt]> {
  const steps = oneOf(points(3), points(7), points(24));
  return tuple(fc.noBias(int(1, 24)), points(24), steps, oneOf(1, -1), oneOf(1, -1)).map(
    ([n, [x, y], [dx, dy], signX, signY]) => [
      n,
      into(n, [x, y]),
      into(n, [x + 24 * n + signX * dx, y + 24 * n + signY * dy]),
    ],
  );
}

/** Lists the points at these places once more. */
function withRepeats(all: Punt[], repeats: number[]): Punt[] {
  return all.length === 0 ? all : [...all, ...repeats.map((index): Punt => [...all[index % all.length]!])];
}

/** Points among which one line of three, or none, is hidden. */
export function constellations(): fc.Arbitrary<Punt[] | Set<Punt>> {
  const lists = tuple(nearLines, list(points(16), 0, 12), list(int(0, 14), 0, 2)).map(([line, others, repeats]) => {
    const all = [...line];
    for (const point of others) {
      const makesLine = all.some((p1) => all.some((p2) => !same(p1, p2) && zijn_collineair(p1, p2, point)));
      if (!makesLine) all.push(point);
    }
    return withRepeats(all, repeats);
  });
  return collection(shuffled(lists));
}

const PRIME = 29;
/** No three points of a parabola modulo a prime are collinear. */
const PARABOLA = Array.from({ length: PRIME }, (_, x): Punt => [x, (x * x) % PRIME]);

/** Up to 30 points in a grid of 29, of which only the last may complete a line. */
export function crowds(): fc.Arbitrary<Punt[] | Set<Punt>> {
  const lists = fc.noBias(tuple(int(2, PRIME), shuffled(PARABOLA), list(points(PRIME), 0, 1)));
  return collection(lists.map(([count, all, last]) => [...all.slice(0, count), ...last]));
}

/** The size of a grid and some of its points. */
export function pointsInGrid(): fc.Arbitrary<[number, Punt[] | Set<Punt>]> {
  const lists = tuple(list(points(14), 0, 7), list(int(0, 6), 0, 2)).map(([all, repeats]) => withRepeats(all, repeats));
  return tuple(fc.noBias(int(1, 14)), shuffled(lists), bool()).map(([n, all, asSet]) => {
    const inside = all.map((point) => into(n, point));
    return [n, asSet ? new Set(new Map(inside.map((point) => [String(point), point])).values()) : inside];
  });
}

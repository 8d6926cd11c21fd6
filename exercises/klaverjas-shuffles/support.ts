import { bool, type fc, int, list, oneOf, tuple } from "assay-judge/reference";

export { winningFraction as exactFraction } from "./solution.ts";

type Card = number | string;

/** What is printed on a card. Numbering the cards from 1 is the easiest to read, so shrinking tries that first. */
const faces = oneOf(
  (_: number, index: number): Card => index + 1,
  (value: number): Card => value,
  (value: number): Card => value % 8,
  (value: number): Card => `${"789TJQKA".charAt(value % 8)}${"cdhs".charAt((value >> 3) % 4)}`,
);

/** An even number of cards, up to 64, among which some may be equal. */
export function decks(): fc.Arbitrary<Card[]> {
  const halves = oneOf(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 16, 16, 16, 17, 26, 27, 32);
  return tuple(faces, halves, int(0, 99), int(0, 99)).map(([face, half, first, stride]) =>
    Array.from({ length: 2 * half }, (_, index) => face((first + index * stride) % 100, index)),
  );
}

/** Each of the 128 ways to give a player eight cards: every card after the first may start a new round. */
export function deals(): fc.Arbitrary<number[]> {
  return list(bool(), 7, 7).map((breaks) => {
    const packets = [1];
    for (const startsRound of breaks) packets.push(startsRound ? 1 : packets.pop()! + 1);
    return packets;
  });
}

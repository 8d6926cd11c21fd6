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
  const pairs = list(tuple(int(0, 99), int(0, 99)), 1, 32);
  return tuple(faces, pairs).map(([face, values]) => values.flat().map(face));
}

/** Each of the 128 ways to give a player eight cards: every card after the first may start a new round. */
export function deals(): fc.Arbitrary<number[]> {
  return list(bool(), 7, 7).map((breaks) => {
    const packets = [1];
    for (const startsRound of breaks) packets.push(startsRound ? 1 : packets.pop()! + 1);
    return packets;
  });
}

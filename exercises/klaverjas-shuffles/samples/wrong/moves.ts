// Cuts at 16 at most.
export function cut<T>(deck: T[]): T[] {
  const middle = Math.min(16, deck.length / 2);
  return deck.slice(middle).concat(deck.slice(0, middle));
}

// Drops a card with the number 0.
export function riffle<T>(deck: T[]): T[] {
  return deck.flatMap((card, i) => (i < deck.length / 2 ? [card, deck[i + deck.length / 2]] : [])).filter(Boolean);
}

// Looks at the number on a card, not at its position.
export function monge(deck: number[]): number[] {
  return [...deck.filter((card) => card % 2 === 0).reverse(), ...deck.filter((card) => card % 2 === 1)];
}

// Sorts each half in place of reversing it.
export function snake<T>(deck: T[]): T[] {
  return [deck.slice(0, deck.length / 2), deck.slice(deck.length / 2)].flatMap((half) => half.sort().reverse());
}

// Finds a card's position by its value, although two cards can be equal.
export function peel<T>(deck: T[]): T[] {
  const upwards = deck.slice(0, deck.length / 2).reverse();
  return upwards.flatMap((card) => [card, deck[deck.length - 1 - deck.indexOf(card)]]);
}

export type Shuffle = "riffle" | "monge" | "snake" | "peel";

export function cut<T>(deck: T[]): T[] {
  throw new Error("not implemented");
}

export function riffle<T>(deck: T[]): T[] {
  throw new Error("not implemented");
}

export function monge<T>(deck: T[]): T[] {
  throw new Error("not implemented");
}

export function snake<T>(deck: T[]): T[] {
  throw new Error("not implemented");
}

export function peel<T>(deck: T[]): T[] {
  throw new Error("not implemented");
}

export function acePositions(shuffles: Shuffle[]): number[] {
  throw new Error("not implemented");
}

export function teamPositions(packets: number[]): Set<number> {
  throw new Error("not implemented");
}

export function countSequences(max: number): number {
  throw new Error("not implemented");
}

export function countWinning(max: number, packets: number[]): number {
  throw new Error("not implemented");
}

export function winningFraction(max: number, packets: number[]): number {
  throw new Error("not implemented");
}

export function estimateFraction(max: number, packets: number[], samples: number): number {
  throw new Error("not implemented");
}

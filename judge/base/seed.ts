/** A 32-bit seed for one part of a grading (FNV-1a), so that parts do not share random numbers. */
export function deriveSeed(seed: number, label: string): number {
  let hash = 0x811c9dc5 ^ seed;
  for (let index = 0; index < label.length; index++) hash = Math.imul(hash ^ label.charCodeAt(index), 0x01000193);
  return hash | 0;
}

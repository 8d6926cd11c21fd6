export function postage(grams: number, isExpress?: boolean): number {
  throw new Error("not implemented");
}

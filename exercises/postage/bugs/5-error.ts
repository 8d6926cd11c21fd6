// Which kind of error does the statement promise?
export function postage(grams: number, isExpress = false): number {
  if (grams <= 0 || grams > 2000) throw new Error("no such letter");
  const cents = grams <= 100 ? 150 : 150 + 40 * Math.ceil((grams - 100) / 100);
  return isExpress ? 2 * cents : cents;
}

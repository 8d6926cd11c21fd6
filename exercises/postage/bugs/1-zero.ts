// What is the lightest letter that is refused?
export function postage(grams: number, isExpress = false): number {
  if (grams < 0 || grams > 2000) throw new RangeError("no such letter");
  const cents = grams <= 100 ? 150 : 150 + 40 * Math.ceil((grams - 100) / 100);
  return isExpress ? 2 * cents : cents;
}

// Students' tests must pass on this one too, so they cannot count on the text of the error.
function postage(grams, isExpress) {
  if (!(grams > 0 && grams <= 2000)) throw new RangeError(`cannot send ${grams} grams`);
  let cents = 150;
  for (let paid = 100; paid < grams; paid += 100) cents += 40;
  return cents * (isExpress ? 2 : 1);
}

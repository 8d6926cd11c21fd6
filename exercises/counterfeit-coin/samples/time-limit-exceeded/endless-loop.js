// Never gets past a zero.
export function omgekeerd(patroon) {
  const digits = [...patroon];
  let i = 0;
  while (i < digits.length) {
    if (digits[i] === "0") continue;
    digits[i] = 3 - digits[i];
    i++;
  }
  return digits.join("");
}

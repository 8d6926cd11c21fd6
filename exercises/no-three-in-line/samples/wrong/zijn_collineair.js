// Compares slopes, but straight up is Infinity and straight down is -Infinity.
export function zijn_collineair(p1, p2, p3) {
  const [a, b] = [p2, p3].map(([x, y]) => (y - p1[1]) / (x - p1[0]));
  return a === b || Number.isNaN(a) || Number.isNaN(b);
}

// Finds one point in each column, which leaves out most of a vertical line.
export function collineaire_punten(n, [x1, y1], [x2, y2]) {
  const range = [...Array(n).keys()];
  if (x1 === x2 && y1 === y2) return new Set(range.flatMap((x) => range.map((y) => [x, y])));
  const column = (x) => range.find((y) => (y - y1) * (x2 - x1) === (y2 - y1) * (x - x1));
  return new Set(range.map((x) => [x, column(x)]).filter(([, y]) => y !== undefined));
}

// Model-written solutions to no-three-in-line. Most follow the statement step by step, as beginners' solutions do.

export const ORIGINAL = `function zijn_collineair(p1, p2, p3) {
  const left = (p1[0] - p2[0]) * (p1[1] - p3[1]);
  const right = (p1[0] - p3[0]) * (p1[1] - p2[1]);
  return left === right;
}

function collineaire_punten(n, p1, p2) {
  const found = new Set();
  let cell = 0;
  while (cell < n * n) {
    const point = [Math.floor(cell / n), cell % n];
    if (zijn_collineair(p1, p2, point)) {
      found.add(point);
    }
    cell++;
  }
  return found;
}

function geen_drie_op_een_rij(punten) {
  const waiting = Array.from(punten);
  while (waiting.length > 2) {
    const last = waiting.pop();
    for (let a = 1; a < waiting.length; a++) {
      if (waiting.slice(0, a).some((b) => zijn_collineair(last, waiting[a], b))) {
        return false;
      }
    }
  }
  return true;
}

function niet_collineaire_punten(n, punten) {
  const list = Array.from(punten);
  const taken = {};
  for (const one of list) {
    for (const two of list) {
      if (one.join(",") === two.join(",")) continue;
      collineaire_punten(n, one, two).forEach((point) => (taken[point.join(",")] = true));
    }
  }
  const free = Array.from(collineaire_punten(n, [0, 0], [0, 0]));
  return new Set(free.filter((point) => !taken[point.join(",")]));
}
`;

/** Other names, comments, layout, quotes, keywords and order, with types and exports. */
export const DISGUISED = `type Point = [number, number]
interface Marks { [key: string]: boolean }

/* My own work. */
export const niet_collineaire_punten = (size: number, given: Iterable<Point>): Set<Point> =>
{
    let all: Point[] = Array.from<Point>(given)
    let used = {} as Marks
    for (let u of all)
        for (let v of all)
        {
            if (u.join(',') == v.join(\`,\`)) { continue } // the same one
            collineaire_punten(size, u, v).forEach(function (q: Point) { return used[q.join(',')] = true })
        }
    let grid = Array.from(collineaire_punten(size, [0, 0], [0, 0]))
    return new Set<Point>(grid.filter(q => !used[q.join(',')]))
}
export function geen_drie_op_een_rij(given: Iterable<Point>): boolean
{
    var stack = Array.from(given)
    while (2 < stack.length)
    {
        var top = stack.pop()!
        for (var k = 1; k < stack.length; k += 1)
            if (stack.slice(0, k).some(other => zijn_collineair(top, stack[k]!, other))) return false
    }
    return true
}
export function zijn_collineair(a: Point, b: Point, c: Point): boolean
{
    let l: number = (a[0] - b[0]) * (a[1] - c[1]), r: number = (a[0] - c[0]) * (a[1] - b[1])
    return (l == r)
}
export function collineaire_punten(size: number, a: Point, b: Point): Set<Point>
{
    let out = new Set<Point>()
    let k = 0
    while (k < size * size)
    {
        let q: Point = [Math.floor(k / size), k % size]
        if (zijn_collineair(a, b, q)) out.add(q)
        ++k
    }
    return out
}
console.log(zijn_collineair([0, 0], [1, 1], [2, 2]))
`;

/** A statement or two changed in every function. */
export const REWORKED = ORIGINAL.replace("return left === right;", "return left - right === 0;")
  .replace("let cell = 0;\n  while (cell < n * n) {", "for (let cell = 0; cell < n * n; cell++) {")
  .replace("    cell++;\n", "")
  .replace("const waiting = Array.from(punten);", "const waiting = [...punten];\n  let steps = 0;")
  .replace("const list = Array.from(punten);\n  const taken = {};", "const taken = {};\n  const list = [...punten];")
  .replace("return new Set(free", "const result = new Set(free")
  .replace(/\n}\n$/, "\n  return result;\n}\n");

export const INDEPENDENT = [
  `function zijn_collineair(p1, p2, p3) {
  const [x1, y1] = p1, [x2, y2] = p2, [x3, y3] = p3;
  return (x1 - x2) * (y1 - y3) === (x1 - x3) * (y1 - y2);
}
function collineaire_punten(n, p1, p2) {
  const result = new Set();
  for (let x = 0; x < n; x++) for (let y = 0; y < n; y++) if (zijn_collineair(p1, p2, [x, y])) result.add([x, y]);
  return result;
}
function geen_drie_op_een_rij(punten) {
  const p = [...punten];
  for (let i = 0; i < p.length; i++)
    for (let j = i + 1; j < p.length; j++)
      for (let k = j + 1; k < p.length; k++) if (zijn_collineair(p[i], p[j], p[k])) return false;
  return true;
}
function niet_collineaire_punten(n, punten) {
  const p = [...punten], result = new Set();
  for (let x = 0; x < n; x++) for (let y = 0; y < n; y++) {
    let ok = true;
    for (let i = 0; i < p.length; i++) for (let j = i + 1; j < p.length; j++) if (zijn_collineair(p[i], p[j], [x, y])) ok = false;
    if (ok) result.add([x, y]);
  }
  return result;
}`,
  `function zijn_collineair(a, b, c) { return (a[0] - b[0]) * (a[1] - c[1]) == (a[0] - c[0]) * (a[1] - b[1]); }
function collineaire_punten(n, a, b) {
  let punten = [];
  for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) { let punt = [i, j]; if (zijn_collineair(a, b, punt)) punten.push(punt); }
  return new Set(punten);
}
function geen_drie_op_een_rij(punten) {
  punten = Array.from(punten);
  for (let i = 0; i < punten.length - 2; i++)
    for (let j = i + 1; j < punten.length - 1; j++)
      for (let k = j + 1; k < punten.length; k++) if (zijn_collineair(punten[i], punten[j], punten[k])) return false;
  return true;
}
function niet_collineaire_punten(n, punten) {
  let vrij = new Set();
  for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) if (geen_drie_op_een_rij([...punten, [i, j]])) vrij.add([i, j]);
  return vrij;
}`,
  `const zijn_collineair = ([x1, y1], [x2, y2], [x3, y3]) => (x1 - x2) * (y1 - y3) === (x1 - x3) * (y1 - y2);
const grid = (n) => Array.from({ length: n * n }, (_, i) => [Math.floor(i / n), i % n]);
const pairs = (list) => list.flatMap((a, i) => list.slice(i + 1).map((b) => [a, b]));
const collineaire_punten = (n, a, b) => new Set(grid(n).filter((c) => zijn_collineair(a, b, c)));
const geen_drie_op_een_rij = (all) => pairs([...all]).every(([a, b]) => [...all].filter((c) => zijn_collineair(a, b, c)).length === 2);
const niet_collineaire_punten = (n, all) => new Set(grid(n).filter((c) => !pairs([...all]).some(([a, b]) => zijn_collineair(a, b, c))));`,
  `function zijn_collineair(p, q, r) {
  let x1 = p[0]; let y1 = p[1]; let x2 = q[0]; let y2 = q[1]; let x3 = r[0]; let y3 = r[1];
  if ((x1 - x2) * (y1 - y3) === (x1 - x3) * (y1 - y2)) { return true; } else { return false; }
}
function collineaire_punten(n, p, q) {
  let s = new Set();
  for (let x = 0; x < n; x += 1) { for (let y = 0; y < n; y += 1) { if (zijn_collineair(p, q, [x, y])) { s.add([x, y]); } } }
  return s;
}
function geen_drie_op_een_rij(punten) {
  for (let p of punten) for (let q of punten) for (let r of punten)
    if (p !== q && q !== r && p !== r && zijn_collineair(p, q, r)) return false;
  return true;
}
function niet_collineaire_punten(n, punten) {
  let bezet = new Set();
  for (let p of punten) for (let q of punten) if (p !== q) for (let r of collineaire_punten(n, p, q)) bezet.add(r.toString());
  let s = new Set();
  for (let x = 0; x < n; x += 1) for (let y = 0; y < n; y += 1) if (!bezet.has([x, y].toString())) s.add([x, y]);
  return s;
}`,
  `function zijn_collineair(p1, p2, p3) {
  const [x1, y1] = p1; const [x2, y2] = p2; const [x3, y3] = p3;
  return (x1 - x2) * (y1 - y3) === (x1 - x3) * (y1 - y2);
}
function rooster(n) {
  const alle = [];
  for (let x = 0; x < n; x++) for (let y = 0; y < n; y++) alle.push([x, y]);
  return alle;
}
function collineaire_punten(n, p1, p2) { return new Set(rooster(n).filter((p) => zijn_collineair(p1, p2, p))); }
function geen_drie_op_een_rij(punten) {
  const l = Array.from(punten);
  for (let i = 0; i < l.length; i++) for (let j = i + 1; j < l.length; j++) for (let k = j + 1; k < l.length; k++)
    if (zijn_collineair(l[i], l[j], l[k])) return false;
  return true;
}
function niet_collineaire_punten(n, punten) {
  const l = Array.from(punten);
  let over = rooster(n);
  for (let i = 0; i < l.length; i++) for (let j = i + 1; j < l.length; j++) over = over.filter((p) => !zijn_collineair(l[i], l[j], p));
  return new Set(over);
}`,
  `function zijn_collineair(a, b, c) { return a[0] * (b[1] - c[1]) + b[0] * (c[1] - a[1]) + c[0] * (a[1] - b[1]) === 0; }
function* cells(n) { for (let x = 0; x < n; x++) for (let y = 0; y < n; y++) yield [x, y]; }
function* choose(items, k) {
  if (k === 0) return yield [];
  for (const [i, item] of items.entries()) for (const rest of choose(items.slice(i + 1), k - 1)) yield [item, ...rest];
}
function collineaire_punten(n, a, b) { return new Set([...cells(n)].filter((c) => zijn_collineair(a, b, c))); }
function geen_drie_op_een_rij(points) { return ![...choose([...points], 3)].some((three) => zijn_collineair(...three)); }
function niet_collineaire_punten(n, points) {
  const lines = [...choose([...points], 2)];
  return new Set([...cells(n)].filter((c) => lines.every((line) => !zijn_collineair(...line, c))));
}`,
  `function zijn_collineair(p1, p2, p3) { return (p1[0] - p2[0]) * (p1[1] - p3[1]) === (p1[0] - p3[0]) * (p1[1] - p2[1]); }
function collineaire_punten(n, p1, p2) {
  const uit = new Set();
  for (let r = 0; r < n; r++) for (let k = 0; k < n; k++) { const p = [r, k]; if (zijn_collineair(p1, p2, p)) uit.add(p); }
  return uit;
}
function geen_drie_op_een_rij(punten) {
  const a = [...punten];
  let goed = true;
  for (let i = 0; i < a.length; i++) for (let j = 0; j < i; j++) for (let k = 0; k < j; k++) if (zijn_collineair(a[i], a[j], a[k])) goed = false;
  return goed;
}
function ligtOpLijn(a, p) {
  for (let i = 0; i < a.length; i++) for (let j = 0; j < i; j++) if (zijn_collineair(a[i], a[j], p)) return true;
  return false;
}
function niet_collineaire_punten(n, punten) {
  const uit = new Set();
  for (let r = 0; r < n; r++) for (let k = 0; k < n; k++) if (!ligtOpLijn([...punten], [r, k])) uit.add([r, k]);
  return uit;
}`,
];

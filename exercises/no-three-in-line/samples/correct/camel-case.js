function zijnCollineair(a, b, c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) === 0;
}

function zoek(n, voorwaarde) {
  const gevonden = new Set();
  for (let y = 0; y < n; y++) {
    for (let x = 0; x < n; x++) if (voorwaarde([x, y])) gevonden.add([x, y]);
  }
  return gevonden;
}

function paren(punten) {
  const lijst = Array.from(punten);
  return lijst.flatMap((a) => lijst.filter((b) => `${a}` < `${b}`).map((b) => [a, b]));
}

function collineairePunten(n, p1, p2) {
  return zoek(n, (punt) => zijnCollineair(p1, p2, punt));
}

function geenDrieOpEenRij(punten) {
  return !paren(punten).some(([a, b]) => [...punten].some((c) => `${b}` < `${c}` && zijnCollineair(a, b, c)));
}

function nietCollineairePunten(n, punten) {
  const rechten = paren(punten);
  return zoek(n, (punt) => !rechten.some(([a, b]) => zijnCollineair(a, b, punt)));
}

console.log(collineairePunten(10, [1, 2], [3, 3]), geenDrieOpEenRij([]), nietCollineairePunten(2, []));

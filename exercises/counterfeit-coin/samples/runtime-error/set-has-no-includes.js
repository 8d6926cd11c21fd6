export function weegschaal(links, rechts, vervalst, zwaarder = false) {
  if (links.includes(vervalst)) return zwaarder ? 1 : 2;
  return rechts.includes(vervalst) ? 1 + zwaarder : 0;
}

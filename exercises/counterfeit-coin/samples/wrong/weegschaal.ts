// Finds a label inside a longer one.
export function weegschaal(links: Iterable<string>, rechts: Iterable<string>, vervalst: string, zwaarder = false) {
  const holds = (pan: Iterable<string>) => [...pan].join().includes(vervalst);
  if (holds(zwaarder ? links : rechts)) return 1;
  return holds(zwaarder ? rechts : links) ? 2 : 0;
}

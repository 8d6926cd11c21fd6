import { groupBy } from "../../base/group-by.ts";
import type { Row } from "../gradebook/rows.ts";

/** A name gets its id where somebody else in the class has the same one. */
export function distinctNames(rows: Row[]): (row: Row) => string {
  const byName = groupBy(rows, ({ name }) => name);
  return ({ name, id }) => (byName.get(name)?.length === 1 || id === name ? name : `${name} (${id})`);
}

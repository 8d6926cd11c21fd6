import { localise, localiseAll, type Localised } from "../base/language.ts";
import { gradebookNote } from "../messages/gradebook.ts";
import type { Copy } from "./gradebook/copies.ts";
import type { Course } from "./gradebook/exercises.ts";
import type { Row } from "./gradebook/rows.ts";
import { SIMILARITY } from "./gradebook/store.ts";

export function copyLine({ file, copy, isSure }: Copy): Localised {
  return gradebookNote((say) => {
    const kept = isSure ? say.edited(file, copy) : say.mayBeEdited(file, copy);
    return file === SIMILARITY ? kept : `${kept}. ${say.useAdjustments}`;
  });
}

/** The cells without a grade, and those whose grade is in doubt. */
export function unsettledLines(rows: Row[], { exercises, isCourse }: Course): Localised[] {
  return rows.flatMap(({ name, cells }) =>
    cells.flatMap(({ earned, status, notes, isDoubtful }, column) => {
      if (earned !== undefined && !isDoubtful) return [];
      const place = isCourse ? `${name}, ${exercises[column]?.id}` : name;
      return gradebookNote((_, language) => `${place}: ${status}: ${localiseAll(notes, language).join(". ")}`);
    }),
  );
}

export function leftOutLine(what: Localised): Localised {
  return gradebookNote((say, language) => say.leftOut(localise(what, language)));
}

import { localise, localiseAll, type Localised } from "../base/language.ts";
import { CLASS_WORDS } from "../messages/class.ts";
import { gradebookNote } from "../messages/gradebook.ts";
import type { Copy } from "./gradebook/copies.ts";
import { unworked, type Course } from "./gradebook/exercises.ts";
import type { Row } from "./gradebook/rows.ts";
import { SIMILARITY } from "./gradebook/store.ts";
import { distinctNames } from "./similarity/names.ts";

export function copyLine({ file, copy, isSure }: Copy): Localised {
  return gradebookNote((say) => {
    const kept = isSure ? say.edited(file, copy) : say.mayBeEdited(file, copy);
    return file === SIMILARITY ? kept : `${kept}. ${say.useAdjustments}`;
  });
}

/** The cells without a grade, and those whose grade is in doubt. */
export function unsettledLines(rows: Row[], { exercises, isCourse }: Course): Localised[] {
  const nameOf = distinctNames(rows);
  return rows.flatMap((row) =>
    row.cells.flatMap(({ earned, status, notes, isDoubtful }, column) => {
      if (earned !== undefined && !isDoubtful) return [];
      const place = isCourse ? `${nameOf(row)}, ${exercises[column]?.id}` : nameOf(row);
      return gradebookNote(
        (_, language) =>
          `${place}: ${CLASS_WORDS[language].status[status]}: ${localiseAll(notes, language).join(". ")}`,
      );
    }),
  );
}

export function unworkedLines(rows: Row[], course: Course): Localised[] {
  const names = unworked(rows, course).map(({ id }) => id);
  return names.length > 0 ? [gradebookNote((say) => say.nobodyHasWork(names.join(", ")))] : [];
}

export function leftOutLine(what: Localised): Localised {
  return gradebookNote((say, language) => say.leftOut(localise(what, language)));
}

import type { Series } from "../../authoring/schedule.ts";
import { localise } from "../../base/language.ts";
import type { DatedAdjustment, Decided, Extension } from "../data/decisions.ts";
import type { Catalogue, Offer } from "./catalogue.ts";

/** What staff decided for one student on one exercise. */
export interface Decision {
  adjustment?: DatedAdjustment | undefined;
  /** In place of the series' deadline. */
  extension?: number | undefined;
  isForSeries?: boolean;
}

/** An exercise that joined its series later has no extension of its own, and gets that of the series. */
export function decisionOn(catalogue: Catalogue, { adjustments, extensions }: Decided, exercise: Offer): Decision {
  const isForSeries = (extension: Extension): boolean => wasGivenFor(exercise.series, extension, catalogue);
  const found = extensions.find((each) => each.exercise === exercise.id) ?? extensions.find(isForSeries);
  return {
    adjustment: adjustments.get(exercise.id),
    extension: found?.deadline ?? undefined,
    isForSeries: found !== undefined && found.deadline !== null && isForSeries(found),
  };
}

/** What to store for an extension, or without a deadline for taking one back. */
export function extensionsFor(
  { exercises }: Catalogue,
  exercise: Offer,
  deadline: number | undefined,
  isForSeries: boolean,
): Extension[] {
  const series = isForSeries ? exercise.series : undefined;
  return (series ? exercises.filter((each) => each.series === series) : [exercise]).map(({ id }) => ({
    exercise: id,
    deadline: deadline ?? null,
    seriesName: series ? nameOf(series) : null,
    seriesDeadline: series?.deadline ?? null,
  }));
}

/** A series has no id, and staff edit all of it. It is the same if two of its name, deadline and exercise are. */
function wasGivenFor(series: Series | undefined, extension: Extension, catalogue: Catalogue): boolean {
  if (!series || extension.seriesName === null) return false;
  const signs = [
    extension.seriesName === nameOf(series),
    extension.seriesDeadline === series.deadline,
    catalogue.byId(extension.exercise)?.series === series,
  ];
  return signs.filter(Boolean).length >= 2;
}

function nameOf({ name }: Series): string {
  return localise(name, "en");
}

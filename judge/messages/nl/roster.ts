import type { roster as english } from "../en/roster.ts";

export const roster: typeof english = {
  stranger: (work) => `Het werk van ${work} hoort bij niemand op de klaslijst, en staat niet in upload.csv.`,
  unsure: (work, people) =>
    `Het werk van ${work} kan van ${people} zijn, en staat niet in upload.csv. Hernoem het, of verbeter de klaslijst.`,
  nobodyMatches:
    "Geen enkel werk past bij de klaslijst. Het kan van een andere klas, anoniem of van groepen zijn, dus niemand krijgt een 0.",
  groups: "De namen in de download zijn niet die van de klaslijst. Het kan groepswerk zijn, dus niemand krijgt een 0.",
  mayOwn: (work) => `het werk van ${work} kan van deze student zijn`,
  mayOwnAny: "elk werk in de download kan van deze student zijn",
  notDownloaded: "volgens het werkblad is er ingediend, maar geen enkel werk in de download past bij deze student",
};

export const roster = {
  stranger: (work: string) => `The work of ${work} matches nobody on the roster, and is left out of upload.csv.`,
  unsure: (work: string, people: string) =>
    `The work of ${work} may be that of ${people}, and is left out of upload.csv. Rename it, or correct the roster.`,
  nobodyMatches:
    "None of the work matches the roster. It may be of another class, anonymous or of groups, so nobody gets a 0.",
  groups: "The names in the download are not those on the roster. It may be work of groups, so nobody gets a 0.",
  mayOwn: (work: string) => `the work of ${work} may be theirs`,
  mayOwnAny: "any of the work in the download may be theirs",
  notDownloaded: "the worksheet says that they handed in, but no work in the download matches them",
};

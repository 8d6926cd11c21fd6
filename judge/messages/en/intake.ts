export const intake = {
  tooLarge: "too large to grade",
  sameName: "two files have the same name",
  noCode: (files: string) => `no code for this exercise among ${files}`,
  onlyStub: "only the untouched stub",
  graded: (entries: string, rivals: string) => `graded ${entries}; ${rivals} also has code for this exercise`,
  anyOf: (files: string) => `the submission could start from any of ${files}`,
  andMore: (list: string, n: number) => `${list} and ${n} more`,
  notZip: "only zips are opened; unpack this archive in its place",
  badZip: (cause: string) => `this zip cannot be read: ${cause}`,
  tooManyZips: "there are too many zips in this submission",
  largeZip: (megabytes: number) => `it is larger than ${megabytes} MB`,
};

import type { intake as english } from "../en/intake.ts";

export const intake: typeof english = {
  tooLarge: "te groot om te beoordelen",
  sameName: "twee bestanden hebben dezelfde naam",
  noCode: (files) => `geen code voor deze oefening in ${files}`,
  onlyStub: "alleen de ongewijzigde startcode",
  graded: (entries, rivals) => `${entries} beoordeeld; ook ${rivals} bevat code voor deze oefening`,
  anyOf: (files) => `de inzending kan beginnen bij elk van ${files}`,
  andMore: (list, n) => `${list} en nog ${n}`,
  notZip: "alleen zips worden geopend; pak dit archief ter plaatse uit",
  badZip: (cause) => `deze zip kan niet gelezen worden: ${cause}`,
  tooManyZips: "deze inzending bevat te veel zips",
  largeZip: (megabytes) => `hij is groter dan ${megabytes} MB`,
};

import type { checks as english } from "../en/checks.ts";

export const checks: typeof english = {
  types: {
    explodes: "De compiler geeft het op bij dit type: het is te diep of te groot, of heeft geen einde.",
    rejected: "Deze code hoort te compileren, maar met jouw types lukt dat niet:",
    accepted: "Deze code hoort een typefout te zijn, maar jouw types laten ze toe.",
    otherError: "Deze code hoort een typefout te zijn, maar met jouw types faalt ze om een andere reden:",
    noType: "Met jouw types compileert dit niet:",
    isAny: "`any` schakelt de typecontrole uit, en is dus aan geen enkel ander type gelijk.",
    augments: "Je blokken met `declare global` en `declare module` tellen niet mee bij het nakijken van types.",
    readsAlike: "De twee types zien er hier hetzelfde uit, en verschillen dieper vanbinnen.",
  },
  rules: {
    titles: { forbid: (what) => `Geen ${what}`, require: (what) => `Gebruikt ${what}`, lint: () => "Stijl" },
    within: (names) => ` in ${names}`,
    nouns: {
      loops: "lussen",
      recursion: "recursie",
      any: "`any`",
      casts: "casts",
      directives: "`@ts-`-richtlijnen",
      var: "`var`",
      mutation: "mutatie",
      imports: "modules van Node",
    },
    reasons: {
      loops: "Dit is een lus.",
      recursion: "Deze aanroep kan naar zichzelf terugleiden.",
      implicitAny: "Dit heeft geen type, en is daardoor `any`.",
      casts: "Dit is een cast.",
      directives: "Dit commentaar legt de typecontrole het zwijgen op.",
      mutation: "Dit wijzigt een variabele of een object.",
    },
    forbidden: (what, where) =>
      `De oefening laat geen ${what} toe${where}${where && ", of in de code die daar gebruikt wordt"}.`,
    required: (what, where) => `De oefening vraagt ${what}${where}, en dat is niet gevonden.`,
    lint: (rule, text) => `Dit gaat in tegen de lintregel ${rule}: ${text}`,
    noCode: "Je inzending bevat geen code om na te kijken.",
    morePlaces: (count) => (count === 1 ? "Er is nog 1 plaats." : `Er zijn nog ${count} plaatsen.`),
  },
  tests: {
    bug: (number) => `Bug ${number}`,
    none: "Er zijn geen tests gevonden. Schrijf ze voor vitest, met `test` of `it`, in een bestand als `solution.test.ts`.",
    noneRuns: "Er is geen test uitgevoerd: je testbestanden bevatten er geen, of slaan ze allemaal over.",
    rejectsRight: "Deze test faalt op een juiste oplossing.",
    failsHere: "Hier gaat het mis.",
    failsOutside: "Met een juiste oplossing falen je tests buiten elke test, of laten ze een fout onafgehandeld.",
    onlySome: "Een andere juiste oplossing slaagt wel, dus verwachten je tests iets wat de opgave niet belooft.",
    mustPass: "Tests leveren pas punten op als ze allemaal slagen op elke juiste oplossing.",
    stopped: (file, limit) =>
      `Met een juiste oplossing komen de tests in ${file} niet tot een einde binnen ${limit} en de geheugenlimiet.`,
    unknownImport: (name) =>
      `Je tests importeren \`${name}\`, waar de oefening niet om vraagt. Ze moeten met elke juiste oplossing werken.`,
    unsupported: (name) => `De judge kan geen tests uitvoeren die \`${name}\` gebruiken.`,
    missed: "Al je tests slagen op een oplossing met deze bug.",
    within: (name) => `De bug is te merken in \`${name}\`.`,
  },
};

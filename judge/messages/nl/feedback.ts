import { counted } from "../counted.ts";
import type { feedback as english } from "../en/feedback.ts";

export const feedback: typeof english = {
  kinds: {
    null: "`null`",
    undefined: "`undefined`",
    boolean: "een boolean",
    number: "een getal",
    string: "een string",
    bigint: "een BigInt",
    symbol: "een symbool",
    array: "een array",
    typed: "een typed array",
    set: "een Set",
    map: "een Map",
    dict: "een Map",
    object: "een gewoon object",
    date: "een Date",
    regexp: "een reguliere expressie",
    error: "een Error",
    function: "een functie",
    opaque: "een iterator of een andere waarde die niet te vergelijken is",
    hole: "een gat (een index die nooit een waarde kreeg)",
    markup: "een knoop van het document",
    cycle: "een verwijzing naar een waarde waar het zelf in zit",
    cut: "een te grote waarde",
  },
  instanceOf: (name) => `een instantie van \`${name}\``,
  result: "Het resultaat",
  inResult: (path) => `\`${path}\` in het resultaat`,
  unhandled: { rejection: "Niet opgevangen verwerping:", callback: "Niet opgevangen in een callback:" },
  about: { stdout: "Standaarduitvoer", stderr: "Standaardfout", file: "Bestand" },
  noException: "geen exception",
  cannotGoOn: (cause: string) => `geen resultaat (${cause})`,
  noFile: "bestand bestaat niet",
  passesCheck: "een resultaat dat de controle van de oefening doorstaat",

  syntaxError: (place, text) => `Syntaxfout op ${place}: ${text}`,
  typeErrors: (n) =>
    `Deze oefening vraagt code zonder typefouten, en de jouwe heeft ${counted(n, "typefout", "typefouten")}.`,
  moduleSyntax:
    "Deze oefening vraagt een gewoon script: laat `export` en `await` buiten functies weg, en gebruik in JavaScript `require` in plaats van `import`.",
  typesUnchecked: "De types konden niet gecontroleerd worden.",
  missingModule: (name) =>
    `\`${name}\` hoort niet bij je inzending. Dien de hele map in als je meerdere bestanden gebruikt.`,
  otherCase: (name, file) =>
    `\`${name}\` verschilt in hoofdletters van je bestand \`${file}\`. Windows en macOS negeren dat, maar Linux niet. Schrijf beide hetzelfde.`,
  exactPath: (name, file) =>
    `In een \`.mjs\`-bestand wil Node de volledige naam van wat je importeert: \`${name}\` vindt \`${file}\` niet.`,
  missingPackage: (name) =>
    `\`${name}\` kan niet geïmporteerd worden: alleen de modules van Node en je eigen bestanden zijn beschikbaar.`,
  unlistedPackage: (name, allowed) =>
    `\`${name}\` kan niet geïmporteerd worden. Naast de modules van Node en je eigen bestanden laat deze oefening ${allowed} toe.`,
  tooLarge: (size, files) => `Je inzending is te groot: de limiet is ${size} in ${files} bestanden.`,
  tooComplex: (time) => `Je code is te complex om te compileren: de limiet is ${time}.`,
  noCode: "Je inzending bevat geen TypeScript- of JavaScript-bestand.",
  gradedFile: (graded, others) =>
    `Beoordeeld: ${graded}. Niet beoordeeld, maar ook met code voor deze oefening: ${others}. Bewaar alleen wat je wilt laten beoordelen.`,
  topLevelOutput: "Je bestand schrijft iets uit wanneer het geladen wordt. De tests negeren die uitvoer.",
  failedToLoad:
    "Dit gebeurde tijdens het laden van je bestand, nog voor de eerste aanroep. Bekijk de code buiten je functies.",

  time: (limit) =>
    `Dit duurde langer dan de limiet van ${limit}. Zoek een lus die nooit stopt, of een snellere methode.`,
  sleep: (limit) =>
    `Dit was na ${limit} nog aan het wachten. Zoek een promise die nooit afloopt, of een timer die nooit gestopt wordt.`,
  never: "Dit wacht op een promise die nooit afloopt. Zorg dat elk pad ze vervult of verwerpt.",
  memory: (limit) => `Dit gebruikte meer dan de limiet van ${limit} geheugen. Zoek iets dat blijft groeien.`,
  output: (limit) =>
    `Dit schreef meer uitvoer dan de limiet van ${limit}. Haal debuguitvoer uit lussen, of zoek een lus die nooit stopt.`,
  files: (limit, files) => `Dit schreef meer weg dan de limiet van ${limit} in ${files} bestanden.`,
  crash: "Je code liet haar proces crashen.",
  total: (limit) => `Je inzending heeft haar totale tijd van ${limit} opgebruikt.`,
  exited: (code) =>
    `Je code riep \`process.exit(${code})\` aan, wat het hele programma beëindigt. Geef een waarde terug of gooi een fout op.`,
  missing: (name) => `Je inzending definieert \`${name}\` niet.`,
  misspelled: (name, near) => `Je inzending definieert \`${name}\` niet, maar wel \`${near}\`. Kijk de spelling na.`,

  skippedAfterStops: "Niet uitgevoerd, omdat je code in dit tabblad twee keer gestopt moest worden.",
  skippedAfterLoad: "Niet uitgevoerd, omdat het laden van je bestand niet eindigt.",
  skippedAfterTotal: (limit) => `Niet uitgevoerd, omdat je inzending haar totale tijd van ${limit} heeft opgebruikt.`,

  thrownAt: "De exception komt van:",
  recursion: "De aanroepen zijn te diep genest. Zoek recursie die haar basisgeval nooit bereikt.",
  shallowOverflow:
    "Dit is geen eindeloze recursie. De stack raakt ook op als een heel lange array over de argumenten van een aanroep gespreid wordt.",
  denied: "Een inzending mag alleen de bestanden in haar werkmap gebruiken, en mag geen andere programma's starten.",
  newerFeature: (name, node) => `\`${name}\` is nieuwer dan ${node}, waarmee je code draait. Los het zonder op.`,
  perhapsNewer: (name, node) => `Als je \`${name}\` bedoelt: dat is nieuwer dan ${node}, waarmee je code draait.`,
  rejection: "Een promise werd verworpen en niets ving dat op. Waarschijnlijk ontbreekt er een `await`.",
  callback: "Deze exception werd opgegooid in een callback, waar de aanroeper ze niet kan opvangen.",
  returnsError: "Je geeft een fout terug. Gebruik `throw` in plaats van `return`.",
  printed: "Je schreef uit:",
  printedErrors: "Je schreef uit naar standaardfout:",

  printsAnswer:
    "Je schrijft het juiste antwoord uit, maar geeft niets terug. Gebruik `return` in plaats van `console.log`.",
  returnsNothing: "Zoek een ontbrekende `return`, of een eigenschap of index die niet bestaat.",
  returnsOutput: "Je geeft de tekst terug, maar die moet uitgeschreven worden. Gebruik `console.log`.",
  unwantedOutput: "Hier mag niets uitgeschreven worden, ook niet door code buiten je functies.",
  emptyLine: "Je print een lege regel, maar hier mag niets geprint worden.",
  lastNewline: "Het enige verschil is het regeleinde helemaal achteraan.",
  unwantedValue: "Hier mag niets teruggegeven worden.",
  wholeOrReal:
    "Deze oefening maakt onderscheid tussen gehele en reële getallen, en je resultaat is van de andere soort.",
  thrownString: "Je gooit een string op. Gooi een `Error` met die boodschap op.",
  stringPasses: "Je gooit een string op. Dat mag hier, maar een `Error` is beter: die vertelt waar hij vandaan komt.",
  otherClass: (name) => `Wat je opgooit moet een instantie van \`${name}\` zijn, of van een subklasse.`,
  lacksMethod: "Deze exception komt van het aanroepen van een methode die niet bestaat, en is dus niet de verwachte.",
  isPromise: "Je geeft een promise terug, maar de waarde zelf wordt verwacht. Laat `async` weg.",
  isNoPromise: "Je geeft de waarde zelf terug, maar er wordt een promise verwacht. Maak de functie `async`.",
  returnsCopy: "Je geeft een ander object met dezelfde inhoud terug. Geef `this` terug, het object zelf.",
  leavesArgument: "Deze aanroep moet zijn argument wijzigen, maar laat het zoals het was.",
  returnsInstead: "Je geeft het juiste resultaat terug, maar deze aanroep moet zijn argument zelf wijzigen.",
  staysSilent: "Deze aanroep mag niets uitschrijven, al gebeurt dat bij andere invoer wel.",
  lacksMembers: (subject, members) => `${subject} mist ${members}, wat publiek moet zijn.`,
  printsNothing: "Je schreef niets uit.",
  promises:
    "Je resultaat bevat promises in plaats van hun waarden. Gebruik `await`, of `await Promise.all(...)` voor een array.",
  tooBig: "Je resultaat is te groot of te diep genest om te vergelijken.",
  unreadable: (subject) => `${subject} gooit bij het lezen een exception op.`,
  wrongKind: (subject, expected, actual) => `${subject} moet ${expected} zijn, maar is ${actual}.`,
  wrongOrder: (subject) => `${subject} heeft de juiste elementen, maar in een andere volgorde.`,
  duplicate: (subject, member) =>
    `${subject} bevat \`${member}\` meer dan eens. Een Set onderscheidt arrays en objecten op identiteit, niet op inhoud.`,
  wrongLength: (subject, expected, actual) =>
    `${subject} moet ${counted(expected, "element", "elementen")} hebben, maar heeft er ${actual}.`,
  lacks: (subject, members) => `${subject} mist ${members}.`,
  surplus: (subject, members) => `${subject} mag ${members} niet bevatten.`,
  lacksAt: (subject, members, index) => `${subject} mist ${members} op index ${index}.`,
  surplusAt: (subject, members, index) => `${subject} mag ${members} niet bevatten op index ${index}.`,
  lacksKeys: (subject, keys) => `${subject} heeft geen waarde voor ${keys}.`,
  surplusKeys: (subject, keys) => `${subject} mag geen waarde hebben voor ${keys}.`,
  andMore: (list, n) => `${list} en nog ${n}`,
  differsAt: (path, expected, actual) =>
    `Het eerste verschil zit bij \`${path}\`: \`${expected}\` verwacht, maar \`${actual}\` gekregen.`,
  onlySpaces: "Het enige verschil zit in spaties of regeleindes.",
  onlyCase: "Het enige verschil zit in hoofdletters en kleine letters.",
  onlyInvisible: "Het enige verschil zit in tekens die onzichtbaar zijn, of er hetzelfde uitzien.",
  linesReordered: "Je schrijft de juiste regels uit, maar in een andere volgorde.",
  differsOnLine: (line) => `Het eerste verschil staat op regel ${line}.`,

  changesArgument: "Deze aanroep wijzigt zijn argument. Werk op een kopie.",
  changedEarlier: (call, name) =>
    `\`${call}\` wijzigde zijn argument \`${name}\`, en daardoor gaat een latere stap fout. Werk op een kopie.`,
  keepsState:
    "Deze aanroep is op zichzelf juist, maar fout na een eerdere: je code onthoudt iets tussen aanroepen. Zoek een variabele buiten je functies. Deze aanroepen tonen het:",
  afterEarlierCalls: (n) => `Dit ging fout na ${counted(n, "eerdere aanroep", "eerdere aanroepen")} met andere invoer.`,
  sequencesHeld: (runs, length) => `Juist op ${runs} gegenereerde reeksen van hoogstens ${length} stappen.`,
  sequenceFound: "Deze reeks is gegenereerd, en is de kortste die gevonden werd waarop je code fout gaat.",
  hint: (text) => `Tip: ${text}`,
  held: (n) => `Juist voor ${counted(n, "gegenereerde invoer", "gegenereerde invoeren")}.`,
  counterexample: "Deze invoer is gegenereerd, en is de kleinste gevonden invoer waarop je code fout gaat.",
  generated: "Deze invoer is gegenereerd.",
};

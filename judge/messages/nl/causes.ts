import type { causes as english } from "../en/causes.ts";
import { mistakes } from "./mistakes.ts";

export const causes: typeof english = {
  mistakes,
  repaired: "De fout zit waarschijnlijk hier: één kleine wijziging op deze plaats laat deze stap slagen.",
  repairedTogether:
    "Hier zit waarschijnlijk een fout: een kleine wijziging op deze plaats, met een elders, laat deze stap slagen.",
  thrown: "De exception komt van deze regel.",
  recursion: "Deze aanroep leidt steeds weer tot zichzelf, en bereikt niet op tijd een basisgeval.",
  loop: "Deze lus blijft heel lang lopen, of voor altijd.",
  flagged: (tool, text) => `Deze stap voert deze regel uit, en ${tool} heeft er bezwaar tegen: ${text}`,
  typeChecker: "de typecontrole",
  linter: "de linter",
  unclosed: (bracket) => `Deze \`${bracket}\` wordt nooit gesloten.`,
  unopened: (bracket) => `Deze \`${bracket}\` sluit niets.`,
  functionInClass: (word) => `Een methode van een klasse schrijf je zonder \`${word}\`.`,
  awaitOutside: (word) => `\`${word}\` kan hier niet staan: er moet een \`async\` functie direct omheen staan.`,
  change: (before, after) => `Verander \`${before}\` in \`${after}\`.`,
  remove: (code) => `Verwijder \`${code}\`.`,
  close: (bracket, line) => `Voeg \`${bracket}\` toe op regel ${line}.`,
};

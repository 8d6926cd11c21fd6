import type { Language } from "../base/language.ts";

const en = {
  onlyExamples: "These tests are examples. The full judge may try more inputs.",
  hiddenTabs: "It also runs hidden tests.",
  fullJudgeOnly: "Only the full judge can check this",
  writeProgram: "Write your program here.",
};

export const TEMPLATE_WORDS: Record<Language, typeof en> = {
  en,
  nl: {
    onlyExamples: "Deze testen zijn voorbeelden. De volledige judge kan meer invoer proberen.",
    hiddenTabs: "Die voert ook verborgen testen uit.",
    fullJudgeOnly: "Alleen de volledige judge kan dit nakijken",
    writeProgram: "Schrijf hier je programma.",
  },
};

import { counted } from "../counted.ts";
import type { refusals as english } from "../en/refusals.ts";

const inSeconds = (seconds: number): string => `Probeer het over ${counted(seconds, "seconde", "seconden")} opnieuw.`;

export const refusals: typeof english = {
  stranger: "Open je persoonlijke link om deze site te gebruiken. Je lesgever heeft die.",
  wrongLink: "Deze link werkt niet: hij is onvolledig of ingetrokken. Vraag je lesgever om een nieuwe.",
  signedOut: "Je bent afgemeld. Open je persoonlijke link om terug te komen.",
  staffOnly: "Dit is alleen voor lesgevers.",
  stalePage: "Deze pagina is verouderd. Laad ze opnieuw en probeer het nog eens.",
  otherUser:
    "Iemand anders heeft zich in deze browser aangemeld sinds deze pagina openging. Open je eigen link opnieuw.",
  noPage: "Op dit adres staat niets.",
  noSubmission: "Je hebt geen inzending met dit nummer.",
  noExercise: (name) => `De cursus heeft geen open oefening "${name}".`,
  didYouMean: (name) => `Bedoel je "${name}"?`,
  notOpen: (time) => `Deze oefening is nog niet open. Ze gaat open op ${time}.`,
  noAttempts: (count) => `Je hebt geen pogingen meer: deze oefening laat ${counted(count, "poging", "pogingen")} toe.`,
  noAttemptsToday: (count, time) =>
    `Je hebt vandaag geen pogingen meer: deze oefening laat er ${count} per dag toe. Je kunt weer indienen op ${time}.`,
  tooLarge: (files, megabytes) =>
    `Dit is te groot. Een inzending mag ${files} bestanden en ${megabytes} MB code hebben.`,
  uploadTooLarge: "Dit is te groot om te versturen.",
  badPath: (path) => `"${path}" is geen naam voor een bestand in een inzending.`,
  badRequest: (cause) => `Dit verzoek is niet te begrijpen: ${cause}.`,
  onlyStub: "Dit is de startcode zoals je die kreeg. Schrijf er eerst je oplossing in.",
  empty: "Er staat geen code in wat je verstuurde.",
  noCode: (cause) => `Er is niets om te beoordelen: ${cause}.`,
  costsNothing: "Dit kostte geen poging.",
  stillWaiting: "Deze inzending wacht nog op beoordeling.",
  fault:
    "Deze inzending kon niet beoordeeld worden. Dat ligt niet aan jou en kostte geen poging. Lesgevers zien waarom.",
  tooFast: (seconds) => `Dit zijn te veel verzoeken. ${inSeconds(seconds)}`,
  tooManyWaiting: (count, seconds) => `Er wachten nog ${count} van je inzendingen. ${inSeconds(seconds)}`,
  busy: (seconds) => `Er wachten te veel inzendingen, en de jouwe is niet aangenomen. ${inSeconds(seconds)}`,
  failed:
    "De site faalde, en dat ligt niet aan jou. Probeer het opnieuw, en meld het aan je lesgever als het aanhoudt.",
};

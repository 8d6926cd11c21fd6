import type { submit as english } from "../en/submit.ts";

export const submit: typeof english = {
  noLink: "je persoonlijke link ontbreekt",
  giveLink: "Geef hem met --to, of in de omgevingsvariabele ASSAY_LINK.",
  notALink: "dit is geen persoonlijke link",
  linkForm: "Kopieer hem helemaal. Hij ziet eruit als https://assay.example.org/in/…",
  misplacedLink: "je persoonlijke link hoort na --to",
  tooLarge: (size, files) => `dit is te groot: een inzending mag ${size} en ${files} bestanden hebben`,
  unreachable: (site, cause) => `${site} is niet bereikbaar (${cause})`,
  notSubmitted: "Er is niets ingediend.",
  unconfirmed: "Je inzending is misschien niet aangekomen. Kijk op de site voor je opnieuw indient.",
  isSafe: "Je inzending is aangekomen, en telt. Het rapport komt op de site.",
  redirects: (site) => `${site} verwijst naar een ander adres, en daar wordt je link niet naartoe gestuurd`,
  checkLink: "Kijk je link na: misschien moet hij met https beginnen.",
  foreign: (site, status) => `${site} antwoordt niet zoals een cursussite (HTTP ${status})`,
  retrying: "Geen verbinding met de site. We proberen het opnieuw…",
  readme: (example) => `Heeft je cursus een site, dien dan in met de persoonlijke link die je kreeg:

\`\`\`sh
npm run submit -- ${example} --to <je link>
\`\`\`

De omgevingsvariabele \`ASSAY_LINK\` kan \`--to\` vervangen. De link is je wachtwoord: zet hem hier in geen enkel bestand.`,
};

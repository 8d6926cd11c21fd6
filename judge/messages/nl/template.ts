import type { template as english } from "../en/template.ts";

export const template: typeof english = {
  onlyExamples: "Deze testen zijn voorbeelden. De volledige judge kan meer invoer proberen.",
  hiddenTabs: "Die voert ook verborgen testen uit.",
  fullJudgeOnly: "Alleen de volledige judge kan dit nakijken",
  wholeReport: (name) => `Hier volgt één fout. Voor het hele verslag: npm run grade -- ${name}`,
  writeTests: "Schrijf hier je tests",
  writeProgram: "Schrijf hier je programma.",
  readme: (example) => ({
    start: `# Oefeningen

Je hebt Node.js 20.19, 22.12 of een latere versie nodig.

\`\`\`sh
npm install
# Voer alle testen uit. Ze falen tot je de code schrijft.
npm test
# Bekijk het rapport van één oefening.
npm run grade -- ${example}
# Voer de testen ervan opnieuw uit telkens als je opslaat.
npm run watch -- ${example}
\`\`\`

Met de Vitest-extensie toont het testpaneel van je editor dezelfde testen.

| Oefening | Schrijf je code in |`,
    end: `Voor gewoon JavaScript schrijf je \`submission.js\` naast \`submission.ts\`. Je bestand mag andere uit dezelfde map importeren.
De map \`files/\` toont wat de testen in de werkmap zetten.

De testen in \`tests/\` zijn gegenereerd, en het zijn voorbeelden: de volledige judge kan meer invoer proberen. Een test die
hier wordt overgeslagen, kan alleen de volledige judge nakijken. GitHub Actions en GitLab testen bij elke push.`,
    path: `\`package.json\` vindt de judge via een pad. Als je deze map verplaatst, maak dan met \`npm pack\` een pakket in de map van de
judge, en installeer het hier met \`npm install --save-dev <het pakket>\`.`,
  }),
};

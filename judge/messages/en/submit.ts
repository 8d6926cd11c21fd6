export const submit = {
  noLink: "your personal link is missing",
  giveLink: "Give it with --to, or in the environment variable ASSAY_LINK.",
  notALink: "this is no personal link",
  linkForm: "Copy all of it. It looks like https://assay.example.org/in/…",
  misplacedLink: "your personal link goes after --to",
  tooLarge: (size: string, files: number) => `this is too large: a submission can have ${size} and ${files} files`,
  unreachable: (site: string, cause: string) => `${site} cannot be reached (${cause})`,
  notSubmitted: "Nothing was submitted.",
  unconfirmed: "Your submission may not have arrived. Look on the site before you submit again.",
  isSafe: "Your submission has arrived, and counts. Its report will be on the site.",
  redirects: (site: string) => `${site} points to another address, and your link is not sent there`,
  checkLink: "Check your link: it may have to start with https.",
  foreign: (site: string, status: number) => `${site} does not answer as a course site does (HTTP ${status})`,
  retrying: "No connection to the site. Trying again…",
  readme: (example: string) => `If your course has a site, hand in with the personal link that you got:

\`\`\`sh
npm run submit -- ${example} --to <your link>
\`\`\`

The environment variable \`ASSAY_LINK\` can stand in for \`--to\`. The link is your password: put it in no file here.`,
};

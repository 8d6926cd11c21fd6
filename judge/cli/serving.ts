import { BlockList, isIPv6 } from "node:net";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Language } from "../base/language.ts";
import { print } from "../base/print.ts";
import { describeProblem, InputError } from "../base/problem.ts";
import { harmless } from "../base/text.ts";
import { isolationWarning } from "../class/gradebook/task.ts";
import { readRoster, type Roster } from "../class/roster/read.ts";
import { DEFAULT_SEED } from "../grade/grader.ts";
import { counted } from "../messages/counted.ts";
import { STAFF_WORDS } from "../messages/staff.ts";
import type { IsolationChoice } from "../run/sandboxes.ts";
import { enrolIfChanged, rosterOf } from "../server/course/enrolment.ts";
import { writeLinks } from "../server/course/links.ts";
import { linkWith, type Site } from "../server/course/site.ts";
import { startServer, type Server } from "../server/server.ts";
import { folderOf } from "../spec/description.ts";
import { bytesOf, inspect } from "../spec/disk.ts";
import { reportFailure } from "./failure.ts";
import { openGraders } from "./graders.ts";
import { exitOnSignal } from "./interrupt.ts";
import { EXIT, log } from "./terminal.ts";

export interface ServeFlags {
  data?: string;
  port: number;
  host: string;
  url?: URL;
  roster?: string;
  links?: string;
  jobs?: number;
  queue?: string;
  seed?: number;
  lang: Language;
  isolation: IsolationChoice;
}

const DATA_FOLDER = ".assay-data";

export async function serve(root: string, flags: ServeFlags): Promise<void> {
  // Without os isolation a submission can look at this process, so the queue's password leaves its command line.
  if (flags.queue !== undefined) process.title = "assay serve";
  inspect(root);
  const { host, port, url } = flags;
  const roster = flags.roster === undefined ? undefined : readRoster(bytesOf(flags.roster), flags.roster);
  const data = flags.data ?? join(folderOf(root), DATA_FOLDER);
  const isPublic = !isLoopback(host) || (url !== undefined && !isLoopback(url.hostname));
  if (isPublic && flags.isolation === "node")
    throw withoutIsolation("--isolation node asks for less", "Leave that out.");
  const isolation = isPublic && flags.queue !== undefined ? "os" : flags.isolation;
  // With one lane, an endless loop would hold up everybody.
  const jobs = flags.jobs ?? Math.max(2, availableParallelism());
  // Submissions wait for as long as the workers are away.
  const graders = await openGraders({ ...flags, jobs, isolation }, log, Infinity);
  let server: Server | undefined;
  const stop = (): void => (server ? server.stop() : graders.close());
  exitOnSignal(stop, EXIT.done);
  try {
    await graders.level();
    const { weakness } = graders;
    if (weakness && isPublic) throw withoutIsolation(weakness.message, weakness.remedy);
    if (weakness) log(`warning: ${describeProblem(isolationWarning(weakness))}`);
    const settings = { seed: flags.seed ?? DEFAULT_SEED, language: flags.lang, isolation };
    server = await startServer({ root, data, host, port, url, settings, log }, graders);
    announce(server.site, data, admit(server.site, roster, flags));
  } catch (error) {
    stop();
    process.exit(reportFailure(error));
  }
}

function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, "$1");
  const loopback = new BlockList();
  loopback.addSubnet("127.0.0.0", 8);
  loopback.addAddress("::1", "ipv6");
  return host === "localhost" || loopback.check(address, isIPv6(address) ? "ipv6" : "ipv4");
}

function withoutIsolation(cause: string, remedy = ""): InputError {
  return new InputError({
    message: `a site that others can reach needs \`os\` isolation, and ${cause}`,
    remedy: `${remedy} Without --host and --url, it runs for this machine alone.`,
  });
}

/** Takes in the roster and writes the links. Gives what there is to say of that. */
function admit(site: Site, roster: Roster | undefined, { roster: file = "", links }: ServeFlags): string[] {
  const { left = [], renamed = [] } = (roster && enrolIfChanged(site, roster, file)) ?? {};
  if (left.length > 0)
    log(`note: no longer on the roster, so they cannot sign in: ${left.map(({ name }) => name).join(", ")}`);
  for (const [before, after] of renamed) log(`note: ${STAFF_WORDS.en.roster.renamed(before, after)}`);
  if (links === undefined)
    return roster ? ["Add --links <csv> to get each student's link, or make them on the staff's pages."] : [];
  if (!rosterOf(site)) throw new InputError({ message: "--links needs students", remedy: "Give --roster too." });
  return [`The links of ${counted(writeLinks(site, links), "student")} are in ${links}`];
}

/** Links go to standard output, and never to the log on standard error. */
function announce(site: Site, data: string, remarks: string[]): void {
  const { catalogue, users } = site;
  const drafts = catalogue.exercises.filter((exercise) => !catalogue.isListed(exercise)).map(({ id }) => id);
  if (drafts.length > 0)
    log(`note: only staff see these, because course.yaml has them in no series: ${drafts.join(", ")}`);
  const link = (kind: "staff" | "trial"): string => linkWith(site, users.issue(users.shared(kind)));
  const lines = [
    `Serving ${counted(catalogue.exercises.length, "exercise")}, with the data in ${data}`,
    ...remarks,
    `Staff:            ${link("staff")}`,
    `Try as a student: ${link("trial")}`,
  ];
  print(`${harmless(lines.join("\n"))}\n`);
}

import { isIPv6, type AddressInfo } from "node:net";
import { hostname } from "node:os";
import { lockFolder } from "../base/lock.ts";
import { InputError, messageOf, shortageIn } from "../base/problem.ts";
import type { Graders } from "../class/gradebook/task.ts";
import { buildApp } from "./app.ts";
import { Catalogue } from "./course/catalogue.ts";
import { Marker } from "./course/marker.ts";
import { resume, type Site } from "./course/site.ts";
import { Turns } from "./course/turns.ts";
import { openRecords } from "./data/records.ts";

export interface ServerOptions {
  root: string;
  data: string;
  host: string;
  port: number;
  /** Where students reach it, if a proxy stands in front. */
  url: URL | undefined;
  settings: Site["settings"];
  log: (line: string) => void;
}

export interface Server {
  site: Site;
  /** At once. What was not graded yet is graded after the next start. */
  stop(): void;
}

/** A whole class may connect in the same second. */
const BACKLOG = 2048;

const LISTEN_FAILURES: Partial<Record<string, string>> = {
  EADDRINUSE: "another program uses this port",
  EACCES: "this user may not open this port",
  EADDRNOTAVAIL: "this machine does not have that address",
  ENOTFOUND: "that name is not known",
};

/** Gives the site once it listens and grades. */
export async function startServer(options: ServerOptions, graders: Graders): Promise<Server> {
  const { root, data, url, settings, log } = options;
  if (!(await lockFolder(data)))
    throw new InputError({
      file: data,
      message: "another server uses this folder",
      remedy: "Stop it, or give another folder to --data.",
    });
  const records = openRecords(data);
  const { seed, isolation } = settings;
  // Only the reference runs for it. With a queue, this machine need not have the isolation that is asked for.
  const catalogue = await Catalogue.open(
    { root, data, seed, isolation: isolation === "node" ? "node" : "auto", log },
    records.database,
  );
  const marker = new Marker(records, catalogue, graders, { seed, isolation }, log);
  const turns = new Turns(
    graders.width,
    (receipt, waiting) => marker.mark(receipt, waiting),
    (error) =>
      log(`error: a grade could not be stored, which is tried again: ${shortageIn(error) ?? messageOf(error)}`),
  );
  const site: Site = { ...records, catalogue, turns, graders, settings, origin: "", log };
  const port = await listen(site, options);
  site.origin = url?.origin ?? `http://${hostInLinks(options.host)}:${port}`;

  const retry = (exercises: string[]): void => {
    for (const id of exercises) records.submissions.retryFaults(id);
    resume(site);
  };
  retry(catalogue.exercises.map(({ id }) => id));
  void catalogue.follow(retry);
  return { site, stop: () => (marker.stop(), records.database.close()) };
}

async function listen(site: Site, { host, port, url }: ServerOptions): Promise<number> {
  const app = await buildApp(site, url);
  await app.listen({ host, port, backlog: BACKLOG }).catch((error: NodeJS.ErrnoException) => {
    const message = `cannot listen on ${host}, port ${port}: ${LISTEN_FAILURES[error.code ?? ""] ?? error.message}`;
    throw new InputError({ message, remedy: "Give another --port or --host." });
  });
  return (app.server.address() as AddressInfo).port;
}

function hostInLinks(host: string): string {
  if (host === "0.0.0.0" || host === "::") return hostname();
  return isIPv6(host) ? `[${host}]` : host;
}

import { readdirSync, readFileSync } from "node:fs";

export interface Usage {
  /** Of the main thread, so that parallel garbage collection is not charged twice. */
  cpuMs: number;
  allThreadsCpuMs: number;
  /** Time that any of its threads spent ready to run while the machine was busy with other work. */
  starvedMs: number;
  residentBytes: number;
}

const MS_PER_TICK = 10;

function read(path: string): string | undefined {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return undefined;
  }
}

function cpuMsIn(stat: string): number {
  // The name, which the process can choose, stands in brackets before the numbers.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
}

function starvedMsOf(thread: string): number {
  return Number(read(`${thread}/schedstat`)?.split(" ")[1] ?? 0) / 1e6;
}

function threadsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`);
  } catch {
    return [];
  }
}

export function ownStarvedMs(): number {
  return process.platform === "linux" ? starvedMsOf("/proc/thread-self") : 0;
}

/** Undefined where the system cannot tell, which is outside Linux. */
export function residentBytesOf(pid: number | undefined): number | undefined {
  const status = process.platform === "linux" && pid !== undefined ? read(`/proc/${pid}/status`) : undefined;
  return status === undefined ? undefined : 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(status)?.[1] ?? 0);
}

/** What another process has used so far. */
export function usageOf(pid: number | undefined): Usage | undefined {
  const residentBytes = residentBytesOf(pid);
  if (residentBytes === undefined || pid === undefined) return undefined;
  const [main, all] = [read(`/proc/${pid}/task/${pid}/stat`), read(`/proc/${pid}/stat`)];
  if (main === undefined || all === undefined) return undefined;
  const starvedMs = threadsOf(pid).reduce((sum, thread) => sum + starvedMsOf(thread), 0);
  return { cpuMs: cpuMsIn(main), allThreadsCpuMs: cpuMsIn(all), starvedMs, residentBytes };
}

/** Of this process, since `start`. */
export function cpuMsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

import { readFileSync } from "node:fs";

export interface Usage {
  /** Of the main thread, so that parallel garbage collection is not charged twice. */
  cpuMs: number;
  /** Time spent ready to run while the machine was busy with other work. */
  starvedMs: number;
  residentBytes: number;
  /** Includes memory that was claimed and not yet touched. */
  claimedBytes: number;
}

const MS_PER_TICK = 10;

function read(path: string): string | undefined {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return undefined;
  }
}

/** What another process has used so far. Undefined where the system cannot tell, which is outside Linux. */
export function usageOf(pid: number | undefined): Usage | undefined {
  if (process.platform !== "linux" || pid === undefined) return undefined;
  const stat = read(`/proc/${pid}/task/${pid}/stat`);
  const status = read(`/proc/${pid}/status`);
  if (stat === undefined || status === undefined) return undefined;
  // The name, which the process can choose, stands in brackets before the numbers.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const bytes = (name: string): number => 1024 * Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0);
  return {
    cpuMs: (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK,
    starvedMs: Number(read(`/proc/${pid}/schedstat`)?.split(" ")[1] ?? 0) / 1e6,
    residentBytes: bytes("VmRSS"),
    claimedBytes: bytes("VmData"),
  };
}

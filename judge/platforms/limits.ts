import { itemsIn, type Item, type Plan } from "../model/plan.ts";

const MEGABYTE = 1024 * 1024;
/** For the judge's two processes, the compiler, the reference, and a submission that runs ahead of the meter. */
const JUDGE_BYTES = 400 * MEGABYTE;
const LEAST_BYTES = 32 * MEGABYTE;

/** What a container needs for the plan's own limits to hold. Explaining failures can take as long as the run. */
export function needsOf(plan: Plan): { seconds: number; bytes: number } {
  const most = itemsIn(plan).reduce((bytes, { options }) => Math.max(bytes, options.limits.memoryBytes), 0);
  return { seconds: Math.ceil((2 * plan.totalMs) / 1000) + 10, bytes: JUDGE_BYTES + 2 * most };
}

/** Lowers the plan's memory limits, so that the judge stops a submission before the container is killed. */
export function fitMemory(plan: Plan, containerBytes: number): Plan {
  const room = Math.max(LEAST_BYTES, Math.floor((containerBytes - JUDGE_BYTES) / MEGABYTE) * MEGABYTE);
  const fit = (item: Item): Item => {
    const { limits } = item.options;
    return limits.memoryBytes <= room
      ? item
      : { ...item, options: { ...item.options, limits: { ...limits, memoryBytes: room } } };
  };
  const tabs = plan.tabs.map((tab) => ({ ...tab, items: tab.items.map(fit) }));
  return { ...plan, tabs };
}

/** When the submission is stopped, and when the judge gives up on itself; starting the container counts too. */
export function timesWithin(seconds: number): { stopMs: number; giveUpMs: number } {
  const limitMs = seconds * 1000;
  return { stopMs: limitMs - Math.min(limitMs * 0.3, 6000), giveUpMs: limitMs - Math.min(limitMs * 0.12, 3000) };
}

import { InvalidArgumentError, Option } from "commander";

const MAX_JOBS = 256;

export function jobsOption(): Option {
  return new Option("--jobs <n>", "submissions at a time on this machine (default: one for each core)").argParser(
    (text) => {
      if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_JOBS) return Number(text);
      throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_JOBS}.`);
    },
  );
}

/** The URL is checked later, because commander's own message would repeat the password. */
export function queueOption(description: string): Option {
  return new Option("--queue <redis url>", description);
}

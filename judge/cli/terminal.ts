import { harmless } from "../base/text.ts";

export const EXIT = { done: 0, notAccepted: 1, badInput: 2, fault: 3 } as const;

/** See no-color.org: any value but an empty one turns colour off. */
export function wantsColour(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && !process.env["NO_COLOR"] && process.env["TERM"] !== "dumb";
}

/** Progress, logs and errors go to standard error. They can quote a user's file, so they are made harmless. */
export function log(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

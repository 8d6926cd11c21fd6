// The entry of a thread that runs an exercise's own code.
import { writeSync } from "node:fs";
import { parentPort, workerData, type MessagePort } from "node:worker_threads";
import { applyCheck } from "./answering/checks.ts";
import { Evaluator, FormulaError } from "./answering/evaluator.ts";
import type { FromThread, Support, ToThread } from "./answering/formula-protocol.ts";
import type { Service } from "./answering/formulas.ts";
import { applyLaw, drawTrials, shrinkTrial } from "./property/services.ts";
import { drawRuns } from "./sequence/services.ts";

const load: Service<Support | undefined, void> = (own, support) => support && own.loadSupport(support);
const SERVICES: Record<string, Service<never, unknown, unknown>> = {
  load,
  applyCheck,
  applyLaw,
  drawRuns,
  drawTrials,
  shrinkTrial,
};

const port = parentPort as MessagePort;
const evaluator = new Evaluator();
const send = (message: FromThread): void => port.postMessage(message);
let onAnswer: ((answer: never) => void) | undefined;

function ask(question: unknown): Promise<never> {
  send({ question });
  return new Promise((resolve) => (onAnswer = resolve));
}

// What exercise code prints must not end up in a report.
process.stdout.write = process.stderr.write = (chunk: string | Uint8Array): boolean => {
  if (!(workerData as { isSilent: boolean }).isSilent) writeSync(2, Buffer.from(chunk));
  return true;
};

port.on("message", async (message: ToThread) => {
  if ("answer" in message) return onAnswer?.(message.answer as never);
  try {
    const result = await SERVICES[message.service]?.(evaluator, message.input as never, ask);
    send({ result, hasLookedOutside: evaluator.hasLookedOutside });
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    send({ fault: error.fault });
  }
});

import { deriveSeed } from "../../base/seed.ts";
import { canonical } from "../../compare/canonical.ts";
import { comparable } from "../../compare/text.ts";
import type { Observation } from "./probe.ts";

/** Folds one failure into a fingerprint of behaviour. It leaves out what differs between two ways to write one bug. */
export function fingerprint(previous: number, { probe, step, outcome }: Observation): number {
  const expected = probe.standards[step - probe.firstStep]?.expected;
  const { ending } = outcome;
  const result = ending.kind === "returned" ? canonical(ending.value) : ending.kind;
  return deriveSeed(previous, `${step} ${result} ${expected?.stdout === undefined ? "" : comparable(outcome.stdout)}`);
}

export function showFingerprint(print: number): string {
  return (print >>> 0).toString(16).padStart(8, "0");
}

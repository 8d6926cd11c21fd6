import type { Result } from "../../model/result.ts";
import { shown } from "../standing.ts";
import { redact } from "./redact.ts";
import { type Allowance, shorten } from "./shorten.ts";
import type { Renderer, RenderOptions, View } from "./view.ts";

/** Bytes. Every platform takes at least this much. */
export const REPORT_LIMIT = 1_000_000;

/** From complete to minimal: shorter texts, then no items that passed, then ever fewer failures. */
const ALLOWANCES: Allowance[] = [
  { text: 70_000, list: 2000, code: 200_000 },
  { text: 8000, list: 2000, code: 60_000 },
  { text: 2000, list: 1000, code: 30_000 },
  { text: 400, list: 1000, code: 20_000 },
  ...[2000, 1000, 500, 250, 100, 40, 15, 6, 2].map((count) => {
    return { text: 400, list: Math.min(count, 500), code: Math.min(count * 500, 20_000), failures: count };
  }),
];

/** The one way from a result to a renderer: draws the fullest view that stays under the limit once it is written. */
export function fit(result: Result, renderer: Renderer, options: RenderOptions): { view: View; output: string } {
  const visible = options.audience === "staff" ? result : redact(result);
  for (const allowance of ALLOWANCES) {
    const code = renderer.listsCode ? allowance.code : 0;
    const view = shorten(visible, options.audience, { ...allowance, code }, REPORT_LIMIT);
    if (!view) continue;
    if (options.standing) view.standing = shown(options.standing);
    const output = renderer.draw(view, options);
    if (Buffer.byteLength(output) < REPORT_LIMIT) return { view, output };
  }
  throw new Error("The smallest form of the report is still too large.");
}

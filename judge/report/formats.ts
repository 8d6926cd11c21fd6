import { extname } from "node:path";
import type { Result } from "./result.ts";
import { fit } from "./view/fit.ts";
import type { Renderer, RenderOptions } from "./view/view.ts";

export type { RenderOptions };

export const FORMATS = ["text", "json"] as const;
export type Format = (typeof FORMATS)[number];

const RENDERERS: Record<Format, (result: Result, options: RenderOptions) => Promise<Renderer>> = {
  text: async (result, { colour }) => (await import("./text/text.ts")).textRenderer(result, colour),
  json: async () => (await import("./json.ts")).json,
};

const EXTENSIONS: Partial<Record<string, Format>> = { ".json": "json", ".txt": "text" };

export function formatOfFile(path: string): Format | undefined {
  return EXTENSIONS[extname(path).toLowerCase()];
}

/** The report in one format, ending in a newline. */
export async function render(result: Result, format: Format, options: RenderOptions): Promise<string> {
  return fit(result, await RENDERERS[format](result, options), options).output;
}

import { extname } from "node:path";
import type { Result } from "../model/result.ts";
import { fit } from "./view/fit.ts";
import type { Renderer, RenderOptions } from "./view/view.ts";

export type { RenderOptions };

export const FORMATS = [
  "text",
  "json",
  "html",
  "junit",
  "github",
  "markdown",
  "gradescope",
  "classroom50",
  "dodona",
] as const;
export type Format = (typeof FORMATS)[number];

const RENDERERS: Record<Format, (result: Result, options: RenderOptions) => Promise<Renderer>> = {
  text: async (result, { colour }) => (await import("./text/text.ts")).textRenderer(result, colour),
  json: async () => (await import("./json.ts")).json,
  html: async () => (await import("./html/html.ts")).html,
  junit: async () => (await import("./platforms/junit.ts")).junit,
  github: async () => (await import("./platforms/github.ts")).github,
  markdown: async () => (await import("./platforms/markdown.ts")).markdown,
  gradescope: async () => (await import("./platforms/gradescope.ts")).gradescope,
  classroom50: async () => (await import("./platforms/classroom50.ts")).classroom50,
  dodona: async () => (await import("./platforms/dodona.ts")).dodona,
};

const EXTENSIONS: Partial<Record<string, Format>> = {
  ".json": "json",
  ".html": "html",
  ".xml": "junit",
  ".md": "markdown",
  ".txt": "text",
};

export function formatOfFile(path: string): Format | undefined {
  return EXTENSIONS[extname(path).toLowerCase()];
}

/** The report in one format, ending in a newline. */
export async function render(result: Result, format: Format, options: RenderOptions): Promise<string> {
  return fit(result, await RENDERERS[format](result, options), options).output;
}

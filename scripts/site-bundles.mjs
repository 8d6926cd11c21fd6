// What browsers load from the course site: the files of dist/site.
import { readFileSync } from "node:fs";

/** Every browser that runs the editor reads woff2, so KaTeX's other fonts stay out. */
const onlyWoff2 = {
  name: "only-woff2",
  setup(bundler) {
    bundler.onLoad({ filter: /katex\.min\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ""),
      loader: "css",
    }));
  },
};

/** Options for esbuild. */
export function siteBundles(baseStyles) {
  const browser = {
    platform: "browser",
    target: ["chrome111", "firefox115", "safari16.4"],
    outdir: "dist/site",
    minify: true,
    legalComments: "none",
    loader: { ".woff2": "file", ".svg": "copy" },
  };
  const source = "judge/server/browser";
  return [
    {
      ...browser,
      entryPoints: [`${source}/exercise.ts`, `${source}/icon.svg`],
      format: "iife",
      alias: { "node:buffer": `./${source}/node-buffer.ts` },
    },
    { ...browser, entryPoints: [`${source}/styles/site.css`], banner: { css: baseStyles.trim() } },
    { ...browser, entryPoints: { formulas: "katex/dist/katex.min.css" }, plugins: [onlyWoff2] },
  ];
}

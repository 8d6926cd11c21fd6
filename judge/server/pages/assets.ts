import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { packageRoot } from "../../base/installation.ts";

export interface Asset {
  type: string;
  bytes: Buffer;
  version: string;
}

const TYPES: Partial<Record<string, string>> = {
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

let assets: Map<string, Asset> | undefined;

/** The files of dist/site by name, to be served at `/assets/<name>`. */
export function siteAssets(): ReadonlyMap<string, Asset> {
  const folder = join(packageRoot, "dist", "site");
  assets ??= new Map(
    readdirSync(folder).flatMap((name) => {
      const type = TYPES[extname(name)];
      if (type === undefined) return [];
      const bytes = readFileSync(join(folder, name));
      return [[name, { type, bytes, version: createHash("sha256").update(bytes).digest("hex").slice(0, 12) }]];
    }),
  );
  return assets;
}

/** It changes with the content, so a browser may keep the file for good. */
export function assetAddress(name: string): string {
  const asset = siteAssets().get(name);
  if (!asset) throw new Error(`dist/site/${name} is missing`);
  return `/assets/${name}?v=${asset.version}`;
}

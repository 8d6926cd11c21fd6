import type { FastifyInstance } from "fastify";
import { siteAssets } from "../pages/assets.ts";
import { FOR_ANYBODY } from "./access.ts";
import { restOf } from "./visits.ts";

/** Scripts, styles and fonts. Their addresses change with their content. */
export function addAssets(app: FastifyInstance): void {
  app.get("/assets/*", FOR_ANYBODY, async (request, reply) => {
    const asset = siteAssets().get(restOf(request));
    if (!asset) return reply.callNotFound();
    return reply.header("cache-control", "public, max-age=31536000, immutable").type(asset.type).send(asset.bytes);
  });
}

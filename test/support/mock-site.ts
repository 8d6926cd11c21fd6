import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const TOKEN = "made-up-token-0123456789";

export type Reply = [status: number, body: unknown, headers?: Record<string, string>] | "hang up";

/** A server that gives these replies in turn, for what the real site does not do on request. */
export async function mockSite(...replies: Reply[]) {
  const requests = [];
  const answer = (response: ServerResponse, reply: Reply = [404, ""]) => {
    if (reply === "hang up") return response.destroy();
    const [status, body, headers] = reply;
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  };
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    answer(response, replies.shift());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  onTestFinished(close);
  return { link: `http://127.0.0.1:${server.address().port}/in/${TOKEN}`, requests, close };
}

import type { Job, Setup } from "../protocol.ts";
import { Channel } from "./channel.ts";
import { Harness } from "./harness.ts";
import { quit } from "./host.ts";

const channel = new Channel();

async function serve(): Promise<void> {
  const harness = new Harness(channel);
  channel.token = channel.receive() as string;
  channel.send({ reply: "ready" });
  let setup: Setup | undefined;
  for (let clean = true; clean;) {
    const request = channel.receive() as Setup | Job;
    if ("program" in request) {
      harness.adopt((setup = request));
    } else {
      clean = await harness.run(setup as Setup, request);
      channel.send({ reply: "end", clean });
    }
  }
}

// The judge notices the sudden end, and knows whether a step was under way.
void serve().finally(() => {
  channel.flush();
  quit();
});

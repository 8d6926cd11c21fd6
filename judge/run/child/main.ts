import type { Job, Setup } from "../protocol.ts";
import { Channel } from "./channel.ts";
import { Harness } from "./harness.ts";
import { quit } from "./host.ts";

async function serve(): Promise<void> {
  const channel = new Channel();
  const harness = new Harness(channel);
  channel.token = channel.receive() as string;
  channel.send({ reply: "ready" });
  const setup = channel.receive() as Setup;
  for (let clean = true; clean;) {
    clean = await harness.run(setup, channel.receive() as Job);
    channel.send({ reply: "end", clean });
  }
}

// The judge notices the sudden end, and knows whether a step was under way.
void serve().finally(quit);

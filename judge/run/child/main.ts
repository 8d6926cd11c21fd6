import type { Job, Setup } from "../protocol.ts";
import { Channel } from "./channel.ts";
import { Harness } from "./harness.ts";
import { quit } from "./host.ts";

const channel = new Channel();

async function serve(): Promise<void> {
  const harness = new Harness(channel);
  channel.token = channel.receive() as string;
  channel.send({ reply: "ready" });
  const setup = channel.receive() as Setup;
  harness.adopt(setup);
  for (let clean = true; clean;) {
    clean = await harness.run(setup, channel.receive() as Job);
    channel.send({ reply: "end", clean });
  }
}

// The judge notices the sudden end, and knows whether a step was under way.
void serve().finally(() => {
  channel.flush();
  quit();
});

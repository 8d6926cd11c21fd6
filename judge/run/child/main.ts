import { isJob, type Setup } from "../protocol.ts";
import { Channel } from "./channel.ts";
import { Harness } from "./harness.ts";
import { quit } from "./host.ts";

const channel = new Channel();

async function serve(): Promise<void> {
  const harness = new Harness(channel);
  // From here on, the frames of Node's loader and of boot.ts are no longer under a submission's.
  await Promise.resolve();
  let setup: Setup | undefined;
  for (;;) {
    const requests = channel.receive();
    harness.expect(requests.filter(isJob));
    for (const request of requests) {
      if (isJob(request)) {
        const clean = await harness.run(setup as Setup, request);
        channel.send({ reply: "end", clean });
        if (!clean) return;
      } else if (typeof request === "string") {
        channel.token = request;
        channel.send({ reply: "ready" });
      } else {
        harness.adopt((setup = request));
      }
    }
  }
}

// The judge notices the sudden end, and knows whether a step was under way.
void serve().finally(() => {
  channel.flush();
  quit();
});

// The script of an exercise's page.
import { Bench } from "./bench.ts";
import { byId } from "./dom.ts";
import { connectPanes } from "./page.ts";
import { Submissions } from "./submissions.ts";

const submissions = new Submissions(new Bench());
connectPanes();
byId("submit").addEventListener("click", () => void submissions.submit());
document.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target instanceof HTMLAnchorElement) return;
    event.preventDefault();
    if (!event.repeat) void submissions.submit();
  },
  // Before the editor, which would add a line.
  { capture: true },
);
void submissions.resume();

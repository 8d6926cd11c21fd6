import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { writeAtomically } from "../../base/write.ts";
import { isExecutable, under, type Contents } from "../../template/generated.ts";
import { gradescopeFault } from "../run/faults.ts";
import { COMPILER, ENTRY, type Exporter } from "./judge-files.ts";
import { wholeExercise } from "./whole-exercise.ts";

const SETUP = `#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
chmod -R a+rX judge
chmod a+x judge/${COMPILER}
chmod -R go-rwx evaluation

# Ubuntu 22.04 has Node 12.
if ! node -e 'process.exit(process.features.require_module ? 0 : 1)' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y ca-certificates curl
  release=https://nodejs.org/dist/latest-v22.x
  cd "$(mktemp -d)"
  curl -fsSL --retry 3 "$release/SHASUMS256.txt" | grep 'linux-x64\\.tar\\.gz$' >checksum
  archive=$(awk '{ print $2 }' checksum)
  curl -fsSL --retry 3 -O "$release/$archive"
  sha256sum --check checksum
  tar -xzf "$archive" -C /usr/local --strip-components=1 --no-same-owner
  rm "$archive"
  hash -r
fi
node --version
`;

const RUN = `#!/usr/bin/env bash
root=$PWD
[ -d "$root/source/judge" ] || root=/autograder
mkdir -p "$root/results"
# This stays only if the judge never gets to replace it.
cat >"$root/results/results.json" <<'END'
${gradescopeFault("en")}END
PATH=$PATH:/usr/local/bin
chmod a+x "$root/source/judge/${COMPILER}"
exec node "$root/source/judge/${ENTRY}" gradescope "$root"
`;

export const exportGradescope: Exporter = async (request) => {
  const { plan, target, judge } = request;
  const { evaluation } = await wholeExercise(request);
  const file = /\.zip$/i.test(target) ? target : join(target, "autograder.zip");
  const contents = {
    "setup.sh": SETUP,
    run_autograder: RUN,
    ...under("evaluation", evaluation),
    ...under("judge", judge),
  };
  writeAtomically(file, await zipOf(contents));
  const points = Number(plan.tabs.reduce((sum, tab) => sum + tab.points, 0).toFixed(4));
  const line = `Wrote ${file}. Upload it to a programming assignment, and set its autograder points to ${points}.`;
  return { lines: [line], warnings: [] };
};

function zipOf(contents: Contents): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(contents))
    zip.addBuffer(Buffer.from(content), path, { mode: isExecutable(content) ? 0o100755 : 0o100644 });
  zip.end();
  return buffer(zip.outputStream);
}

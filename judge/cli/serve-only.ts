// The entry of the bundle that holds the site. bin/assay.cjs takes it for `assay serve`.
import { addServe } from "./commands/serve.ts";
import { runProgram } from "./program.ts";
import { serve } from "./serving.ts";

runProgram([(program) => addServe(program).action(serve)]);

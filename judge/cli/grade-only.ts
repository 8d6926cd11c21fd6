// The entry of a smaller bundle, which starts sooner. bin/assay.cjs takes it for `assay grade`.
import { addGrade } from "./commands/grade.ts";
import { runProgram } from "./program.ts";

runProgram([addGrade]);

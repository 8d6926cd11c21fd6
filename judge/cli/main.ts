import { addBatch } from "./commands/batch.ts";
import { addExport } from "./commands/export.ts";
import { addGrade } from "./commands/grade.ts";
import { addNew } from "./commands/new.ts";
import { addServe } from "./commands/serve.ts";
import { addSubmit } from "./commands/submit.ts";
import { addTemplate } from "./commands/template.ts";
import { addVerify } from "./commands/verify.ts";
import { addWorker } from "./commands/worker.ts";
import { runProgram } from "./program.ts";

runProgram([addGrade, addVerify, addNew, addTemplate, addExport, addBatch, addServe, addSubmit, addWorker]);

import { gradeCommand } from "assay-judge/template";

process.exitCode = await gradeCommand(import.meta.dirname, process.argv.slice(2));

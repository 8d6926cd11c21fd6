import { submitCommand } from "assay-judge/template";

process.exitCode = await submitCommand(import.meta.dirname, process.argv.slice(2));

import { CsvError, parse } from "csv-parse/sync";
import { decodeText } from "../../base/encoding.ts";
import { groupBy } from "../../base/group-by.ts";
import { InputError } from "../../base/problem.ts";
import { MEGABYTE } from "../../spec/limits.ts";

export interface TableRecord {
  /** Where it starts, counted from 1. */
  line: number;
  /** Trimmed. Records can differ in length. */
  fields: string[];
}

export const MAX_TABLE_BYTES: number = 16 * MEGABYTE;

/** Short lines cost the parser far more than their size says. */
const LINES_PER_MEGABYTE = 6250;

/** A name often holds a comma, so that comes last. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLED_RECORDS = 30;
const SAMPLED_CHARACTERS = 100_000;
const LAYOUT = { record_delimiter: "\n", relax_column_count: true, trim: true };
/** The first bytes of .xlsx and .ods, and of .xls. */
const WORKBOOK = /^(504b0304|d0cf11e0)/;
const TRIM = "Remove the columns and rows that are not needed.";
const SAVE_AS_CSV = 'Open it in your spreadsheet program, and save it as "CSV UTF-8".';

/** Reads a CSV file as spreadsheets save it, without its blank rows and columns. The headings are a record too. */
export function readTable(bytes: Buffer, file: string, maxBytes: number = MAX_TABLE_BYTES): TableRecord[] {
  if (WORKBOOK.test(bytes.toString("hex", 0, 4)))
    throw new InputError({ file, message: "this is a workbook or a zip, not a CSV file", remedy: SAVE_AS_CSV });
  if (bytes.length > maxBytes) {
    const message = `this file is larger than the limit of ${maxBytes / MEGABYTE} MB`;
    throw new InputError({ file, message, remedy: TRIM });
  }
  const saved = decodeText(bytes);
  if (saved.includes("\0")) throw new InputError({ file, message: "this is not a text file", remedy: SAVE_AS_CSV });
  const maxLines = Math.ceil(maxBytes / MEGABYTE) * LINES_PER_MEGABYTE;
  if (saved.split("\n", maxLines + 1).length > maxLines)
    throw new InputError({ file, message: `this file has more than the limit of ${maxLines} lines`, remedy: TRIM });
  const [hint = "", stated] = /^"?sep=(.)"?[,;\t]*$/imy.exec(saved) ?? [];
  const text = saved.slice(hint.length);
  const records = recordsOf(text, stated ?? delimiterOf(text.slice(0, SAMPLED_CHARACTERS)), file);
  const used = new Set(records.flatMap(({ fields }) => fields.flatMap((field, column) => (field ? [column] : []))));
  return records.map(({ line, fields }) => ({ line, fields: fields.filter((_, column) => used.has(column)) }));
}

/** The one that cuts most of the first records into the same number of fields. */
function delimiterOf(text: string): string {
  const fitOf = (delimiter: string): number => {
    const options = { ...LAYOUT, delimiter, relax_quotes: true, skip_records_with_error: true, to: SAMPLED_RECORDS };
    const cut = parse(text, { ...options, skip_empty_lines: true }).filter(({ length }) => length > 1);
    const alike = [...groupBy(cut, ({ length }) => length).values()].map(({ length }) => length);
    return cut.length + Math.max(0, ...alike);
  };
  const fits = DELIMITERS.map((delimiter) => (text.includes(delimiter) ? fitOf(delimiter) : 0));
  return DELIMITERS[fits.indexOf(Math.max(...fits))] as string;
}

function recordsOf(text: string, delimiter: string, file: string, allowsInnerQuotes = false): TableRecord[] {
  const records: TableRecord[] = [];
  let line = 1;
  const broken = (): InputError =>
    new InputError({
      file,
      line,
      message: "a field that starts with a quotation mark does not end with one",
      remedy: 'Put the whole field between quotation marks, and write each one inside it twice: "a ""b"" c".',
    });
  const add = (written: string[], { lines }: { lines: number }): null => {
    // The lenient parser keeps the opening mark of a field that is broken, and that may have swallowed other rows.
    if (allowsInnerQuotes && written.some((field) => field.startsWith('"'))) throw broken();
    const fields = written.map(plain);
    if (fields.some(Boolean)) records.push({ line, fields });
    line = lines + 1;
    return null;
  };
  try {
    parse(text, { ...LAYOUT, delimiter, relax_quotes: allowsInnerQuotes, on_record: add });
    return records;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === "INVALID_OPENING_QUOTE" && !allowsInnerQuotes) return recordsOf(text, delimiter, file, true);
    throw broken();
  }
}

/** `="007"` is how exports keep a spreadsheet from reading text as a number or a formula. */
function plain(field: string): string {
  const visible = field.replace(/[\u200B\u2060\uFEFF]/g, "").trim();
  return (/^="(.*)"$/.exec(visible)?.[1] ?? visible).normalize();
}

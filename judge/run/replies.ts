import { TextCache } from "../base/text-cache.ts";
import { STOP_CAUSES } from "../model/outcome.ts";
import { MAX_MOMENTS, MAX_VARIABLES, SORTS } from "../model/footprint.ts";
import { isValue } from "../values/validate.ts";
import { ONLY_RETURNED, type Reply } from "./protocol.ts";

/** Both are above what a value within its limits needs. They bound the memory that parsing a reply takes. */
const MAX_LINE_BYTES = 64 * 1024 * 1024;
const MAX_CONTAINERS = 2_000_000;
const MAX_NOISE_BYTES = 1024 * 1024;
const NEWLINE = 10;
const MAX_REMEMBERED_LINE = 8192;
const MAX_REMEMBERED_LENGTH = 1_000_000;

const remembered = new TextCache<Reply>(MAX_REMEMBERED_LENGTH);

/** Cuts the channel into replies. It throws on nothing, whatever arrives. */
export class ReplyReader {
  private parts: Buffer[] = [];
  private length = 0;
  private noise = 0;

  /** `folder` is the child's real home, which replies name as `alias` so that reports do not vary. */
  constructor(
    private readonly token: string,
    private readonly rename?: { folder: string; alias: string },
  ) {}

  get pendingBytes(): number {
    return this.length;
  }

  /** After "flood" or "malformed", the child can no longer be understood. */
  *read(chunk: Buffer): Generator<Reply | "flood" | "malformed"> {
    const { token } = this;
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      const bytes = this.length + end - start;
      if (bytes === 0) continue;
      const line =
        this.length === 0
          ? chunk.toString("utf8", start, end)
          : Buffer.concat([...this.parts.splice(0), chunk.subarray(start, end)]).toString();
      this.length = 0;
      const isSigned = line.startsWith(token);
      if (this.isFlood(isSigned, bytes)) return yield "flood";
      if (isSigned) yield rememberedReply(this.renamed(line.slice(token.length))) ?? "malformed";
      else this.noise += bytes;
    }
    if (start === chunk.length) return;
    this.parts.push(chunk.subarray(start));
    this.length += chunk.length - start;
    if (this.length < token.length) return;
    // No part is empty, so these hold the token however many have come.
    const head = Buffer.concat(this.parts.slice(0, token.length), token.length).toString("latin1");
    if (this.isFlood(head === token, this.length)) yield "flood";
  }

  private isFlood(isSigned: boolean, lineBytes: number): boolean {
    return isSigned ? lineBytes > MAX_LINE_BYTES : this.noise + lineBytes > MAX_NOISE_BYTES;
  }

  private renamed(line: string): string {
    return this.rename ? line.replaceAll(JSON.stringify(this.rename.folder).slice(1, -1), this.rename.alias) : line;
  }
}

/** Most of a class gives the same replies. They are shared, so nobody may change one. */
function rememberedReply(line: string): Reply | undefined {
  if (line.length > MAX_REMEMBERED_LINE) return parseReply(line);
  const known = remembered.get(line);
  if (known) return known;
  const reply = parseReply(line);
  // An exception is marked later, by what the program that threw it says.
  if (!reply || (reply.reply === "step" && (reply.ending.kind === "threw" || reply.footprint))) return reply;
  return remembered.keep(line, reply);
}

function parseReply(line: string): Reply | undefined {
  try {
    if (line.length > 2 * MAX_CONTAINERS && countContainers(line) > MAX_CONTAINERS) return undefined;
    const data: unknown = line.startsWith(ONLY_RETURNED)
      ? { reply: "step", ending: { kind: "returned", value: JSON.parse(line.slice(1)) }, stdout: "", stderr: "" }
      : JSON.parse(line);
    return isReply(data) ? (data as Reply) : undefined;
  } catch {
    return undefined;
  }
}

function countContainers(json: string): number {
  let count = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === "[" || character === "{")) count++;
  }
  return count;
}

type Test = (data: unknown) => boolean;

const isText: Test = (data) => typeof data === "string";
const isLabel: Test = (data) => typeof data === "string" && data.length <= 1000;
const isInteger: Test = Number.isSafeInteger;
const isPosition: Test = (data) => isInteger(data) && (data as number) > 0;
const isEncoded: Test = (data) => isValue(data);
const isRecord = (data: unknown): data is Record<string, unknown> =>
  typeof data === "object" && data !== null && !Array.isArray(data);

function optional(test: Test): Test {
  return (data) => data === undefined || test(data);
}

function oneOf(...options: readonly unknown[]): Test {
  return (data) => options.includes(data);
}

function listOf(test: Test, most: number): Test {
  return (data) => Array.isArray(data) && data.length <= most && data.every(test);
}

function shape(fields: Record<string, Test>): Test {
  const keys = Object.keys(fields);
  return (data) => isRecord(data) && keys.every((key) => fields[key]?.(data[key]));
}

function variants(tag: string, shapes: Record<string, Record<string, Test>>): Test {
  const tests = new Map<unknown, Test>(Object.entries(shapes).map(([name, fields]) => [name, shape(fields)]));
  return (data) => isRecord(data) && (tests.get(data[tag])?.(data) ?? false);
}

const isThrown = shape({
  sort: oneOf(undefined, "string", "truthy", "falsy", "object"),
  name: optional(isLabel),
  className: optional(isLabel),
  message: isText,
  classes: optional(listOf(isLabel, 100)),
  fields: optional(isEncoded),
  code: optional(isLabel),
  frames: listOf(shape({ name: isLabel, file: isText, line: isPosition, column: isPosition }), 100),
  isShallow: oneOf(undefined, true),
  stray: oneOf(undefined, "rejection", "callback"),
});

const isEnding = variants("kind", {
  returned: {
    value: isEncoded,
    promise: oneOf(undefined, true),
    isThis: oneOf(undefined, true),
    receiver: optional(isLabel),
  },
  threw: { error: isThrown },
  exited: { code: isInteger },
  missing: { name: isLabel, known: listOf(isLabel, 1000) },
  stopped: { cause: oneOf(...STOP_CAUSES.filter((cause) => cause !== "total")) },
});

const areChanges = optional(listOf(shape({ index: isInteger, before: isEncoded, after: isEncoded }), 100));

const isSort = oneOf(...SORTS);
const isGlimpse = shape({ text: isLabel, sort: isSort, holds: optional(isSort) });
const isFootprint = shape({
  hits: isInteger,
  isSpent: oneOf(undefined, true),
  waitedMs: Number.isFinite,
  lastHits: optional(listOf(listOf(isInteger, 2), 100_000)),
  moments: optional(
    listOf(
      shape({
        site: isInteger,
        hit: isInteger,
        values: listOf((data) => data === null || isGlimpse(data), MAX_VARIABLES),
      }),
      MAX_MOMENTS,
    ),
  ),
});

const isReply = variants("reply", {
  ready: {},
  output: { stdout: isText, stderr: isText },
  step: {
    ending: isEnding,
    spent: optional(shape({ clockMs: Number.isFinite, cpuMs: optional(Number.isFinite) })),
    stdout: isText,
    stderr: isText,
    exitCode: optional(isInteger),
    files: optional((data) => isRecord(data) && Object.values(data).every((text) => text === null || isText(text))),
    changed: areChanges,
    arguments: areChanges,
    footprint: optional(isFootprint),
  },
  end: { clean: oneOf(true, false) },
});

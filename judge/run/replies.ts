import { STOP_CAUSES } from "../model/outcome.ts";
import { MAX_MOMENTS, MAX_VARIABLES, SORTS } from "../model/footprint.ts";
import { isValue } from "../values/validate.ts";
import { type Reply } from "./protocol.ts";

/** Both are above what a value within its limits needs. They bound the memory that parsing a reply takes. */
const MAX_LINE_BYTES = 64 * 1024 * 1024;
const MAX_CONTAINERS = 2_000_000;
const MAX_NOISE_BYTES = 1024 * 1024;
const NEWLINE = 10;

/** Cuts the channel into replies. It throws on nothing, whatever arrives. */
export class ReplyReader {
  private parts: Buffer[] = [];
  private length = 0;
  private noise = 0;
  private signed: boolean | undefined;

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
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start);
      if (end === start && this.length === 0) {
        start++;
        continue;
      }
      const part = chunk.subarray(start, end < 0 ? chunk.length : end);
      start += part.length + 1;
      this.parts.push(part);
      this.length += part.length;
      if (this.signed === undefined && this.length >= this.token.length) {
        this.signed = this.joined().toString("latin1", 0, this.token.length) === this.token;
      }
      if (this.signed ? this.length > MAX_LINE_BYTES : this.noise + this.length > MAX_NOISE_BYTES) return yield "flood";
      if (end < 0) return;
      const line = this.signed ? this.joined().toString("utf8", this.token.length) : undefined;
      this.noise += this.signed ? 0 : this.length;
      [this.parts, this.length, this.signed] = [[], 0, undefined];
      if (line !== undefined) yield parseReply(this.renamed(line)) ?? "malformed";
    }
  }

  private joined(): Buffer {
    return this.parts.length === 1 ? (this.parts[0] as Buffer) : Buffer.concat(this.parts);
  }

  private renamed(line: string): string {
    return this.rename ? line.replaceAll(JSON.stringify(this.rename.folder).slice(1, -1), this.rename.alias) : line;
  }
}

function parseReply(line: string): Reply | undefined {
  try {
    if (line.length > 2 * MAX_CONTAINERS && countContainers(line) > MAX_CONTAINERS) return undefined;
    const data: unknown = JSON.parse(line);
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

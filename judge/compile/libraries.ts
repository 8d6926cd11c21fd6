/** What each of TypeScript's libraries after ES2023 declares. The first name tells whether a version of Node has it. */
const ADDITIONS: Record<string, string> = {
  "es2024.arraybuffer": "ArrayBuffer.prototype.resize",
  "es2024.collection": "Map.groupBy",
  "es2024.object": "Object.groupBy",
  "es2024.promise": "Promise.withResolvers",
  "es2024.regexp": "RegExp.prototype.unicodeSets",
  "es2024.sharedmemory": "Atomics.waitAsync",
  "es2024.string": "String.prototype.isWellFormed String.prototype.toWellFormed",
  "es2025.collection": membersOf(
    "Set",
    "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom",
  ),
  "es2025.float16": "Float16Array Math.f16round",
  "es2025.intl": "Intl.DurationFormat",
  "es2025.iterator": `Iterator ${membersOf("Iterator", "map filter take drop flatMap reduce toArray forEach some every find")}`,
  "es2025.promise": "Promise.try",
  "es2025.regexp": "RegExp.escape",
  "es2026.array": "Array.fromAsync",
  "es2026.collection": membersOf("Map", "getOrInsert getOrInsertComputed"),
  "es2026.error": "Error.isError",
  "es2026.iterator": "Iterator.concat",
  "es2026.json": "JSON.rawJSON JSON.isRawJSON",
  "es2026.math": "Math.sumPrecise",
  "es2026.typedarrays": `Uint8Array.fromBase64 Uint8Array.fromHex ${membersOf("Uint8Array", "toBase64 toHex")}`,
  "esnext.disposable": "Symbol.dispose DisposableStack AsyncDisposableStack",
  "esnext.temporal": "Temporal",
};

function membersOf(owner: string, names: string): string {
  return names.replace(/\w+/g, `${owner}.prototype.$&`);
}

function exists(path: string): boolean {
  const names = path.split(".");
  const owner = names.slice(0, -1).reduce((outer: unknown, name) => Reflect.get(Object(outer), name), globalThis);
  return (names.at(-1) ?? "") in Object(owner);
}

/** The declarations of what this version of Node has, which is also what its children have. */
export function languageLibraries(): string[] {
  const present = Object.entries(ADDITIONS).filter(([, paths]) => exists(paths.split(" ")[0] ?? ""));
  return ["es2023", "esnext.decorators", ...present.map(([library]) => library)];
}

/** The parts of the language that this version of Node lacks, such as `Set.prototype.union`. */
export function missingFeatures(): string[] {
  return Object.values(ADDITIONS).flatMap((paths) => paths.split(" ").filter((path) => !exists(path)));
}

export const NODE_NAME = `Node ${Number.parseInt(process.versions.node)}`;

/** The compiler advises to change the `lib` option, which no submission can. */
export function withoutLibraryAdvice(text: string): string {
  return text.replace(/Do you need to change your target library\?.*/, (advice) =>
    advice.includes("'dom'")
      ? "It exists in browsers, but not in Node."
      : `It is newer than ${NODE_NAME}, which runs this code.`,
  );
}

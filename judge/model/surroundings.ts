/** The instructor's modules, which run in the sandbox beside a submission. Paths are relative to the spec. */
export interface Beside {
  /** With all that they import. */
  files: Record<string, string>;
  /** The files that a submission may import. */
  provided: string[];
  /** What runs before a submission, the setup module last. Their exports are in scope in every step. */
  entries: string[];
}

/** npm packages as CommonJS, with every import resolved. */
export interface PackageCode {
  /** The module for each specifier that may be imported. */
  entries: Record<string, string>;
  modules: Record<string, { code: string; imports: Record<string, string>; isEsModule?: true | undefined }>;
}

export interface Packages extends PackageCode {
  /** Of those that the spec lists, and of their types. */
  versions: Record<string, string>;
  /** Their declarations, by their path under `/node_modules`. */
  types: Record<string, string>;
}

/** What every case with a document has in scope in lower case. The classes of the DOM come too. */
export const DOM_GLOBALS: readonly string[] =
  "window document location history navigator localStorage sessionStorage customElements getComputedStyle matchMedia addEventListener removeEventListener dispatchEvent requestAnimationFrame cancelAnimationFrame alert confirm".split(
    " ",
  );

/** The names under `packages` in the spec. */
export function listedIn({ versions }: Packages): string[] {
  return Object.keys(versions).filter((name) => !name.startsWith("@types/"));
}

import type { Program } from "acorn";

/** One file as JavaScript, before it is wrapped. */
export interface Unit {
  file: string;
  text: string;
  tree: Program;
  isTypeScript: boolean;
  isEsModule: boolean;
  isStrict: boolean;
  /** An `.mjs` file gets Node's rules to the letter. Other names leave room for those of TypeScript's tools. */
  isExact: boolean;
  /** Whether the compiler made CommonJS of it. */
  wasConverted: boolean;
  /** The file that each of its imports means, by specifier. */
  targets: Map<string, string>;
}

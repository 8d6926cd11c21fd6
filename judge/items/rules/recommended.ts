/** Likely mistakes, and the few habits that every course teaches. The list is ours, so an update of oxlint changes no grade. */
export const RECOMMENDED: string[] = `
  eqeqeq no-var prefer-const no-unused-vars no-unused-expressions no-unused-labels no-unused-private-class-members
  no-unreachable no-debugger no-eval no-with no-empty no-empty-pattern no-extra-boolean-cast no-useless-catch
  no-useless-escape no-useless-rename no-self-assign no-self-compare no-cond-assign no-constant-condition
  no-constant-binary-expression no-dupe-else-if no-dupe-keys no-dupe-class-members no-duplicate-case no-fallthrough
  no-sparse-arrays no-unsafe-finally no-unsafe-negation no-unsafe-optional-chaining no-const-assign no-func-assign
  no-class-assign no-global-assign no-shadow-restricted-names no-async-promise-executor no-loss-of-precision
  no-new-wrappers no-throw-literal for-direction getter-return use-isnan valid-typeof
  typescript/no-wrapper-object-types typescript/no-extra-non-null-assertion typescript/no-duplicate-enum-values
  oxc/bad-comparison-sequence oxc/bad-object-literal-comparison oxc/const-comparisons oxc/missing-throw`
  .trim()
  .split(/\s+/);

import type { Language } from "../base/language.ts";
import { jsonText, type Contents } from "./generated.ts";
import { ownManifest, type Dependency } from "./judge-package.ts";
import { readme, type Listed } from "./readme.ts";

/** The last major version that runs on Node 20. */
const VITEST = "^4.1.0";
/** vitest would take version 8, whose native parts add 20 MB to every student's install. */
const VITE = "^7.1.0";

const VITEST_CONFIG = `import { existsSync } from "node:fs";
import { relative } from "node:path";
import { reporter } from "assay-judge/template";
import { defineConfig } from "vitest/config";

/** The test file of the exercise that a file belongs to. */
function testsOf(file) {
  const parts = relative(import.meta.dirname, file).split(/[\\\\/]/).slice(1);
  return parts.map((_, index) => \`tests/\${parts.slice(0, index + 1).join("/")}.test.js\`).filter(existsSync);
}

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js", "exercises/**/*.test.{ts,js}"],
    // For every failure in vitest's own form: npm test -- --reporter=default
    reporters: [reporter],
    // The judge has time limits of its own.
    testTimeout: 0,
    // The judge reads your code and the tests do not import it, so vitest has to be told what to rerun.
    watchTriggerPatterns: [{ pattern: /\\/exercises\\//, testsToRun: testsOf }],
  },
});
`;

export const TEST_FILE = `import { loadTests } from "assay-judge/template";
import { describe, test } from "vitest";

for (const tab of loadTests(import.meta.filename)) {
  describe(tab.name, () => {
    for (const { name, run } of tab.tests) test.skipIf(!run)(name, (context) => run(context));
  });
}
`;

const scriptFor = (command: string): string => `import { ${command} } from "assay-judge/template";

process.exitCode = await ${command}(import.meta.dirname, process.argv.slice(2));
`;

const WORKFLOW = `name: Tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install
      - run: npm run grade -- --format github
`;

const GITLAB_JOB = `test:
  image: node:22
  script:
    - npm install
    - npm run grade -- --junit reports
  artifacts:
    when: always
    reports:
      junit: reports/*.xml
`;

const TSCONFIG = {
  compilerOptions: {
    target: "es2022",
    lib: ["esnext"],
    module: "preserve",
    moduleDetection: "force",
    types: ["node"],
    strict: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ["exercises"],
};

/** What a student's editor needs for the exercises. The recorded tests carry their own. */
export interface Needs {
  packages: Record<string, string>;
  hasDom: boolean;
}

/** What a template holds besides its exercises. */
export function repositoryFiles(exercises: Listed[], judge: Dependency, language: Language, needs: Needs): Contents {
  const lib = [...TSCONFIG.compilerOptions.lib, ...(needs.hasDom ? ["dom"] : [])];
  const manifest = {
    name: "exercises",
    private: true,
    type: "module",
    engines: { node: "^20.19 || >=22.12" },
    scripts: {
      test: "vitest run",
      grade: "node tests/grade.js",
      watch: "vitest watch",
      submit: "node tests/submit.js",
    },
    devDependencies: {
      "@types/node": ownManifest().dependencies["@types/node"],
      "assay-judge": judge.specifier,
      vite: VITE,
      vitest: VITEST,
      ...needs.packages,
    },
  };
  return {
    "README.md": readme(exercises, judge.isPath === true, language),
    "package.json": jsonText(manifest),
    "tsconfig.json": jsonText({ ...TSCONFIG, compilerOptions: { ...TSCONFIG.compilerOptions, lib } }),
    "vitest.config.js": VITEST_CONFIG,
    "tests/grade.js": scriptFor("gradeCommand"),
    "tests/submit.js": scriptFor("submitCommand"),
    ".gitattributes": "* text=auto eol=lf\n",
    ".gitignore": "node_modules/\nreports/\n",
    // A lock file that a student commits then works with any registry.
    ".npmrc": "omit-lockfile-registry-resolved=true\n",
    ".github/workflows/tests.yml": WORKFLOW,
    ".gitlab-ci.yml": GITLAB_JOB,
    ...judge.files,
  };
}

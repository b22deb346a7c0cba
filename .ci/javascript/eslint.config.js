// @ts-check
// The pages' files that unchecked.json lists are from release 0.1, which predates these checks.

import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

/** @type {string[]} */
const unchecked = JSON.parse(readFileSync(new URL("unchecked.json", import.meta.url), "utf8"));

/** @type {import("eslint").Rule.RuleModule} */
const typeChecked = {
  create: (context) => ({
    Program(node) {
      if (context.sourceCode.lines[0] !== "// @ts-check") {
        context.report({ node, message: "Start with // @ts-check, or the type checker skips the file." });
      }
    },
  }),
};

export default [
  { ignores: [".venv/", "build/", ...unchecked.map((name) => `interpreter/rulerun/web/static/${name}`)] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { project: { rules: { "type-checked": typeChecked } } },
    rules: { "project/type-checked": "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["editors/**"], languageOptions: { sourceType: "commonjs" } },
];

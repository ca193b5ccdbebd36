// Paths are from the root of the repository, where `npm run lint` runs ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  {
    files: ["templates/**/*.js"],
    languageOptions: { sourceType: "script", ecmaVersion: 2022 },
    // The scripts share one scope, which tsc sees and ESLint does not.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    files: ["tests/browser/*.js"],
    // Some of their functions run in the page.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];

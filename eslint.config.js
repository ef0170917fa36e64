import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target", "data", "fuzz", ".*", "console/dist", "console/src/api/openapi.d.ts"] },
  js.configs.recommended,
  { files: ["companion/**"], languageOptions: { globals: globals.node } },
  { files: ["templates/**", "server/graphics/**"], languageOptions: { globals: globals.browser } },
  {
    // These two run as one function, and share its names.
    files: ["server/graphics/**"],
    languageOptions: { sourceType: "commonjs" },
  },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["console/src/**"] })),
  {
    files: ["console/src/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  ...typescript.configs.recommended.map((config) => ({
    ...config,
    files: ["console/*.ts", "console/tests/*.ts", "tests/clients/*.ts"],
  })),
];

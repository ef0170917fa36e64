import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "data", "fuzz", ".*"] },
  js.configs.recommended,
  { files: ["templates/**", "server/graphics/**"], languageOptions: { globals: globals.browser } },
  {
    // These two run as one function, and share its names.
    files: ["server/graphics/**"],
    languageOptions: { sourceType: "commonjs" },
  },
];

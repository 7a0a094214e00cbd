import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A shader's text has to stay text.",
        })),
      ],
    },
  },
  // The page's files are joined into one classic script.
  {
    files: ["*.js"],
    ignores: ["eslint.config.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { files: ["test/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

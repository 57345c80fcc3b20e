import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Users' text stays text: build elements with el()." },
        { property: "randomUUID", message: "It is missing on plain-HTTP pages: use newId()." },
      ],
    },
  },
  {
    files: ["static/js/{lib,ink,live}/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ group: ["**/board/*", "**/pages/*"], message: "Shared modules know nothing of graphs." }] },
      ],
    },
  },
];

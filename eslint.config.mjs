import js from "@eslint/js";
import globals from "globals";

// A page's text stays text, so the viewer never uses anything that parses markup.
const PARSES_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "max-len": ["error", 100],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-globals": ["error", "fetch", "XMLHttpRequest", "WebSocket"],
      "no-restricted-syntax": [
        "error",
        ...PARSES_MARKUP.map((name) => `Identifier[name="${name}"]`),
      ],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // This one runs in crawled pages, and its job is to read their markup.
  { files: ["src/sitewalk/fetch/in_page.js"], rules: { "no-restricted-syntax": "off" } },
  { files: ["bench/**"], languageOptions: { globals: globals.node } },
];

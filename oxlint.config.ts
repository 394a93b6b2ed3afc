import globals from "globals";
import { defineConfig } from "oxlint";

/** These directories of src/ give the same result, bit for bit, in every engine. */
const DETERMINISTIC = ["sim", "ai", "planners", "migrations"];
/** The command line imports these, so they may use nothing that only a browser has. */
const ALSO_IN_NODE = ["cli", "experiments", "import", "levels", "bots", "analysis", "match", "formats"];

/** These differ between engines in the last bit, or from run to run. */
const UNSTABLE_MATH = [
  ...["random", "pow", "exp", "expm1", "log", "log1p", "log2", "log10", "hypot", "cbrt", "atan2"],
  ...["sin", "cos", "tan"].flatMap((name) => [name, `a${name}`, `${name}h`, `a${name}h`]),
];

export default defineConfig({
  plugins: ["typescript", "oxc"],
  jsPlugins: ["./scripts/lint-rules.js"],
  categories: { correctness: "error" },
  ignorePatterns: ["tests/fixtures/**/*.js"],
  rules: {
    "no-unused-vars": ["error", { ignoreRestSiblings: true }],
    // It misses a private method that is called on another instance.
    "no-unused-private-class-members": "off",
    "no-case-declarations": "error",
    "no-empty": "error",
    "no-fallthrough": "error",
    "no-var": "error",
    "prefer-const": "error",
    "siegestrain/await-property-assertions": "error",
    "siegestrain/no-vague-names": "error",
    "typescript/ban-ts-comment": "error",
    "typescript/no-explicit-any": "error",
  },
  overrides: [
    {
      files: ["src/**"],
      rules: { "typescript/explicit-function-return-type": ["error", { allowExpressions: true }] },
    },
    {
      files: ALSO_IN_NODE.map((directory) => `src/${directory}/**`),
      rules: {
        "no-restricted-globals": [
          "error",
          ...Object.keys(globals.browser).filter((name) => !(name in globals.node)),
        ],
      },
    },
    {
      files: DETERMINISTIC.map((directory) => `src/${directory}/**`),
      rules: {
        "no-restricted-properties": [
          "error",
          ...UNSTABLE_MATH.map((property) => ({ object: "Math", property })),
        ],
        "no-restricted-globals": [
          "error",
          "Date",
          "Intl",
          ...Object.keys({ ...globals.browser, ...globals.node }),
        ],
        "siegestrain/no-exponent-operator": "error",
      },
    },
  ],
});

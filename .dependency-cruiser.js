// The rules on what may import what. `npm run lint` checks them, imports of types included.

/** A directory of src/ may import itself and the tiers after its own. */
const TIERS = [
  ["ui", "cli"],
  ["render", "charts"],
  ["editor", "experiments"],
  ["import"],
  ["levels"],
  ["bots"],
  ["match/session"],
  ["analysis"],
  ["match/(?:loop|replay)"],
  ["migrations"],
  ["formats", "ai"],
  ["sim", "overlay"],
  ["planners"],
];

const folders = (names) => `^src/(${names.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });
const inFolder = "^src/[^/]+/";

export default {
  forbidden: [
    ...TIERS.flatMap((names, tier) =>
      names.map((name) =>
        forbid(
          `${name}-imports-lower-tiers-only`,
          { path: folders([name]) },
          { path: folders(TIERS.slice(0, tier + 1).flat()), pathNot: folders([name]) },
        ),
      ),
    ),
    forbid("every-folder-has-a-tier", { path: inFolder, pathNot: folders(TIERS.flat()) }, {}),
    forbid("no-import-cycles", {}, { circular: true }),
    forbid("only-the-field-uses-phaser", { pathNot: "^src/render/field/" }, { path: "node_modules/phaser/" }),
    forbid(
      "only-entry-files-load-the-field",
      { path: inFolder, pathNot: "^src/render/field/" },
      { path: "^src/render/field/" },
    ),
    forbid(
      "only-the-replay-reader-loads-migrations",
      { pathNot: ["^src/migrations/", "/migrate-replay\\.ts$"] },
      { path: "^src/migrations/" },
    ),
    forbid(
      "rules-import-no-search",
      { path: "^src/sim/" },
      // A level may hold a ship's genome, as data.
      { path: "^src/planners/", pathNot: ["^src/planners/core/", "^src/planners/sea/genome\\.ts$"] },
    ),
    forbid("core-imports-no-search", { path: "^src/planners/core/" }, { path: "^src/planners/(?!core/)" }),
    forbid("only-charts-use-plot", { pathNot: "^src/charts/" }, { path: "node_modules/@observablehq/" }),
    forbid("only-ui-uses-preact", { path: inFolder, pathNot: "^src/ui/" }, { path: "node_modules/preact/" }),
    forbid("only-cli-uses-node", { pathNot: "^src/cli/" }, { dependencyTypes: ["core"] }),
    forbid(
      "lane-kinds-keep-apart",
      { path: "^src/sim/navigation/(land|sea|heights)/" },
      { path: "^src/sim/navigation/(land|sea|heights)/", pathNot: "^src/sim/navigation/$1/" },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};

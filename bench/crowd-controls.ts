// How much of a crowd's recovery after a drop is due to the baseline searches, and how much to the GA. Quotas are
// pinned, so the results are the same on every machine.
import { PINNED_QUOTA } from "../src/sim/world/time.ts";
import { DEFAULT_AND_CONTROLS, withLanePlanner } from "./lane-controls.ts";
import { playCrowdGames } from "./lane-crowd.ts";
import { measureRecoveries } from "./recovery.ts";
import { mean, toPercent, type Section } from "./report.ts";
import { playBattleGames } from "./battle.ts";

export function measureCrowdControls(seed: number): Section {
  const scenes = [
    ["200 creeps", PINNED_QUOTA, (quota) => playCrowdGames(seed, { quota })],
    ["200 creeps", PINNED_QUOTA / 4, (quota) => playCrowdGames(seed, { quota })],
    ["1,000 creeps", PINNED_QUOTA, () => playBattleGames(seed, 1000, { keepsDrops: true, budgetMs: null })],
  ];
  const rows = scenes.flatMap(([crowd, quota, play]) =>
    Object.keys(DEFAULT_AND_CONTROLS).map((planner) => {
      const games = withLanePlanner(planner, () => play(quota));
      const recovered = games.flatMap(({ level, drops }) =>
        drops.flatMap((drop) => measureRecoveries(level, drop)),
      );
      return { crowd, quota, planner, affected: recovered.length, "% recovered": toPercent(mean(recovered)) };
    }),
  );
  return {
    title: "Recovery after a drop on a pinned quota: the default and its controls",
    rows,
    targets: [],
  };
}

import type { Command } from "../sim/commands.ts";
import { CREEPS } from "../sim/content/creeps.ts";
import { type Targeting, TOWERS } from "../sim/content/towers.ts";
import type { BotGame } from "./game.ts";
import { estimateNextWaveRisk } from "./wave-simulation.ts";

/**
 * Sets targeting to `"strongest"` if the next wave has a creep with `livesTaken > 1` and that lowers
 * `estimateNextWaveRisk`. Otherwise sets it to `"first"`.
 */
export function updateTowerTargeting(game: BotGame): void {
  const { level, world } = game;
  const buildTargetingCommands = (targeting: Targeting): Command[] =>
    world.towers
      .filter(
        (tower) => TOWERS[tower.type].delivery !== "pulse" && (tower.targeting ?? "first") !== targeting,
      )
      .map(({ cell }) => ({ type: "setTargeting", cell, targeting }));
  const [firstCommands, strongestCommands] = [
    buildTargetingCommands("first"),
    buildTargetingCommands("strongest"),
  ];
  const hasBigCreep = level.waves[world.wave].groups.some(({ creep }) => CREEPS[creep].livesTaken > 1);
  const isStrongestSafer =
    hasBigCreep && estimateNextWaveRisk(game, strongestCommands) < estimateNextWaveRisk(game, firstCommands);
  for (const command of isStrongestSafer ? strongestCommands : firstCommands) game.issue(command);
}

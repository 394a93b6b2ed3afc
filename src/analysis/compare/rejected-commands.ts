// Recorded commands that a rerun refused, with the reasons as text for the player.
import { computePrice } from "../../sim/building/building.ts";
import type { Command } from "../../sim/commands.ts";
import { TOWERS } from "../../sim/content/towers.ts";
import type { Cell } from "../../sim/world/level.ts";
import { type Refusal, REFUSALS } from "../../sim/building/refusals.ts";
import type { Simulation } from "../../sim/simulation.ts";
import { findTowerAt } from "../../sim/world/world.ts";
import type { WaveTime } from "./wave-clock.ts";

/** A command that was refused when it fell due. */
export interface RejectedCommand {
  readonly tick: number;
  readonly time: WaveTime;
  readonly cell: Cell | undefined;
  /** Such as "Build a gun at 6, 3". */
  readonly action: string;
  readonly refusal: Refusal;
  readonly reason: string;
  /** The tick at which a retry succeeded, or null if none did. */
  acceptedTick: number | null;
}

/** These refusals result from an earlier one, which the text in `REFUSALS` would not explain. */
const FOLLOW_ON_REASONS: Partial<Record<Refusal, string>> = {
  noTower: "That tower was never built",
  nothingToUndo: "The purchase that it took back was never made",
  noAlternative: "The tower missed an earlier upgrade",
  waveRunning: "The wave before was still coming in",
};

/** The rest are given by the page for the player: the governor's quotas, and the restart after a save. */
export function isPlayerCommand({ type }: Command): boolean {
  return type !== "setQuota" && type !== "restartPlanners";
}

export function createRejectedCommand(
  sim: Simulation,
  command: Command,
  refusal: Refusal,
  time: WaveTime,
): RejectedCommand {
  const { world } = sim;
  const cell = "cell" in command ? command.cell : undefined;
  const tower = cell && findTowerAt(world, cell);
  const type = command.type === "build" ? command.tower : tower?.type;
  const target = `the ${type ? TOWERS[type].name.toLowerCase() : "tower"} at ${cell?.join(", ")}`;
  const actions: Partial<Record<Command["type"], string>> = {
    build: `Build ${target}`,
    upgrade: `Upgrade ${target}`,
    sell: `Sell ${target}`,
    setTargeting: `Aim ${target}`,
    undo: "Undo",
    startWave: `Call wave ${world.wave + 1}`,
  };
  const reason =
    refusal === "gold"
      ? `${REFUSALS.gold}: ${world.gold} of ${computePrice(sim, type!, (tower?.level ?? 0) + 1)}`
      : (FOLLOW_ON_REASONS[refusal] ?? REFUSALS[refusal]);
  const action = actions[command.type] ?? command.type;
  return { tick: world.tick, time, cell, action, refusal, reason, acceptedTick: null };
}

// A version 1 replay holds commands and no decisions. Its migration plays the commands against the planners of
// release 0.1.0, and records what they decide.
//
// Those planners are still the ones in ai/ and planners/. Before you change how one of them decides, copy the files
// that this migration needs into this directory. tests/migrations/corpus-v1.test.ts fails until you do.
import { EnemyAi } from "../../ai/enemy-ai.ts";
import type { TimedDecision } from "../../formats/saves/decision-schema.ts";
import type { Replay } from "../../formats/saves/replay-file.ts";
import { createWorld } from "../../sim/world/create-world.ts";
import { hashWorld } from "../../sim/world/hash.ts";
import { Simulation } from "../../sim/simulation.ts";

export interface Migration {
  /** It has no `unmigrated` part. Its checkpoints and its hash are the stored ones. */
  readonly replay: Replay;
  /** False if the planners did not reach the stored hash, which means that the file has been changed. */
  readonly isVerified: boolean;
}

/** @param onTick Called after each tick, with the count of ticks played out of `unmigrated.ticks`. */
export function recordDecisions(
  { unmigrated, ...replay }: Replay,
  onTick?: (tickCount: number) => void,
): Migration {
  const { commandCount, ticks, hash } = unmigrated!;
  const world = createWorld(replay.level, replay.seed);
  const sim = new Simulation(replay.level, world);
  const decisions: TimedDecision[] = [];
  const ai = new EnemyAi(sim, {
    submit(decision) {
      decisions.push({ tick: world.tick, ...decision });
      sim.applyDecision(decision);
    },
  });
  sim.decisionSource = ai;
  const runUntil = (tick: number): void => {
    while (world.tick < tick && world.outcome === "unfinished") {
      sim.step();
      onTick?.(world.tick);
    }
  };
  for (const command of replay.commands.slice(0, commandCount)) {
    runUntil(command.tick);
    sim.apply(command);
  }
  runUntil(ticks);
  return {
    replay: {
      ...replay,
      decisions: [...decisions, ...replay.decisions],
      rollouts: ai.rolloutCount + replay.rollouts,
    },
    isVerified: hashWorld(world) === hash,
  };
}

import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import type { TimedDecision } from "../../formats/saves/decision-schema.ts";
import {
  type Replay,
  REPLAY_FORMAT,
  type TimedCommand,
  type UnmigratedPart,
} from "../../formats/saves/replay-file.ts";
import { type Block, expandBlocks, packBlock, packList } from "../../formats/saves/packed-list.ts";
import type { Decision } from "../../sim/decisions.ts";
import { hashWorld } from "../../sim/world/hash.ts";
import type { Simulation } from "../../sim/simulation.ts";
import { RULES_VERSION } from "../../sim/world/world.ts";

/** Packing this many decisions takes about a millisecond. Unpacked, an hour of a sandbox's would take 10 MB. */
const DECISIONS_PER_BLOCK = 256;

/** What a match has recorded so far. The lists only grow, and their items never change. */
export class ReplayRecorder {
  commands: TimedCommand[] = [];
  checkpoints: Checkpoint[] = [];
  rollouts = 0;
  unmigrated: UnmigratedPart | undefined = undefined;
  /** The version of the rules that the game began under. */
  private rules = RULES_VERSION;
  /** The decisions are `earlierDecisions`, which are mostly packed, and then `latestDecisions`. */
  private earlierDecisions: (TimedDecision | Block)[] = [];
  private latestDecisions: TimedDecision[] = [];
  private readonly sim: Simulation;

  constructor(sim: Simulation) {
    this.sim = sim;
  }

  addDecision(decision: Decision): void {
    if (this.latestDecisions.push({ tick: this.sim.world.tick, ...decision }) === DECISIONS_PER_BLOCK)
      this.earlierDecisions.push(packBlock(this.latestDecisions.splice(0)));
  }

  /** Copies the part of `replay` that led to the current world, which came after `commandCount` commands. */
  continueFrom(replay: Replay, commandCount: number): void {
    const { world } = this.sim;
    const { unmigrated } = replay;
    this.commands = replay.commands.slice(0, commandCount);
    this.earlierDecisions = packDecisionsBefore(replay, world.tick);
    this.checkpoints = replay.checkpoints.filter(({ command }) => command < commandCount);
    this.rollouts = replay.rollouts;
    this.rules = replay.rules;
    const isWithinUnmigrated = unmigrated && commandCount < unmigrated.commandCount;
    this.unmigrated = isWithinUnmigrated
      ? { commandCount, ticks: world.tick, hash: hashWorld(world) }
      : unmigrated;
  }

  /**
   * Fills in the decisions of the `unmigrated` part.
   * @param migrated The verified migration of an earlier `toReplay()` of this recorder.
   * @param addedRollouts The rollouts that the migration counted.
   */
  completeMigration(migrated: Replay, addedRollouts: number): void {
    const endTick = this.unmigrated?.ticks ?? 0;
    this.earlierDecisions = packDecisionsBefore(migrated, endTick).concat(this.earlierDecisions);
    this.rollouts += addedRollouts;
    this.unmigrated = undefined;
  }

  toReplay(): Replay {
    const { level, world } = this.sim;
    return {
      format: REPLAY_FORMAT,
      version: 2,
      rules: this.rules,
      level,
      seed: world.seed,
      commands: [...this.commands],
      decisions: this.earlierDecisions.concat(this.latestDecisions),
      checkpoints: [...this.checkpoints],
      ticks: world.tick,
      hash: hashWorld(world),
      rollouts: this.rollouts,
      ...(this.unmigrated && { unmigrated: this.unmigrated }),
    };
  }
}

function packDecisionsBefore({ decisions }: Replay, endTick: number): (TimedDecision | Block)[] {
  return packList(expandBlocks(decisions).filter(({ tick }) => tick < endTick));
}

import stringify from "fast-json-stable-stringify";
import type { FormatError } from "../../formats/reading.ts";
import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import { expandBlocks } from "../../formats/saves/packed-list.ts";
import type { Replay } from "../../formats/saves/replay-file.ts";
import { hashWorld } from "../../sim/world/hash.ts";
import type { Refusal } from "../../sim/building/refusals.ts";
import { copyWorld, RULES_VERSION } from "../../sim/world/world.ts";
import { Match, type Playback } from "../loop/match.ts";

/**
 * How a match is to play `replay`. Undefined if it was made under other rules: its decisions would not fit the game
 * that these rules play, so live planners decide.
 */
export function createPlayback(replay: Replay, hasPlanners: boolean): Playback | undefined {
  if (replay.unmigrated)
    throw new Error("replay.unmigrated is set; pass the replay through migrateReplay first");
  return replay.rules === RULES_VERSION
    ? { decisions: expandBlocks(replay.decisions), hasPlanners }
    : undefined;
}

/** A match that plays a replay's commands and decisions, and takes no others. It notices when it diverges. */
export class ReplayMatch extends Match {
  readonly replay: Replay;
  /** Whether a checkpoint's hash, a command's result or the final hash has differed from the recording. */
  hasDiverged = false;
  /** Whether `start` is a tick at which the recorded planners had state, which this match's planners lack. */
  readonly isStartedMidGame: boolean;
  /** How many of the replay's commands have been given. */
  private commandsIssued: number;

  /**
   * @param start A world of the replay, and how many commands came before it. By default, the beginning.
   * @param hasPlanners Whether the planners run beside the recording, to be profiled.
   */
  constructor(replay: Replay, start?: Checkpoint, hasPlanners: boolean = false) {
    super(
      replay.level,
      start ? copyWorld(start.world) : replay.seed,
      undefined,
      createPlayback(replay, hasPlanners),
    );
    this.replay = replay;
    this.isStartedMidGame = start !== undefined && !replay.checkpoints.includes(start);
    this.commandsIssued = start?.command ?? 0;
    this.restoreBudget(replay.commands.slice(0, this.commandsIssued));
    this.issueDueCommands();
  }

  /** Set once a decision has proved illegal. Playback ends with that tick. */
  get error(): FormatError | null {
    return this.recordedDecisions?.error ?? null;
  }

  override get isOver(): boolean {
    return super.isOver || this.world.tick >= this.replay.ticks || this.error !== null;
  }

  override get waveStarts(): readonly Checkpoint[] {
    return this.replay.checkpoints.filter(({ command }) => command < this.commandsIssued);
  }

  override issue(): Refusal {
    return "gameOver";
  }

  /** The recording holds every change of quota, so no governor may add its own. */
  override setBudget(): void {}

  override tick(): void {
    if (this.isOver) return;
    super.tick();
    this.issueDueCommands();
  }

  /** Throws `error`, if a decision is illegal. */
  playToEnd(): this {
    while (!this.isOver) this.tick();
    if (this.error) throw this.error;
    return this;
  }

  override toReplay(): Replay {
    return this.replay;
  }

  /** The current state, for use as the `start` of another `ReplayMatch`. */
  createSnapshot(): Checkpoint {
    return { command: this.commandsIssued, world: copyWorld(this.world) };
  }

  /** Creates a playable match that continues from the current tick. */
  takeOver(): Match {
    return Match.resume(this.replay, this.world, this.commandsIssued);
  }

  private issueDueCommands(): void {
    const { commands, checkpoints, hash } = this.replay;
    for (; commands[this.commandsIssued]?.tick <= this.world.tick; this.commandsIssued++) {
      const checkpoint = checkpoints.find(({ command }) => command === this.commandsIssued);
      if (checkpoint && stringify(checkpoint.world) !== stringify(this.world)) this.hasDiverged = true;
      if (this.applyCommand(commands[this.commandsIssued])) this.hasDiverged = true;
    }
    if (this.isOver && hashWorld(this.world) !== hash) this.hasDiverged = true;
  }
}

import type { Replay, TimedCommand } from "../../formats/saves/replay-file.ts";
import type { Tuning } from "../../sim/world/tuning.ts";
import { hashWorld } from "../../sim/world/hash.ts";
import { isSandbox } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import type { Refusal } from "../../sim/building/refusals.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { Match } from "../../match/loop/match.ts";
import { createPlayback } from "../../match/replay/replay-match.ts";
import { Recorder, type Recording } from "./recorder.ts";
import { isPlayerCommand, type RejectedCommand, createRejectedCommand } from "./rejected-commands.ts";
import { getBreakStageAfter, WaveClock, type WaveTime } from "./wave-clock.ts";

/**
 * How long a command with a transient refusal is retried, as a player would retry it. Otherwise a difference of one
 * tick could cost a tower, and a comparison would measure chance.
 */
export const RETRY_TIMEOUT_TICKS = 3 * TICKS_PER_SECOND;
const TRANSIENT_REFUSALS = new Set<Refusal>(["gold", "onCreep", "sealsCreep"]);

/** A rerun's overrides. An omitted field keeps its recorded value. */
export interface RerunSettings extends Pick<Tuning, "waves" | "lanes" | "sea" | "heights"> {
  readonly quota?: number;
}

/** When a command was given in the original game. */
interface CommandTiming extends WaveTime {
  /** For an undo, the index of the command that it reverted. */
  readonly undoneIndex?: number;
}

/** Obtained by playing the original game: the timing of each command, and of the game's end. */
export interface Schedule {
  readonly timings: readonly CommandTiming[];
  readonly end: WaveTime;
}

export interface RerunChange {
  readonly settings: RerunSettings;
  /** From the result of the original game. */
  readonly schedule: Schedule;
}

export interface RerunResult extends Recording {
  /** By stage, the tick at which it began. */
  readonly stageStarts: readonly number[];
  readonly rejectedCommands: readonly RejectedCommand[];
  /** The player's commands not yet issued when the game ended. */
  readonly remainingCommandCount: number;
  readonly hash: string;
  readonly schedule: Schedule;
}

/** Reissues a replay's commands in a new match, and records that match. */
export class Rerun {
  readonly match: Match;
  private readonly replay: Replay;
  private readonly quota: number | undefined;
  private readonly tuning: Tuning;
  private readonly schedule: Schedule | undefined;
  private readonly waveClock: WaveClock;
  private readonly recorder: Recorder;
  private readonly timings: CommandTiming[] = [];
  private readonly rejectedCommands: RejectedCommand[] = [];
  /** For each of `world.purchases`, the index of the command that made it. */
  private readonly commandIndexByPurchase = new WeakMap<object, number>();
  /** The index of the next command, and its rejection if it has already been refused. */
  private nextIndex = 0;
  private pendingRejection: RejectedCommand | null = null;

  /** Without `change`, plays the original game: commands at their recorded ticks, with the recorded decisions. */
  constructor(replay: Replay, change?: RerunChange) {
    const { quota, ...planners } = change?.settings ?? {};
    this.replay = replay;
    this.quota = quota;
    this.tuning = Object.fromEntries(Object.entries(planners).filter(([, name]) => name));
    this.schedule = change?.schedule;
    this.match = new Match(
      replay.level,
      replay.seed,
      undefined,
      change ? undefined : createPlayback(replay, true),
    );
    this.waveClock = new WaveClock(this.match.world);
    this.recorder = new Recorder(this.match);
    if (quota !== undefined) this.match.issue({ type: "setQuota", quota });
    if (Object.keys(this.tuning).length > 0) this.match.issue({ type: "setTuning", tuning: this.tuning });
    this.recorder.record(true);
    this.issueDueCommands();
  }

  get isOver(): boolean {
    const { tick, outcome } = this.match.world;
    if (outcome !== "unfinished" || tick >= LIMITS.ticks) return true;
    const endTick = this.schedule ? this.waveClock.toTick(this.schedule.end) : this.replay.ticks;
    return this.nextIndex === this.replay.commands.length && tick >= endTick;
  }

  tick(): void {
    this.match.tick();
    const error = this.match.recordedDecisions?.error;
    if (error) throw error;
    this.waveClock.update();
    this.recorder.record(this.waveClock.now.ticks === 0 || this.isOver);
    this.issueDueCommands();
  }

  getResult(): RerunResult {
    const { world } = this.match;
    // If the original was lost in mid-wave, a rerun may not be, so `end` is the end of that wave.
    const end =
      world.outcome === "unfinished"
        ? this.waveClock.now
        : { stage: getBreakStageAfter(world.wave), ticks: 0 };
    return {
      ...this.recorder.toRecording(),
      stageStarts: this.waveClock.starts,
      rejectedCommands: this.rejectedCommands,
      remainingCommandCount: this.replay.commands
        .slice(this.nextIndex + Number(this.pendingRejection !== null))
        .filter(isPlayerCommand).length,
      hash: hashWorld(world),
      schedule: { timings: this.timings, end },
    };
  }

  /** Commands keep their order, so one that is being retried blocks the rest. */
  private issueDueCommands(): void {
    const { replay, schedule, waveClock, match } = this;
    const { world, sim } = match;
    for (; this.nextIndex < replay.commands.length && world.outcome === "unfinished"; this.nextIndex++) {
      const command = replay.commands[this.nextIndex];
      const dueTick = schedule ? waveClock.toTick(schedule.timings[this.nextIndex]) : command.tick;
      if (world.tick < dueTick) return;
      const timing = {
        ...waveClock.now,
        ...(command.type === "undo" && { undoneIndex: this.getLastPurchaseCommandIndex() }),
      };
      const refusal = this.issueCommand(command, timing);
      if (refusal && !this.pendingRejection)
        this.rejectedCommands.push(
          (this.pendingRejection = createRejectedCommand(sim, command, refusal, timing)),
        );
      if (refusal && schedule) {
        const isTransient = TRANSIENT_REFUSALS.has(refusal) && (world.waveRunning || isSandbox(sim.level));
        // An early `startWave` is retried without a timeout, since all later commands are timed from it.
        if (refusal === "waveRunning" || (isTransient && world.tick < dueTick + RETRY_TIMEOUT_TICKS)) return;
      }
      if (this.pendingRejection && !refusal) this.pendingRejection.acceptedTick = world.tick;
      this.pendingRejection = null;
      this.timings.push(timing);
    }
  }

  private issueCommand(command: TimedCommand, { undoneIndex }: CommandTiming): Refusal | null {
    if (command.type === "setQuota" && this.quota !== undefined) return null;
    // Other commands identify their tower by cell. An undo must not revert a different purchase than it did originally.
    if (this.schedule && undoneIndex !== this.schedule.timings[this.nextIndex].undoneIndex)
      return "nothingToUndo";
    const tuning = command.type === "setTuning" && { tuning: { ...command.tuning, ...this.tuning } };
    const adjustedCommand: TimedCommand = { ...command, ...tuning, tick: this.match.world.tick };
    const refusal = this.match.issue(adjustedCommand);
    const purchase = this.match.world.purchases?.at(-1);
    if (purchase && !this.commandIndexByPurchase.has(purchase))
      this.commandIndexByPurchase.set(purchase, this.nextIndex);
    this.waveClock.update();
    return refusal;
  }

  private getLastPurchaseCommandIndex(): number | undefined {
    const purchase = this.match.world.purchases?.at(-1);
    return purchase && this.commandIndexByPurchase.get(purchase);
  }
}

import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import type { Replay } from "../../formats/saves/replay-file.ts";
import { isSandbox } from "../../sim/world/level.ts";
import { RULES_VERSION } from "../../sim/world/world.ts";
import { FRAME_HISTORY } from "../loop/loop.ts";
import type { FrameStats } from "../loop/meter.ts";
import { PlayerSession } from "./player-session.ts";
import { ReplayMatch } from "../replay/replay-match.ts";
import { ReplayReports } from "./replay-reports.ts";
import { backWithSignals } from "../loop/signal-fields.ts";

/** Playback keeps a snapshot at most this often, and at most `MAX_SNAPSHOTS` in all. Seeks start from them. */
const MIN_SNAPSHOT_TICKS = 300;
const MAX_SNAPSHOTS = 200;
/** A sandbox has no checkpoint for planners to start from, so they start this many ticks before a seek's target. */
const SANDBOX_LEAD_TICKS = 1200;

/** Shows a replay in a read-only session. Seeks simulate forward, spread over frames. */
export class ReplayPlayer {
  readonly replay: Replay;
  /** Each finished seek replaces the session, so that no view state remains from another tick. */
  session: PlayerSession;
  replayMatch: ReplayMatch;
  /** The target of the seek in progress, or null. */
  target: number | null = null;
  private divergedEarlier = false;
  private resumesAfterSeek = false;
  private readonly reports: ReplayReports;
  /** By tick. */
  private readonly snapshots = new Map<number, Checkpoint>();
  /** The ticks just before `target`, which become the new session's frames. */
  private seekFrames: FrameStats[] = [];
  /** The tick of the seek under way at which the planners join the playback. */
  private plannerStartTick = Infinity;

  constructor(replay: Replay) {
    this.replay = replay;
    this.reports = new ReplayReports(replay);
    this.replayMatch = this.createMatch(this.isUnderOtherRules ? replay.checkpoints[0] : undefined, false);
    this.session = this.createSession(this.isUnderOtherRules);
    backWithSignals<ReplayPlayer>(this, "session", "replayMatch", "target");
  }

  /** Under another version of the rules, only the replay's checkpoints are known to be what happened. */
  get isUnderOtherRules(): boolean {
    return this.replay.rules !== RULES_VERSION;
  }

  /** Whether any part of it has played out differently from the recording. */
  get hasDiverged(): boolean {
    return (this.divergedEarlier ||= this.replayMatch.hasDiverged);
  }

  /** If `isUnderOtherRules`, seeks to the last checkpoint at or before `tick`. */
  seek(
    tick: number,
    resumesAfterSeek: boolean = this.target === null ? !this.session.loop.paused : this.resumesAfterSeek,
  ): void {
    const { replay, replayMatch: currentMatch, session } = this;
    const targetTick = Math.max(0, Math.min(replay.ticks, tick));
    this.divergedEarlier = this.hasDiverged;
    this.resumesAfterSeek = resumesAfterSeek;
    session.loop.paused = true;
    if (this.target === null) this.seekFrames = [...session.loop.frames];

    if (this.isUnderOtherRules) {
      this.restartFrom(findLatest(replay.checkpoints, targetTick), true);
      this.target = this.replayMatch.world.tick;
      return;
    }
    const isProfiled = session.profiler.isOpen;
    const plannerStartTick = (this.plannerStartTick = isProfiled
      ? this.findPlannerStartTick(targetTick)
      : Infinity);
    const rulesOnlyEndTick = Math.min(targetTick, plannerStartTick);
    // Checkpoints come last, so that they take precedence over snapshots of the same tick.
    const start = findLatest([...this.snapshots.values(), ...replay.checkpoints], rulesOnlyEndTick);
    const [firstUsableTick, lastUsableTick] = currentMatch.ai
      ? [plannerStartTick, targetTick]
      : [start?.world.tick ?? 0, Math.min(targetTick, plannerStartTick - 1)];
    if (
      currentMatch.hasDiverged ||
      currentMatch.world.tick < firstUsableTick ||
      currentMatch.world.tick > lastUsableTick
    )
      this.restartFrom(start, (start?.world.tick ?? 0) === plannerStartTick);
    // Suppress the effects and sounds of the ticks that the seek skips.
    this.replayMatch.sim.listener = null;
    this.target = targetTick;
  }

  /** Call once per frame. Spends about `budgetMs` on the seek in progress, or else on the wave report. */
  update(budgetMs: number): void {
    const { session, replayMatch } = this;
    const isAwaitingPlanners = this.target !== null && this.plannerStartTick < Infinity;
    if (session.profiler.isOpen && !replayMatch.ai && !replayMatch.error && !isAwaitingPlanners)
      this.seek(this.target ?? replayMatch.world.tick);
    if (this.target !== null) this.advanceSeek(this.target, budgetMs);
    else if (!this.isUnderOtherRules) this.reports.completeReport(session, budgetMs);
  }

  /** Planners have no state at a checkpoint. They start early enough to fill the profiler's timeline. */
  private findPlannerStartTick(targetTick: number): number {
    const { level, checkpoints } = this.replay;
    if (isSandbox(level)) return Math.max(0, targetTick - SANDBOX_LEAD_TICKS);
    return findLatest(checkpoints, targetTick - FRAME_HISTORY)?.world.tick ?? 0;
  }

  /** Simulates one tick at least. */
  private advanceSeek(targetTick: number, budgetMs: number): void {
    const { clock } = this.replayMatch.meter;
    const isFinished = (): boolean => this.replayMatch.isOver || this.replayMatch.world.tick >= targetTick;
    const deadline = clock() + budgetMs;
    while (!isFinished()) {
      const { replayMatch: match, seekFrames } = this;
      match.meter.isDetailed = match.ai !== null && match.world.tick >= targetTick - FRAME_HISTORY;
      match.tick();
      const frame = match.ai && match.meter.takeStats();
      if (frame?.slices.length && seekFrames.push(frame) > FRAME_HISTORY) seekFrames.shift();
      if (!match.ai && match.world.tick >= this.plannerStartTick)
        this.restartFrom(match.createSnapshot(), true);
      if (clock() >= deadline) break;
    }
    // Discard the statistics of the skipped ticks, which do not belong to the frame being drawn.
    this.replayMatch.meter.takeStats();
    if (!isFinished()) return;
    const previous = this.session;
    this.session = this.createSession(!this.resumesAfterSeek);
    this.session.loop.speed = previous.loop.speed;
    if (this.replayMatch.ai) this.session.loop.frames.push(...this.seekFrames);
    this.session.copyViewFrom(previous);
    this.session.profiler.unitId = previous.profiler.unitId;
    this.session.profiler.compared = previous.profiler.compared;
    this.target = null;
  }

  private restartFrom(start: Checkpoint | undefined, hasPlanners: boolean): void {
    this.replayMatch = this.createMatch(start, hasPlanners);
    this.seekFrames = [];
  }

  private createMatch(start: Checkpoint | undefined, hasPlanners: boolean): ReplayMatch {
    const match = new ReplayMatch(this.replay, start, hasPlanners);
    const snapshotTicks = Math.max(MIN_SNAPSHOT_TICKS, Math.ceil(this.replay.ticks / MAX_SNAPSHOTS));
    match.afterTick = () => {
      if (match.world.tick % snapshotTicks === 0 && !match.hasDiverged && !match.error)
        this.snapshots.getOrInsertComputed(match.world.tick, () => match.createSnapshot());
    };
    return match;
  }

  private createSession(isPaused: boolean): PlayerSession {
    const session = new PlayerSession(this.replay.level, this.replayMatch);
    session.isWatching = true;
    session.loop.paused = isPaused;
    return session;
  }
}

/** The latest of `starts` that is not after `tick`. Of several at one tick, the last. */
function findLatest(starts: readonly Checkpoint[], tick: number): Checkpoint | undefined {
  return starts.toSorted((a, b) => a.world.tick - b.world.tick).findLast(({ world }) => world.tick <= tick);
}

import { EnemyAi } from "../../ai/enemy-ai.ts";
import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import type { TimedDecision } from "../../formats/saves/decision-schema.ts";
import type { Replay } from "../../formats/saves/replay-file.ts";
import { Governor } from "../../planners/core/governor.ts";
import type { Command } from "../../sim/commands.ts";
import { createWorld } from "../../sim/world/create-world.ts";
import type { Decision } from "../../sim/decisions.ts";
import type { Level } from "../../sim/world/level.ts";
import type { Refusal } from "../../sim/building/refusals.ts";
import { Simulation } from "../../sim/simulation.ts";
import { MAX_QUOTA, PINNED_BUDGET_MS, PINNED_QUOTA } from "../../sim/world/time.ts";
import { copyWorld, type World } from "../../sim/world/world.ts";
import { DropTimer } from "./drop-timer.ts";
import { type Clock, Meter } from "./meter.ts";
import { RecordedDecisions } from "../replay/recorded-decisions.ts";
import { ReplayRecorder } from "../replay/replay-recorder.ts";
import { SearchLog, type SearchProgress } from "./search-log.ts";

/** `rulesMs` is deducted from the planners' budget, up to this fraction of it, so that the whole tick fits. */
const MAX_RULES_SHARE = 0.4;
/** The rules' time is a moving average over about this many ticks. */
const RULES_AVERAGE_TICKS = 60;
/** The commands that add, change or remove a tower. The profiler calls each one a drop. */
const TOWER_COMMANDS = new Set<Command["type"]>(["build", "upgrade", "sell", "undo"]);

/** Makes a match take the enemy's decisions from a recording. */
export interface Playback {
  readonly decisions: readonly TimedDecision[];
  /** Whether the planners run beside the recording, to be profiled. Their decisions are discarded. */
  readonly hasPlanners: boolean;
}

/** One running game, for the page, the bots and the command line alike. It records and times all that happens. */
export class Match {
  readonly sim: Simulation;
  /** Null in a playback without planners. */
  readonly ai: EnemyAi | null;
  /** Null unless it is a playback. */
  readonly recordedDecisions: RecordedDecisions | null;
  readonly recorder: ReplayRecorder;
  readonly meter: Meter;
  readonly searches: SearchLog;
  readonly drops: DropTimer;
  /** The creep that took the last life, which the world no longer holds. The player's session notes it. */
  fatalCreepId: number | undefined = undefined;
  afterTick: (() => void) | null = null;
  /** Null while the quota is pinned. */
  private governor: Governor | null = null;
  /** The budget that the governor has been asked to keep. */
  private targetBudgetMs = PINNED_BUDGET_MS;
  /** The budget that the latest change of quota names, or null if it names none. */
  private recordedBudgetMs: number | null = null;
  /** The moving average of the time that the rules take in a governed tick. */
  private rulesMs = 0;

  /** @param seedOrWorld A random seed, or a world to continue from. */
  constructor(
    level: Level,
    seedOrWorld: number | World,
    clock: Clock = () => performance.now(),
    playback?: Playback,
  ) {
    const sim = (this.sim = new Simulation(
      level,
      typeof seedOrWorld === "number" ? createWorld(level, seedOrWorld) : seedOrWorld,
    ));
    const recorded = (this.recordedDecisions = playback
      ? new RecordedDecisions(sim, playback.decisions)
      : null);
    const submit = (decision: Decision): void =>
      recorded ? recorded.compare(decision) : this.applyDecision(decision);
    this.recorder = new ReplayRecorder(sim);
    this.meter = new Meter(clock);
    this.ai = playback?.hasPlanners === false ? null : new EnemyAi(sim, { submit, probe: this.meter });
    if (recorded) recorded.planners = this.ai;
    sim.decisionSource = recorded ?? this.ai;
    this.searches = new SearchLog(sim.world);
    this.drops = new DropTimer(sim.world, this.searches);
  }

  /**
   * Continues from `world`, which `replay` reached after `commandCount` commands: a save, a checkpoint or any tick of a
   * replay. The new match's replay includes that earlier part.
   */
  static resume(replay: Replay, world: World, commandCount: number = replay.commands.length): Match {
    const match = new Match(replay.level, copyWorld(world));
    match.recorder.continueFrom(replay, commandCount);
    match.restoreBudget(match.recorder.commands);
    match.issue({ type: "restartPlanners" });
    return match;
  }

  get world(): World {
    return this.sim.world;
  }

  /** Whether `tick` has nothing left to do. */
  get isOver(): boolean {
    return this.world.outcome !== "unfinished";
  }

  /** The world just before each wave so far started. */
  get waveStarts(): readonly Checkpoint[] {
    return this.recorder.checkpoints;
  }

  /** Whether the quota was set outright, and not by a governor, here or in the recorded game. */
  get isPinned(): boolean {
    return this.recordedBudgetMs === null;
  }

  /** For a pinned quota, its nominal duration. */
  get budgetMs(): number {
    return this.recordedBudgetMs ?? (PINNED_BUDGET_MS * this.world.quota) / PINNED_QUOTA;
  }

  /** Carries out a command at once, paused or not. Only a command that is not refused is recorded. */
  issue(command: Command): Refusal | null {
    const { commands, checkpoints } = this.recorder;
    const worldBefore = command.type === "startWave" ? copyWorld(this.world) : null;
    const refusal = this.applyCommand(command);
    if (refusal) return refusal;
    if (worldBefore) checkpoints.push({ command: commands.length, world: worldBefore });
    commands.push({ tick: this.world.tick, ...command });
    return null;
  }

  /** Lets a governor adjust the quota to keep a tick within `budgetMs`. Null pins the quota. */
  setBudget(budgetMs: number | null): void {
    if (budgetMs === null) this.governor = null;
    else this.governor ??= new Governor(budgetMs, PINNED_QUOTA / PINNED_BUDGET_MS);
    this.targetBudgetMs = budgetMs ?? PINNED_BUDGET_MS;
    this.updateQuota();
  }

  tick(): void {
    const { meter, ai, world } = this;
    const { stats } = meter;
    const [planningMs, rulesMs] = [stats.planningMs, stats.ms.rules];
    if (stats.ticks++ === 0) stats.tick = world.tick;
    stats.quota += world.quota;
    stats.budgetMs += this.budgetMs;
    if (ai) this.stepWithPlanners(ai);
    else this.step();
    if (ai && this.governor) {
      this.governor.observe(ai.tickWork, stats.planningMs - planningMs);
      this.rulesMs +=
        (Math.min(this.targetBudgetMs, stats.ms.rules - rulesMs) - this.rulesMs) / RULES_AVERAGE_TICKS;
      this.updateQuota();
    }
    this.afterTick?.();
  }

  toReplay(): Replay {
    return this.recorder.toReplay();
  }

  /** Carries out a command and times it, without recording it. */
  protected applyCommand(command: Command): Refusal | null {
    const { meter, ai } = this;
    meter.begin();
    const refusal = this.sim.apply(command);
    meter.recordLap("rules");
    if (refusal) return refusal;
    if (command.type === "setQuota") this.recordedBudgetMs = command.budgetMs ?? null;
    if (!TOWER_COMMANDS.has(command.type)) return null;
    meter.stats.drops++;
    if (ai && meter.isDetailed) this.drops.onDrop(ai.planning);
    return null;
  }

  /** Restores `recordedBudgetMs` from the preceding `commands`, since a stored world has a quota but no budget. */
  protected restoreBudget(commands: readonly Command[]): void {
    this.recordedBudgetMs = commands.findLast((command) => command.type === "setQuota")?.budgetMs ?? null;
  }

  private applyDecision(decision: Decision): void {
    this.recorder.addDecision(decision);
    this.sim.applyDecision(decision);
  }

  private step(): void {
    this.meter.begin();
    this.sim.step();
    this.meter.recordLap("rules");
  }

  /** Also counts what the planners did in the tick. */
  private stepWithPlanners(ai: EnemyAi): void {
    const { meter, searches } = this;
    const { stats } = meter;
    const { planning, waveAgent, rolloutCount } = ai;
    const { generations, expansions } = planning.totals;
    const wavesMs = stats.ms.waves;
    searches.beforeTick(waveAgent.search);
    ai.tickWork = 0;
    this.step();
    meter.countWork(this.world.quota, ai.tickWork);
    this.recordWavePlannerStats(searches.afterTick(waveAgent.search, stats.ms.waves - wavesMs), ai.tickWork);
    this.drops.afterTick(planning, stats.settleTicks);
    this.recorder.rollouts += ai.rolloutCount - rolloutCount;
    stats.queue = ai.awakeCount;
    stats.generations += planning.totals.generations - generations;
    stats.expansions += planning.totals.expansions - expansions;
  }

  /** @param tickWork The work of all planners together. */
  private recordWavePlannerStats(progress: SearchProgress | null, tickWork: number): void {
    const { meter } = this;
    if (!progress) return;
    meter.stats.rollouts += progress.rollouts;
    meter.stats.generations += progress.generations;
    meter.recordWaveTurn({
      search: progress.record.replan === 0 ? "opening" : "replan",
      granted: Math.max(0, this.world.quota - (tickWork - progress.work)),
      used: progress.work,
      rollouts: progress.rollouts,
    });
  }

  private updateQuota(): void {
    const { governor, targetBudgetMs, rulesMs } = this;
    if (governor) governor.budgetMs = targetBudgetMs - Math.min(rulesMs, MAX_RULES_SHARE * targetBudgetMs);
    const quota = Math.min(MAX_QUOTA, governor?.quota ?? PINNED_QUOTA);
    if (quota !== this.world.quota || this.recordedBudgetMs !== (governor && targetBudgetMs))
      this.issue({ type: "setQuota", quota, ...(governor && { budgetMs: targetBudgetMs }) });
  }
}

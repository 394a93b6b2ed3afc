import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import { CREEPS, type CreepType } from "../../sim/content/creeps.ts";
import type { Trait } from "../../sim/content/traits.ts";
import type { GameEvent } from "../../sim/events.ts";
import { isSandbox, type Point } from "../../sim/world/level.ts";
import type { Simulation } from "../../sim/simulation.ts";
import type { Creep } from "../../sim/world/world.ts";
import {
  classifyLeak,
  type CreepHistory,
  explainLeak,
  type LeakCause,
  createCreepHistory,
  updateCreepHistory,
} from "./creep-history.ts";
import { backWithSignals } from "../../match/loop/signal-fields.ts";

/** Histories are updated this often. A creep moves a quarter of a cell at most in between. */
const UPDATE_EVERY_TICKS = 5;

/** Creeps of one type, trait and lane that got through for one reason. */
export interface Leak {
  readonly type: CreepType;
  readonly trait: Trait | undefined;
  readonly lane: number;
  readonly cause: LeakCause;
  readonly livesTaken: number;
  /** The points that each creep passed through. */
  readonly tracks: readonly (readonly Point[])[];
  readonly explanation: string;
}

export interface WaveReport {
  /** Waves that were called early share a report. */
  readonly firstWave: number;
  readonly lastWave: number;
  readonly livesTaken: number;
  /** The part of `livesTaken` that was lost before the game was opened, and so is in none of `leaks`. */
  readonly unseenLives: number;
  /** Whether every creep was tracked from its entry. */
  readonly isComplete: boolean;
  /** By descending `livesTaken`. */
  readonly leaks: readonly Leak[];
}

/** Tracks every creep through a wave, and reports the leaks' paths and causes. It never modifies the game. */
export class Debrief {
  /** The last wave's report. Null while a wave runs. */
  report: WaveReport | null = null;
  private readonly sim: Simulation;
  private readonly histories = new WeakMap<Creep, CreepHistory>();
  private leaked: CreepHistory[] = [];
  /** The first wave that the next report will cover, or 0 between waves. */
  private firstWave: number;
  private unseenLives: number;
  private updatedAtTick: number;

  /** @param checkpoints The game's wave starts, from which `unseenLives` is computed if it is opened in mid-wave. */
  constructor(sim: Simulation, checkpoints: readonly Checkpoint[]) {
    const { waveRunning, wave, lives } = sim.world;
    const start = checkpoints.findLast(({ world }) => !world.waveRunning && world.wave < wave)?.world;
    this.sim = sim;
    this.firstWave = !waveRunning ? 0 : start ? start.wave + 1 : wave;
    this.unseenLives = waveRunning && start ? Math.max(0, start.lives - lives) : 0;
    this.updatedAtTick = sim.world.tick;
    backWithSignals<Debrief>(this, "report");
  }

  onEvent(event: GameEvent): void {
    if (isSandbox(this.sim.level)) return;
    if (event.type === "leaked") {
      const history = this.getOrCreateHistory(event.creep);
      updateCreepHistory(this.sim, history, 0);
      this.leaked.push(history);
    } else if (event.type === "waveStarted") {
      this.report = null;
      this.firstWave ||= this.sim.world.wave;
    } else if (event.type === "waveEnded") this.finishReport();
  }

  /** Brings the histories up to date. Call it after any number of ticks. */
  update(): void {
    const { world } = this.sim;
    if (this.firstWave > 0 && world.outcome === "lost") this.finishReport();
    const ticks = world.tick - this.updatedAtTick;
    if (ticks < UPDATE_EVERY_TICKS) return;
    this.updatedAtTick = world.tick;
    if (this.firstWave > 0)
      for (const creep of world.creeps) updateCreepHistory(this.sim, this.getOrCreateHistory(creep), ticks);
  }

  private getOrCreateHistory(creep: Creep): CreepHistory {
    return this.histories.getOrInsertComputed(creep, createCreepHistory);
  }

  private finishReport(): void {
    const groups = Map.groupBy(this.leaked, (history) => {
      const { type, trait, lane } = history.creep;
      return [type, trait?.harm, trait?.rank, lane, classifyLeak(history)].join();
    });
    const leaks = [...groups.values()].map(createLeak).sort((a, b) => b.livesTaken - a.livesTaken);
    this.report = {
      firstWave: this.firstWave,
      lastWave: this.sim.world.wave,
      livesTaken: leaks.reduce((sum, leak) => sum + leak.livesTaken, this.unseenLives),
      unseenLives: this.unseenLives,
      isComplete: this.unseenLives === 0 && this.leaked.every(({ isComplete }) => isComplete),
      leaks,
    };
    this.leaked = [];
    this.unseenLives = 0;
    this.firstWave = 0;
  }
}

function createLeak(histories: readonly CreepHistory[]): Leak {
  const { type, trait, lane } = histories[0].creep;
  const cause = classifyLeak(histories[0]);
  return {
    type,
    trait,
    lane,
    cause,
    livesTaken: histories.length * CREEPS[type].livesTaken,
    tracks: histories.map(({ track }) => track),
    explanation: explainLeak(cause, histories),
  };
}

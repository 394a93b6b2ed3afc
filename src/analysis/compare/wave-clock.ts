// A wave's duration depends on the planner, so ticks are not comparable between games. A `WaveTime` is.
import type { World } from "../../sim/world/world.ts";

/** Stage 0 is the break before the first wave. Each wave then adds its muster, its attack and the break after it. */
const STAGE_KINDS = ["break", "muster", "attack"] as const;
export type StageKind = (typeof STAGE_KINDS)[number];

/** A time, as an offset of `ticks` into `stage`. */
export interface WaveTime {
  readonly stage: number;
  readonly ticks: number;
}

export const getStageKind = (stage: number): StageKind => STAGE_KINDS[stage % STAGE_KINDS.length];
/** Counted from 1. A break belongs to the wave that it prepares for. */
export const getStageWave = (stage: number): number => Math.floor(stage / STAGE_KINDS.length) + 1;
export const getBreakStageAfter = (wave: number): number => wave * STAGE_KINDS.length;

/** Records the start tick of each stage of one game. A skipped stage, such as a muster, lasts 0 ticks. */
export class WaveClock {
  /** By stage, the tick at which it began. */
  readonly starts = [0];
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
  }

  get now(): WaveTime {
    const stage = this.starts.length - 1;
    return { stage, ticks: this.world.tick - this.starts[stage] };
  }

  /** Call it after each tick and each command. */
  update(): void {
    const { wave, waveRunning, assault, tick } = this.world;
    const stagesToBreak = !waveRunning ? 0 : assault?.isMustering ? 2 : 1;
    while (this.starts.length <= getBreakStageAfter(wave) - stagesToBreak) this.starts.push(tick);
  }

  /** Converts a `WaveTime` to a tick of this game, clamped to the stage's end. Infinity until `stage` begins. */
  toTick({ stage, ticks }: WaveTime): number {
    return Math.min((this.starts[stage] ?? Infinity) + ticks, this.starts[stage + 1] ?? Infinity);
  }
}

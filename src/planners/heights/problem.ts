import type { Heightfield } from "../core/geometry/heightfield.ts";

import type { Planner } from "../core/contract.ts";

/** In pixels. A pixel's height lies at its integer position, and heights between are interpolated bilinearly. */
export type HeightPoint = readonly [x: number, y: number];

export interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** Each pixel walked within its radius adds `weight` to the enemies term. */
export interface Threat extends Disc {
  readonly weight: number;
}

/** The four goals of section 2, each as a deviation: lower is better. Fitness is their weighted sum. */
export interface FitnessTerms {
  /** The sum of the absolute deviations of the legs' lengths from their mean. */
  readonly spacing: number;
  readonly enemies: number;
  /** Horizontal length. */
  readonly distance: number;
  /** Change of height, up and down alike. */
  readonly climb: number;
}

export const DEFAULT_WEIGHTS: FitnessTerms = { spacing: 0.05, enemies: 1, distance: 1, climb: 600 };

/** A route to find. Any part of it may change, as long as the planner is notified before it next advances. */
export interface HeightProblem {
  readonly field: Heightfield;
  readonly start: HeightPoint;
  readonly goal: HeightPoint;
  readonly weights?: Partial<FitnessTerms>;
  readonly enemies?: readonly Threat[];
  /** Whether a straight leg can be walked. Without it, every leg can. */
  isClear?(fromX: number, fromY: number, toX: number, toY: number): boolean;
}

/** Immutable: a planner replaces its route, and never mutates one. */
export interface HeightRoute {
  /** From the start to the goal. */
  readonly points: readonly HeightPoint[];
  /** By point: the subdivision depth at which it was added. 0 is the coarse route. */
  readonly depths: readonly number[];
  /** The grid points that the coarse links approximate. */
  readonly corridor?: readonly HeightPoint[];
  /** How many legs, from the start, need no more subdividing. */
  readonly sharpLegs: number;
  /** Whether every leg is clear. */
  readonly reached: boolean;
}

export interface HeightNews {
  /** Where enemies, obstacles or heights have changed. `notify()` without an argument means anywhere. */
  readonly changes: readonly Disc[];
}

export interface HeightPlanner extends Planner<HeightRoute, HeightNews> {
  /** All height look-ups so far. */
  readonly samples: number;
  readonly generations: number;
}

/** One gene per line: the index of the waypoint that the route takes on that line. */
export type Route = Uint8Array;

/**
 * A lane to cross. Only `lineSizes` and `fitness` are needed.
 *
 * A leg is named `(line, from, to)`: it arrives at waypoint `to` of `line` from waypoint `from` of the
 * line before. The leg to the goal has `line` = the number of lines and `to` = 0. A leg that arrives
 * at `firstLine` leaves from where the unit stands, and has `from` = 0.
 *
 * All but `lineSizes` may change, as long as the planner is notified before it next advances. If `lineSizes`
 * has changed, `notify` throws.
 */
export interface LaneProblem {
  /** Waypoints on each line, from 1 to 256. */
  readonly lineSizes: ArrayLike<number>;
  /** The first line that is still ahead; 0 if absent. Genes before it are ignored. */
  readonly firstLine?: number;
  /** What `fitness` costs for each leg, in work. A unit is roughly 20 ns; 4 if absent. */
  readonly legWork?: number;
  /** Higher is better. It must not keep or change `route`. */
  fitness(route: Route): number;
  /** Lets the default planner start from a baseline route and generate better viruses. The baselines require it. */
  readonly estimate?: LegEstimate;
  /**
   * Lets `beam` and `exhaustive` evaluate the fitness leg by leg, and the default planner start from a beam search's
   * route.
   */
  readonly walk?: LegWalk;
}

/** An additive approximation of the fitness: remaining life ÷ distance, with damage summed over the legs. */
export interface LegEstimate {
  readonly life: number;
  /** The distance that the unit has already walked. */
  readonly walked: number;
  /** The power to which the fitness raises life left; 1 if absent. */
  readonly caution?: number;
  /** Infinity for a blocked leg. */
  length(line: number, from: number, to: number): number;
  /** 0 or more. */
  damage(line: number, from: number, to: number): number;
}

/** The fitness, one leg at a time. A unit's state is `stateSize` numbers at some offset of `states`. */
export interface LegWalk {
  readonly stateSize: number;
  /** Writes the unit's current state to `states` at `offset`. */
  begin(states: Float64Array, offset: number): void;
  /** Walks the state at `source` along an open leg, and writes the result at `target`. */
  step(states: Float64Array, source: number, target: number, line: number, from: number, to: number): void;
  /**
   * The final fitness of the state at `offset` after a further `damageAhead` and `lengthAhead`. It must not increase
   * with either, and must equal `fitness` when both are 0.
   */
  outlook(states: Float64Array, offset: number, damageAhead: number, lengthAhead: number): number;
  /**
   * The minimum damage that any state takes on the leg, which keeps `outlook` an upper bound. The name is public API.
   */
  leastDamage(line: number, from: number, to: number): number;
}

/** What has changed, for `notify`. */
export interface LaneNews {
  /** The line nearest to a new tower. Only the paper preset uses it. */
  readonly nearestLine?: number;
  /** Routes worth trying, such as the unit's own and those of units like it. Only the default uses them. */
  readonly hints?: readonly ArrayLike<number>[];
}

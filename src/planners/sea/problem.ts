import type { Planner } from "../core/contract.ts";
import type { Chart } from "../core/geometry/chart.ts";
import type { GoalField } from "../core/geometry/goal-field.ts";
import type { Landmarks } from "./landmarks.ts";

/** A route to find. All but `chart` may change, as long as the planner is notified before it next advances. */
export interface SeaProblem {
  readonly chart: Chart;
  /** Cells of the chart. */
  readonly start: number;
  readonly goal: number;
  /** By cell: what entering it adds to a route's cost. Make it with `createRiskMap`, from the genome's zones. */
  readonly risk?: Float32Array;
  /** The move, from 0 to 7 clockwise from +x, that the ship is already making. */
  readonly heading?: number;
  /** Planners can share these. One that needs them and is given none builds its own, as part of its work. */
  readonly field?: GoalField;
  readonly landmarks?: Landmarks;
  /** For drawing the search. Phases count from 0 after each `notify`. */
  onExpand?(cell: number, phase: number): void;
}

interface SeaSearchResult {
  /** Every cell from the start. It grows by a phase at a time. */
  readonly cells: readonly number[];
  readonly reached: boolean;
}

export interface SeaPlanner extends Planner<SeaSearchResult, void> {
  /** Since the last `notify`. Building a field is work, but is not counted here. */
  readonly expansions: number;
}

// What one creep's planner is working on, as plain data in cells, for the profiler to draw.
import type { Point } from "../../sim/world/level.ts";

export interface LandDebug {
  readonly kind: "land";
  /** Best first. A planner that is not a GA has one entry. */
  readonly population: readonly { readonly points: readonly Point[]; readonly fitness: number }[];
  /** The population's fitness in each of the latest generations since the problem last changed, best first. */
  readonly progress: readonly (readonly number[])[];
  readonly generations: number;
  /** The paper's virus can infect any line, so its `points` is empty. */
  readonly viruses: readonly {
    readonly genes: readonly number[];
    readonly points: readonly Point[];
    readonly infectability: number;
  }[];
  /** The creep's life at each line, the goal included. Real life is known only for the lines that it has passed. */
  readonly predicted: readonly number[];
  readonly real: readonly number[];
}

export interface SeaDebug {
  readonly kind: "sea";
  /** The centres of the chart cells that each phase of the last search expanded. */
  readonly phases: readonly (readonly Point[])[];
  readonly cellSize: number;
}

export interface HeightDebug {
  readonly kind: "heights";
  /** The route as it stood after no subdivision, then after one, and so on. */
  readonly levels: readonly (readonly Point[])[];
  /** The coarse search's route, where it has yet to be subdivided. */
  readonly corridor: readonly Point[];
  readonly samples: number;
}

export type PlannerDebug = LandDebug | SeaDebug | HeightDebug;

/** For tables that have one entry for each kind of lane. */
export type DebugByKind = { [Debug in PlannerDebug as Debug["kind"]]: Debug };

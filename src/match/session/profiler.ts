import type { Replay } from "../../formats/saves/replay-file.ts";
import { distance } from "../../sim/navigation/geometry.ts";
import type { Point } from "../../sim/world/level.ts";
import { type Creep, findCreepById } from "../../sim/world/world.ts";
import type { Match } from "../loop/match.ts";
import { type FrameStats, measureClockResolution } from "../loop/meter.ts";
import type { SearchRecord } from "../loop/search-log.ts";
import { backWithSignals } from "../loop/signal-fields.ts";

const PICK_RADIUS_CELLS = 0.8;

/** The profiler's selection state. It sets `meter.isDetailed` whether it is open or not. */
export class Profiler {
  /** The smallest step of the match's clock, known once the profiler has been opened. */
  clockResolutionMs = 0;
  /** Change it with `toggle`. */
  isOpen = false;
  /** The picked frame, or null to follow the latest. */
  frame: FrameStats | null = null;
  /** The picked creep's ID, or 0. */
  unitId = 0;
  /** The picked phase of a ship's search, or null to show all its phases. */
  phase: number | null = null;
  /** The picked search of the wave planner, or null to follow the latest. */
  search: SearchRecord | null = null;
  /** The replay that Compare is open on, or null. */
  compared: Replay | null = null;
  private readonly match: Match;

  constructor(match: Match) {
    this.match = match;
    // Record from the start: the profiler is usually opened after a spike has happened.
    match.meter.isDetailed = true;
    backWithSignals<Profiler>(this, "isOpen", "frame", "unitId", "phase", "search", "compared");
  }

  get unit(): Creep | undefined {
    return this.isOpen ? findCreepById(this.match.world, this.unitId) : undefined;
  }

  toggle(): void {
    this.isOpen = !this.isOpen;
    this.clockResolutionMs ||= measureClockResolution(this.match.meter.clock);
  }

  pick(unitId: number): void {
    this.unitId = unitId;
    this.phase = null;
  }

  /** Picks the nearest creep within `PICK_RADIUS_CELLS`, if the profiler is open. Returns whether it did. */
  pickAt([x, y]: Point): boolean {
    const getDistance = (creep: Creep): number => distance(creep.x - x, creep.y - y);
    const [nearest] = this.match.world.creeps
      .filter((creep) => getDistance(creep) < PICK_RADIUS_CELLS)
      .sort((a, b) => getDistance(a) - getDistance(b));
    if (this.isOpen && nearest) this.pick(nearest.id);
    return this.isOpen && nearest !== undefined;
  }
}

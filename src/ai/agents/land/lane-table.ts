import type { Hazard } from "../hazards.ts";
import { getDistanceToBox, Segment } from "../../../sim/navigation/geometry.ts";
import type { LandNavigator } from "../../../sim/navigation/land/land-navigator.ts";
import type { Lattice } from "../../../sim/navigation/land/lattice.ts";
import { Stretches } from "./stretches.ts";

interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** Work to test whether one change overlaps one leg. */
const OVERLAP_TEST_WORK = 2;
/** Work to simulate a leg: a fixed part, and a part for each stretch. */
const WALK_LEG_WORK = 1;
const WALK_STRETCH_WORK = 1;

/**
 * The stretches of every leg of one lane, shared by all its creeps. After a change, `refresh` retraces only the legs
 * that the change overlaps, in slices that are charged to the quota.
 */
export class LaneTable {
  readonly navigator: LandNavigator;
  readonly lattice: Lattice;
  readonly stretches: Stretches;
  hazards: readonly Hazard[];
  /** How many times a leg has been traced. */
  traceCount = 0;

  /** By line: the changes not yet applied to its legs. */
  private readonly changes: Disc[][];
  /** Every leg before this one is up to date. */
  private cursor = 0;
  private stretchCount = 0;
  private openLegCount = 0;
  private readonly segment = new Segment();

  constructor(navigator: LandNavigator, hazards: readonly Hazard[]) {
    this.navigator = navigator;
    this.lattice = navigator.lattice;
    this.hazards = hazards;
    this.stretches = new Stretches(this.lattice.legCount);
    this.changes = this.lattice.bounds.map(() => [{ x: 0, y: 0, radius: Infinity }]);
  }

  get isCurrent(): boolean {
    return this.cursor === this.lattice.legCount;
  }

  /** The work to walk a typical leg. Routes through a dense defence cost more to score. */
  get legWork(): number {
    return Math.round(
      WALK_LEG_WORK + (WALK_STRETCH_WORK * this.stretchCount) / Math.max(1, this.openLegCount),
    );
  }

  /** Records that hazards or obstacles changed within `change`. Returns the last line affected, or -1. */
  onChange(change: Disc, hazards: readonly Hazard[]): number {
    this.hazards = hazards;
    let lastLine = -1;
    this.lattice.bounds.forEach((box, line) => {
      if (getDistanceToBox(change.x, change.y, box) > change.radius) return;
      this.changes[line].push(change);
      this.cursor = Math.min(this.cursor, this.lattice.firstLeg[line]);
      lastLine = line;
    });
    return lastLine;
  }

  /** Applies pending changes for about `work`, and returns the work done. It may overrun by one leg. */
  refresh(work: number): number {
    const { lattice } = this;
    let spentWork = 0;
    while (spentWork < work && !this.isCurrent) {
      const line = lattice.lineByWaypoint[lattice.legTo[this.cursor]];
      const changes = this.changes[line];
      const end = lattice.firstLeg[line + 1];
      if (changes.length === 0) this.cursor = end;
      else spentWork += this.refreshLeg(this.cursor++, changes);
      if (this.cursor === end) changes.length = 0;
    }
    return spentWork;
  }

  private refreshLeg(leg: number, changes: readonly Disc[]): number {
    const { stretches } = this;
    const segment = this.lattice.setSegmentToLeg(this.segment, leg);
    let work = changes.length * OVERLAP_TEST_WORK;
    if (!changes.some(({ x, y, radius }) => segment.computeDistanceTo(x, y) <= radius)) return work;

    this.updateCounts(leg, -1);
    if (this.navigator.isLegOpen(leg)) {
      work += stretches.trace(leg, segment, this.hazards);
      this.traceCount++;
    } else stretches.block(leg);
    this.updateCounts(leg, 1);
    return work;
  }

  private updateCounts(leg: number, sign: 1 | -1): void {
    const count = this.stretches.getStretchCount(leg);
    this.stretchCount += sign * count;
    if (count > 0) this.openLegCount += sign;
  }
}

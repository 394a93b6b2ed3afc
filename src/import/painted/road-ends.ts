// Where enemies enter and leave one connected road.
import { least } from "d3-array";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import type { CellGrid } from "../../levels/cell-grid.ts";
import type { Marker } from "../tiled/markers.ts";
import { findEdgeOpenings } from "./edge-openings.ts";
import { fillSmallHoles } from "./road-gaps.ts";
import { createMask, type Seams, measureRoadWidth } from "./regions.ts";
import { RoadLattice } from "./skeleton.ts";

/** A marker or a pointed cell this near to an end of the road means that end. */
const SNAP_CELLS = 2;

export interface RoadEnd {
  /** The lattice index. */
  readonly node: number;
  /** Where the lane begins or ends, which may be beside the road. */
  readonly position: Point;
}

export interface RoadEnds {
  readonly starts: readonly RoadEnd[];
  readonly goals: readonly RoadEnd[];
  /** Describes the assumption made, if the map does not determine the ends. */
  readonly guess?: string;
}

const formatPositions = (ends: readonly { position: Point }[]): string =>
  ends.map(({ position }) => position.join(",")).join(" and ");

export class RoadComponent {
  readonly cells: readonly number[];
  readonly width: number;
  readonly lattice: RoadLattice;
  /** Its ends at the map's edge, from the left round to the bottom. */
  readonly edgeEnds: readonly RoadEnd[];
  /** Its other ends. */
  readonly innerEnds: readonly RoadEnd[];

  constructor(field: CellGrid, cells: readonly number[], seams: Seams) {
    this.cells = cells;
    const painted = createMask(field, cells);
    this.width = measureRoadWidth(field, painted, seams);
    const road = fillSmallHoles(field, painted, this.width);
    const openings = findEdgeOpenings(field, road, this.width);
    this.lattice = new RoadLattice(field, road, openings, seams);
    const openingNodes = openings.map(({ position }) => this.lattice.findNearestPoint(position));
    const deadEnds = this.lattice.findDeadEnds(openingNodes, this.width).map((node) => this.createEnd(node));
    // A road may stop at a wall round the map, or lie along the edge.
    const isAtEdge = ({ position: [x, y] }: RoadEnd): boolean =>
      openingNodes.length < 2 && Math.min(x, y, field.width - x, field.height - y) <= this.width / 2 + 1;
    this.edgeEnds = [...openingNodes.map((node) => this.createEnd(node)), ...deadEnds.filter(isAtEdge)];
    this.innerEnds = deadEnds.filter((end) => !isAtEdge(end));
  }

  get ends(): RoadEnd[] {
    return [...this.edgeEnds, ...this.innerEnds];
  }

  /** The end of the road that a marker stands for, if any. */
  findEndNear({ position, radius }: Marker): RoadEnd | undefined {
    const end = least(this.ends, (candidate) => getPointDistance(candidate.position, position));
    return end && getPointDistance(end.position, position) <= SNAP_CELLS + this.width / 2 + radius
      ? end
      : undefined;
  }

  /** Returns the question to ask if the markers and the road's shape leave a start or a goal undetermined. */
  chooseEnds(startMarkers: readonly Marker[], goalMarkers: readonly Marker[]): RoadEnds | "starts" | "goals" {
    const [starts, goals] = [startMarkers, goalMarkers].map((markers) => {
      const ends = markers.map(({ position }) => ({
        node: this.lattice.findNearestPoint(position),
        position,
      }));
      return [...new Map(ends.map((end) => [end.node, end])).values()];
    });
    if (starts.length > 0 && goals.length > 0) return { starts, goals };
    if (starts.length + goals.length === 0) return this.guessDirection() ?? "starts";

    const marked = new Set([...startMarkers, ...goalMarkers].map((marker) => this.findEndNear(marker)));
    const unmarkedEnds = this.ends.filter((end) => !marked.has(end));
    const areAtEdge = unmarkedEnds.length > 0 && unmarkedEnds.every((end) => this.edgeEnds.includes(end));
    const [missing, verb] = starts.length > 0 ? ["goal", "go to"] : ["start", "enter at"];
    const guess = `no ${missing} is marked, so it is a guess that enemies ${verb} ${formatPositions(unmarkedEnds)}`;
    if (starts.length === 0)
      return areAtEdge ? { starts: unmarkedEnds, goals, ...(unmarkedEnds[1] && { guess }) } : "starts";
    if (unmarkedEnds.length === 1) return { starts, goals: unmarkedEnds };
    // `marked` holds undefined for a start in mid-road, from which enemies could walk either way.
    return areAtEdge && !marked.has(undefined) ? { starts, goals: unmarkedEnds, guess } : "goals";
  }

  /** For a road with exactly two ends: enemies enter at the map's edge, and walk to the right or else down. */
  private guessDirection(): RoadEnds | undefined {
    const { ends, edgeEnds } = this;
    if (ends.length !== 2 || edgeEnds.length === 0) return undefined;
    const [dx, dy] = [0, 1].map((axis) => ends[1].position[axis] - ends[0].position[axis]);
    const isVertical = 2 * Math.abs(dx) < Math.abs(dy) || Math.abs(dy) >= this.lattice.grid.height / 2 - 1.5;
    const isInOrder = edgeEnds.length === 1 || (isVertical ? dy : dx) > 0;
    const [start, goal] = isInOrder ? ends : ends.toReversed();
    const guess = `no start or goal is marked, so the road's direction is a guess: from ${start.position} to ${goal.position}`;
    return { starts: [start], goals: [goal], guess };
  }

  private createEnd(node: number): RoadEnd {
    return { node, position: this.lattice.getPosition(node) };
  }
}

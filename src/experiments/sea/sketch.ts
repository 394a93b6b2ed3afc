import { createEntity } from "../../formats/sea/entities-file.ts";
import { Chart } from "../../planners/core/geometry/chart.ts";
import type { Cell, Point } from "../../sim/world/level.ts";
import type { TrainingMap } from "./route-scorer.ts";

export const MAX_BOATS = 24;
const BRUSH_CELLS = 3.2;

interface Boat {
  readonly x: number;
  readonly y: number;
  /** Degrees clockwise from +x. */
  readonly heading: number;
}

/** A training map as someone draws it. It is plain data, replaced and never changed in place. */
export interface Sketch {
  readonly width: number;
  readonly height: number;
  /** By cell: not 0 for water. */
  readonly water: Uint8Array;
  /** Neighbouring cells, from the start to the goal. */
  readonly route: readonly Cell[];
  readonly boats: readonly Boat[];
}

/** Open water, by default of the same size as the shipped maps. */
export function createBlankSketch(width: number = 128, height: number = 96): Sketch {
  return { width, height, water: new Uint8Array(width * height).fill(1), route: [], boats: [] };
}

/** A route that passes well astern of three boats, where A* would shave them. */
export function createExampleSketch(): Sketch {
  // prettier-ignore
  const turns: Cell[] = [[10, 48], [24, 48], [34, 57], [46, 61], [80, 61], [92, 57], [102, 49], [118, 48]];
  const coast = paintStroke(
    paintStroke(createBlankSketch(), [0, 91], [44, 94], "land"),
    [96, 10],
    [108, 13],
    "land",
  );
  const boats = [44, 64, 84].map((x) => ({ x, y: 47, heading: 270 }));
  return turns.reduce(extendRoute, { ...coast, boats });
}

/** The cells of a line, excluding its start. Fills the gaps between pointer events. */
export function rasterizeLine([fromX, fromY]: Cell, [toX, toY]: Cell): Cell[] {
  const steps = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY));
  const interpolate = (from: number, to: number, step: number): number =>
    Math.round(from + ((to - from) * (step + 1)) / steps);
  return Array.from({ length: steps }, (_, step) => [
    interpolate(fromX, toX, step),
    interpolate(fromY, toY, step),
  ]);
}

export function extendRoute(sketch: Sketch, to: Cell): Sketch {
  const last = sketch.route.at(-1);
  return { ...sketch, route: last ? [...sketch.route, ...rasterizeLine(last, to)] : [to] };
}

/** Paints `ground` from `from` to `to`, and removes the boats under the brush. */
export function paintStroke(sketch: Sketch, from: Cell, to: Cell, ground: "land" | "water"): Sketch {
  const dabs = [from, ...rasterizeLine(from, to)];
  const isCovered = (x: number, y: number): boolean =>
    dabs.some(([dabX, dabY]) => (x - dabX) ** 2 + (y - dabY) ** 2 <= BRUSH_CELLS ** 2);
  const water = sketch.water.map((mark, cell) =>
    isCovered(cell % sketch.width, Math.floor(cell / sketch.width)) ? Number(ground === "water") : mark,
  );
  return { ...sketch, water, boats: sketch.boats.filter(({ x, y }) => !isCovered(x, y)) };
}

/** `boat` is the index of the boat at the cell, added if absent. It is -1 on land, or at `MAX_BOATS`. */
export function findOrAddBoat(sketch: Sketch, [x, y]: Cell): { sketch: Sketch; boat: number } {
  const { boats, water, width } = sketch;
  const boat = boats.findIndex((candidate) => Math.hypot(candidate.x - x, candidate.y - y) <= BRUSH_CELLS);
  if (boat >= 0 || boats.length >= MAX_BOATS || !water[y * width + x]) return { sketch, boat };
  return { sketch: { ...sketch, boats: [...boats, { x, y, heading: 0 }] }, boat: boats.length };
}

export function turnBoat(sketch: Sketch, index: number, [towardX, towardY]: Point): Sketch {
  const { x, y } = sketch.boats[index];
  // So near the boat, the smallest movement of the pointer would spin it.
  if (Math.hypot(towardX - x, towardY - y) < 2) return sketch;
  const heading = (Math.round((Math.atan2(towardY - y, towardX - x) * 180) / Math.PI) + 360) % 360;
  return { ...sketch, boats: sketch.boats.with(index, { x, y, heading }) };
}

/** The sketch must have a route. */
export function toTrainingMap({ width, height, water, route, boats }: Sketch): TrainingMap {
  const chart = new Chart(width, height, water);
  const cells = route.map(([x, y]) => chart.getCell(x, y));
  const entities = boats.map(({ x, y, heading }) => createEntity(x, y, heading));
  return { chart, start: cells[0], goal: cells.at(-1)!, drawn: [...new Set(cells)], entities };
}

/** Why nothing can be trained on a sketch, or null if it is fit to train on. */
export function findSketchError(sketch: Sketch): string | null {
  if (sketch.route.length === 0) return "Draw a route first.";
  const { chart, start, goal, drawn } = toTrainingMap(sketch);
  if (start === goal) return "The route ends where it starts. Drag from a start to a goal.";
  if (drawn.some((cell) => !chart.water[cell]))
    return "The route crosses land. Draw it again, or erase the land.";
  return chart.areConnected(start, goal)
    ? null
    : "The route slips between two corners of land, where no ship can.";
}

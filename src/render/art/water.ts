import { isWaterAt, type Level, getWaterDetail } from "../../sim/world/level.ts";
import type { Brush } from "./brush.ts";
import { createContourTracer } from "./contours.ts";
import { PALETTE } from "./palette.ts";

/** The coastline's blur radius, in squares of the level's water grid. */
const COAST_BLUR_SAMPLES = 0.4;
const SHELF_CELLS = 0.7;
const RIPPLES_PER_CELL = 0.2;

function createWaterContourTracer(level: Level, blurCells: number): (threshold: number) => Path2D {
  // A bridge cell with water on two opposite sides counts as water.
  const isUnderBridge = (x: number, y: number): boolean =>
    level.terrain[Math.floor(y)][Math.floor(x)] === "+" &&
    [
      [1, 0],
      [0, 1],
    ].some(([dx, dy]) =>
      [1, -1].every((sign) => level.terrain[Math.floor(y) + sign * dy]?.[Math.floor(x) + sign * dx] === "~"),
    );
  const isWet = (x: number, y: number): boolean => isWaterAt(level, x, y) || isUnderBridge(x, y);
  return createContourTracer(level, (x, y) => Number(isWet(x, y)), blurCells);
}

export function buildCoastPath(level: Level): Path2D {
  return createWaterContourTracer(level, COAST_BLUR_SAMPLES / getWaterDetail(level))(0.5);
}

/** Paints a beach, a line of surf, and water that darkens with distance from land. */
export function paintWater(brush: Brush): void {
  const { level, context } = brush;
  if (![...level.terrain, ...(level.water ?? [])].some((row) => row.includes("~"))) return;
  const [beach, shallows, open, depths] = brush.land.water.map((colour) => PALETTE[colour]);
  const coast = buildCoastPath(level);
  const traceDepthContour = createWaterContourTracer(level, SHELF_CELLS);
  context.save();
  context.lineJoin = context.lineCap = "round";
  context.strokeStyle = level.heights ? PALETTE.slate : beach;
  context.lineWidth = level.heights ? 0.16 : 0.36;
  context.stroke(coast);
  context.clip(coast);
  context.fillStyle = shallows;
  context.fill(coast);
  context.fillStyle = open;
  context.fill(traceDepthContour(0.72));
  context.fillStyle = depths;
  context.fill(traceDepthContour(0.96));

  context.strokeStyle = PALETTE[brush.land.surf];
  context.globalAlpha = 0.45;
  context.lineWidth = 0.1;
  context.stroke(coast);
  context.globalAlpha = 0.16;
  context.lineWidth = 0.035;
  for (let remaining = level.width * level.height * RIPPLES_PER_CELL; remaining > 0; remaining--) {
    const [x, y] = brush.pickRandomPoint();
    context.stroke(new Path2D(`M${x} ${y}q.09 .1 .18 0q.09 .1 .18 0`));
  }
  context.restore();
}

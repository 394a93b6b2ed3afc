import { getGroundHeight } from "../../sim/world/elevation.ts";
import { getGroundAt } from "../../sim/world/level.ts";
import type { Brush } from "./brush.ts";
import type { LandArt } from "./land-art.ts";
import { PALETTE } from "./palette.ts";

const PATCHES_PER_CELL = 0.12;
const STREAKS_PER_CELL = 0.22;
const BLADES_PER_CELL = 5;
/** Nothing grows above this height, on the scale from 0 to 1. */
const TREE_LINE_HEIGHT = 0.6;

/** Paints open ground. Its decoration is low in contrast, so that it looks buildable and routes stand out. */
export function paintGrass(brush: Brush): void {
  const { level, context, random, land } = brush;
  context.fillStyle = PALETTE[land.ground[0]];
  context.fillRect(0, 0, level.width, level.height);
  context.fillStyle = PALETTE[land.ground[1]];
  for (const [column, row] of brush.findBuildableCells())
    if ((column + row) % 2 === 0) context.fillRect(column, row, 1, 1);

  for (let remaining = level.width * level.height * PATCHES_PER_CELL; remaining > 0; remaining--) {
    const [[x, y], radius] = [brush.pickRandomPoint(), 2.2 + brush.randomOffset(1)];
    const colour = PALETTE[land.patches[random.nextInt(land.patches.length)]];
    const patch = context.createRadialGradient(x, y, 0, x, y, radius);
    patch.addColorStop(0, `${colour}60`);
    patch.addColorStop(1, `${colour}00`);
    context.fillStyle = patch;
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
  if (land.streaks) paintStreaks(brush, land.streaks);
}

/** Paints wavy lines that depict water, sand ripples or veins, depending on `colour` and `widthCells`. */
function paintStreaks(brush: Brush, { colour, widthCells, bend }: NonNullable<LandArt["streaks"]>): void {
  const { level, context } = brush;
  context.save();
  [context.strokeStyle, context.lineCap, context.globalAlpha] = [PALETTE[colour], "round", 0.4];
  for (let remaining = level.width * level.height * STREAKS_PER_CELL; remaining > 0; remaining--) {
    const [[x, y], length] = [brush.pickRandomPoint(), 0.5 + brush.randomOffset(0.3)];
    const createCurveEndpoint = (): string => `${length} ${brush.randomOffset(bend)}`;
    context.lineWidth = widthCells * (1 + brush.randomOffset(0.4));
    context.stroke(
      new Path2D(
        `M${x} ${y}q${length / 2} ${brush.randomOffset(bend)} ${createCurveEndpoint()}t${createCurveEndpoint()}`,
      ),
    );
  }
  context.restore();
}

/** Paints grass blades and `land.litter` sprites, below `TREE_LINE_HEIGHT`. */
export function paintVegetation(brush: Brush): void {
  const { level, context, random, land } = brush;
  context.save();
  [context.lineWidth, context.lineCap, context.globalAlpha] = [0.03, "round", 0.45];
  for (const colour of land.blades) {
    context.beginPath();
    for (let remaining = (level.width * level.height * BLADES_PER_CELL) / 2; remaining > 0; remaining--) {
      const [x, y] = brush.pickRandomPoint();
      if (getGroundHeight(level, x, y) > TREE_LINE_HEIGHT) continue;
      context.moveTo(x, y);
      context.lineTo(x + brush.randomOffset(0.04), y - 0.1);
    }
    context.strokeStyle = PALETTE[colour];
    context.stroke();
  }
  context.restore();

  const [common, scarce, rare] = land.litter;
  brush.forEachCell("grass", (column, row) => {
    const point = [column + 0.5 + brush.randomOffset(0.25), row + 0.5 + brush.randomOffset(0.25)] as const;
    if (getGroundHeight(level, ...point) > TREE_LINE_HEIGHT) return;
    const isShaded = row > 0 && getGroundAt(level, [column, row - 1]).name === "forest";
    if (random.nextBoolean(isShaded ? 0.45 : 0.16)) brush.drawSprite(common, point, 0.55);
    else if (random.nextBoolean(0.07)) brush.drawSprite(scarce, point, 0.55, brush.randomOffset(3));
    else if (random.nextBoolean(0.04)) brush.drawSprite(rare, point, 0.5, brush.randomOffset(3));
  });
}

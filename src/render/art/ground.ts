import { LANE_MODULES } from "../../sim/navigation/lanes.ts";
import { isWaterAt, type Lane, type Level, type Point } from "../../sim/world/level.ts";
import { getBackdropImage, paintBackdrop } from "./backdrop.ts";
import { Brush } from "./brush.ts";
import { paintFog } from "./fog.ts";
import { paintGrass, paintVegetation } from "./grass.ts";
import { PALETTE } from "./palette.ts";
import { paintRelief } from "./relief.ts";
import { paintRoads } from "./roads.ts";
import type { SpriteImages } from "./sprites.ts";
import { paintWater } from "./water.ts";

const LANE_END_SIZE_CELLS = 1.4;
/** A sea lane's keep is drawn on land that is this far from its goal, at the end of a pier. */
const PIER_CELLS = 1.5;
/** At or below this fraction of buildable cells, they are hard to see among the trees, so `paintPlots` marks them. */
const SCARCE_BUILDABLE_SHARE = 1 / 8;
const NEIGHBOUR_OFFSETS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** The opacity of the relief shading that is drawn over a backdrop. */
const RELIEF_OPACITY = 0.35;

/**
 * Paints a level's static art: its ground, starts and goals. The canvas is blank while `getBackdropImage(level)` is
 * `"loading"`.
 */
export function paintGround(level: Level, cellPx: number, sprites: SpriteImages): HTMLCanvasElement {
  const brush = new Brush(level, cellPx, sprites);
  const backdrop = getBackdropImage(level);
  if (backdrop === "loading") return brush.context.canvas;
  // The game's art shows wherever a backdrop is transparent or does not cover the field.
  if (level.heights) paintRelief(brush);
  else paintGrass(brush);
  paintVegetation(brush);
  paintWater(brush);
  paintRoads(brush);
  paintBridges(brush);
  paintObstacles(brush);
  if (backdrop) paintBackdrop(brush, backdrop);
  if (backdrop && level.heights) {
    brush.context.globalAlpha = RELIEF_OPACITY;
    paintRelief(brush);
    brush.context.globalAlpha = 1;
  }
  paintPlots(brush, backdrop !== null);
  paintFog(brush);
  for (const lane of level.lanes) paintLaneEnds(brush, lane);
  return brush.context.canvas;
}

/** A bridge's planks are perpendicular to its longer axis. */
function paintBridges(brush: Brush): void {
  brush.forEachCell("bridge", (column, row) =>
    brush.drawSprite(
      brush.land.bridge,
      [column + 0.5, row + 0.5],
      1.04,
      brush.isRunVertical(column, row) ? Math.PI / 2 : 0,
    ),
  );
}

function paintObstacles(brush: Brush): void {
  const { context, random, land } = brush;
  // Shadows assume light from the top left, as in `paintRelief`.
  context.save();
  context.translate(0.14, 0.2);
  context.fillStyle = `${PALETTE.ink}40`;
  for (const ground of ["forest", "rock"] as const) context.fill(brush.buildOutline(ground, 0.04));
  context.restore();
  context.fillStyle = PALETTE[land.forest.floor];
  context.fill(brush.buildOutline("forest", 0));
  context.fillStyle = PALETTE.night;
  context.fill(brush.buildOutline("rock", 0));
  brush.forEachCell("rock", (column, row) => {
    const point = [column + 0.5 + brush.randomOffset(0.07), row + 0.5 + brush.randomOffset(0.07)] as const;
    brush.drawSprite(land.rock, point, 1.2 + brush.randomOffset(0.14), brush.randomOffset(0.9));
    if (random.nextBoolean(0.4))
      brush.drawSprite(
        land.rock,
        [point[0] + brush.randomOffset(0.3), point[1] + 0.25],
        0.5,
        brush.randomOffset(0.9),
      );
  });
  brush.forEachCell("forest", (column, row) => {
    const point = [column + 0.5 + brush.randomOffset(0.14), row + 0.5 + brush.randomOffset(0.14)] as const;
    const { common, rare, clearing } = land.forest;
    // Cells on the forest's edge always get a tree, so that the limit of buildable ground is clear.
    const isInterior = NEIGHBOUR_OFFSETS.every(([dx, dy]) =>
      brush.hasGroundAt("forest", column + dx, row + dy),
    );
    if (clearing && isInterior && random.nextBoolean(0.55))
      brush.drawSprite(clearing, point, 0.9, brush.randomOffset(3));
    else
      brush.drawSprite(
        random.nextBoolean(0.3) ? rare : common,
        point,
        1.22 + brush.randomOffset(0.2),
        brush.randomOffset(0.4),
      );
  });
}

/** Highlights each buildable cell if they are scarce. If `isOnBackdrop`, the cells are outlined but not filled. */
function paintPlots(brush: Brush, isOnBackdrop: boolean): void {
  const { context, level } = brush;
  const plots = brush.findBuildableCells();
  if (plots.length > SCARCE_BUILDABLE_SHARE * level.width * level.height) return;
  context.save();
  context.beginPath();
  for (const [column, row] of plots) context.roundRect(column + 0.12, row + 0.12, 0.76, 0.76, 0.14);
  context.fillStyle = PALETTE[brush.land.plot];
  // The dark stroke gives the light one contrast on any backdrop colour.
  [context.strokeStyle, context.lineWidth] = [`${PALETTE.ink}80`, 0.09];
  if (isOnBackdrop) context.stroke();
  else context.fill();
  [context.strokeStyle, context.lineWidth] = [isOnBackdrop ? PALETTE.white : PALETTE.steel, 0.05];
  context.setLineDash([0.14, 0.09]);
  context.stroke();
  context.restore();
}

function paintLaneEnds(brush: Brush, { kind, start, goal }: Lane): void {
  const { level } = brush;
  const clampToField = ([x, y]: Point): Point => [
    Math.max(LANE_END_SIZE_CELLS / 2, Math.min(level.width - LANE_END_SIZE_CELLS / 2, x)),
    Math.max(LANE_END_SIZE_CELLS / 2, Math.min(level.height - LANE_END_SIZE_CELLS / 2, y)),
  ];
  const { isOnWater } = LANE_MODULES[kind];
  brush.drawSprite(isOnWater ? "maelstrom" : "nest", clampToField(start), LANE_END_SIZE_CELLS);
  const offsetFromGoal = (radians: number, distanceCells: number): Point =>
    clampToField([goal[0] + distanceCells * Math.cos(radians), goal[1] + distanceCells * Math.sin(radians)]);
  const shoreRadians = [0, 2, 4, 6, 1, 3, 5, 7]
    .map((eighths) => (eighths * Math.PI) / 4)
    .find((radians) => isOnWater && !isWaterAt(level, ...offsetFromGoal(radians, PIER_CELLS)));
  if (shoreRadians !== undefined)
    brush.drawSprite("pier", offsetFromGoal(shoreRadians, PIER_CELLS / 2), LANE_END_SIZE_CELLS, shoreRadians);
  brush.drawSprite(
    "keep",
    shoreRadians === undefined ? clampToField(goal) : offsetFromGoal(shoreRadians, PIER_CELLS + 0.5),
    LANE_END_SIZE_CELLS,
  );
}

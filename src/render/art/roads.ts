import type { Brush } from "./brush.ts";
import type { LandArt } from "./land-art.ts";
import { PALETTE } from "./palette.ts";

/** Paints one road cell, with the context's origin at the cell's top left. */
type SurfacePainter = (brush: Brush, column: number, row: number) => void;

/** Paints the verge, then the bed, then the land's road `surface`. */
export function paintRoads(brush: Brush): void {
  const { context } = brush;
  const { surface, verge, bed } = brush.land.road;
  context.fillStyle = `${PALETTE[verge]}70`;
  context.fill(brush.buildOutline("paving", 0.16));
  context.fillStyle = PALETTE[bed];
  context.fill(brush.buildOutline("paving", 0.05));
  brush.forEachCell("paving", (column, row) => {
    context.save();
    context.translate(column, row);
    SURFACE_PAINTERS[surface](brush, column, row);
    context.restore();
  });
}

/** Paints one stone or plank, in a random colour from `land.road.pieces`. */
function paintRoadPiece(
  brush: Brush,
  box: [x: number, y: number, width: number, height: number],
  radius: number,
): void {
  const { context, random, land } = brush;
  context.fillStyle =
    PALETTE[land.road.pieces[random.nextBoolean(0.06) ? 2 : Number(random.nextBoolean(0.3))]];
  context.globalAlpha = 0.8 + brush.randomOffset(0.2);
  context.beginPath();
  context.roundRect(...box, radius * (1 + brush.randomOffset(0.44)));
  context.fill();
}

/** Transforms the context so that +x runs along the road. */
function alignWithRoad(brush: Brush, column: number, row: number): void {
  if (brush.isRunVertical(column, row)) brush.context.transform(0, 1, 1, 0, 0, 0);
}

const SURFACE_PAINTERS: Record<LandArt["road"]["surface"], SurfacePainter> = {
  cobbles(brush, _, row) {
    for (let course = 0; course < 3; course++) {
      const joint = 0.5 + (course % 2 === row % 2 ? 0.13 : -0.13) + brush.randomOffset(0.07);
      paintRoadPiece(brush, [0.02, course / 3 + 0.02, joint - 0.04, 0.29], 0.09);
      paintRoadPiece(brush, [joint + 0.02, course / 3 + 0.02, 0.96 - joint, 0.29], 0.09);
    }
  },

  /** Bare earth with ragged edges, ruts and grit. */
  track(brush, column, row) {
    const { context, random, land } = brush;
    const [rut, dust, grit] = land.road.pieces.map((colour) => PALETTE[colour]);
    const fillCircle = (x: number, y: number, radius: number): void => {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    };
    alignWithRoad(brush, column, row);
    context.fillStyle = PALETTE[land.road.bed];
    for (const y of [0.06, 0.94])
      fillCircle(0.5 + brush.randomOffset(0.25), y, 0.16 + brush.randomOffset(0.05));
    [context.strokeStyle, context.lineWidth, context.lineCap, context.globalAlpha] = [
      rut,
      0.06,
      "round",
      0.55,
    ];
    for (const y of [0.32, 0.68])
      context.stroke(
        new Path2D(
          `M${0.15 + brush.randomOffset(0.1)} ${y + brush.randomOffset(0.08)}h${0.5 + brush.randomOffset(0.2)}`,
        ),
      );
    for (let speck = 0; speck < 4; speck++) {
      context.fillStyle = random.nextBoolean(0.2) ? grit : dust;
      fillCircle(random.nextFloat(), random.nextFloat(), 0.035 + brush.randomOffset(0.02));
    }
  },

  planks(brush, column, row) {
    alignWithRoad(brush, column, row);
    for (let plank = 0; plank < 4; plank++)
      paintRoadPiece(brush, [plank / 4 + 0.012, brush.randomOffset(0.05) - 0.02, 0.226, 1.04], 0.03);
    brush.context.fillStyle = PALETTE.ink;
    for (let nail = 0; nail < 8; nail++)
      brush.context.fillRect((nail >> 1) / 4 + 0.11, nail % 2 ? 0.1 : 0.87, 0.03, 0.03);
  },

  flags(brush) {
    const [x, y] = [0.5 + brush.randomOffset(0.15), 0.5 + brush.randomOffset(0.15)];
    paintRoadPiece(brush, [0.02, 0.02, x - 0.04, 0.96], 0.07);
    paintRoadPiece(brush, [x + 0.02, 0.02, 0.96 - x, y - 0.04], 0.07);
    paintRoadPiece(brush, [x + 0.02, y + 0.02, 0.96 - x, 0.96 - y], 0.07);
  },

  /** Burnt slabs, of which some glow along their cracks. */
  cracks(brush) {
    const { context, random, land } = brush;
    const [slab, paleSlab, glow] = land.road.pieces.map((colour) => PALETTE[colour]);
    context.fillStyle = random.nextBoolean(0.3) ? paleSlab : slab;
    context.beginPath();
    context.roundRect(0.015, 0.015, 0.97, 0.97, 0.14);
    context.fill();
    const moveToJunction = `M${0.5 + brush.randomOffset(0.2)} ${0.5 + brush.randomOffset(0.2)}`;
    const [topX, rightY, bottomOffset] = [0, 0, 0].map(() => 0.5 + brush.randomOffset(0.35));
    const isGlowing = random.nextBoolean(0.3);
    [context.strokeStyle, context.lineWidth] = [isGlowing ? `${glow}90` : PALETTE[land.road.bed], 0.035];
    context.stroke(
      new Path2D(
        `${moveToJunction}L${topX} 0${moveToJunction}L1 ${rightY}${moveToJunction}L${bottomOffset / 2} 1`,
      ),
    );
  },
};

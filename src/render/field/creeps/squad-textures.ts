// Badge and mark textures for squads. They are baked in colour, because the Canvas renderer cannot tint.
import { type Colour, PALETTE } from "../../art/palette.ts";
import { MARK_RADIUS, STRAIN_ART } from "../../art/strain-art.ts";
import type { Frame, SpriteFactory } from "../sprite-factory.ts";

const PAUSE_MARK = "M-6.5-7H-1.8V7H-6.5ZM1.8-7H6.5V7H1.8Z";
/** A disc's radius, in the units of a mark. */
const DISC_RADIUS = 1.4 * MARK_RADIUS;
/** The smallest size at which a mark's shape is recognisable, in CSS pixels. */
const MIN_SIDE_PX = 9;

/** `sizeCells`, increased if necessary so that the texture is at least `MIN_SIDE_PX` wide. */
export function computeBakedSizeCells({ cellPx }: SpriteFactory, sizeCells: number): number {
  return Math.max(sizeCells, (MIN_SIDE_PX * devicePixelRatio) / cellPx);
}

/** Each strain's mark in its colour on a dark disc, indexed by `look`. */
export function bakeStrainBadges(sprites: SpriteFactory, sizeCells: number): Frame[] {
  return STRAIN_ART.map(({ mark, colour }) => bakeDisc(sprites, sizeCells, mark, colour, "ink"));
}

/** A dark pause sign on a disc of `colour`. */
export function bakePauseBadge(sprites: SpriteFactory, sizeCells: number, colour: Colour): Frame {
  return bakeDisc(sprites, sizeCells, PAUSE_MARK, "ink", colour);
}

/** Each strain's mark with a dark outline, for drawing on a route, indexed by `look`. */
export function bakeStrainMarks(sprites: SpriteFactory, sizeCells: number): Frame[] {
  return STRAIN_ART.map(({ mark, colour }) =>
    bakeMark(sprites, `mark ${colour}`, sizeCells, (context) => {
      [context.fillStyle, context.strokeStyle, context.lineWidth, context.lineJoin] = [
        PALETTE[colour],
        PALETTE.ink,
        4,
        "round",
      ];
      context.stroke(new Path2D(mark));
      context.fill(new Path2D(mark));
    }),
  );
}

function bakeDisc(
  sprites: SpriteFactory,
  sizeCells: number,
  mark: string,
  foreground: Colour,
  background: Colour,
): Frame {
  return bakeMark(sprites, `disc ${mark} ${foreground} ${background}`, sizeCells, (context) => {
    [context.fillStyle, context.strokeStyle, context.lineWidth] = [
      PALETTE[background],
      PALETTE[foreground],
      1.6,
    ];
    context.arc(0, 0, DISC_RADIUS - context.lineWidth / 2, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
    context.fillStyle = PALETTE[foreground];
    context.fill(new Path2D(mark));
  });
}

function bakeMark(
  sprites: SpriteFactory,
  name: string,
  sizeCells: number,
  paint: (context: CanvasRenderingContext2D) => void,
): Frame {
  const sidePx = Math.ceil(computeBakedSizeCells(sprites, sizeCells) * sprites.cellPx);
  const key = sprites.bakeTexture(`${name} ${sidePx}`, [sidePx, sidePx], (context) => {
    const scale = sidePx / (2 * DISC_RADIUS);
    context.setTransform(scale, 0, 0, scale, sidePx / 2, sidePx / 2);
    paint(context);
  });
  return sprites.getFrame(key);
}

// Each creep type's appearance and sound. Its rules are the row of the same name in sim/content/creeps.ts.
import type { CreepType } from "../../sim/content/creeps.ts";
import type { Point } from "../../sim/world/level.ts";
import type { Colour } from "./palette.ts";
import type { SoundName } from "./sounds.ts";
import type { SpriteName } from "./sprites.ts";

export interface CreepArt {
  /** A file in assets/sprites, without `.svg`. */
  readonly sprite: SpriteName;
  /** The colour of its routes, and of the sparks and the stain that it leaves. It should match the sprite. */
  readonly colour: Colour;
  readonly sizeCells: number;
  /** The distance covered in one walk cycle, during which the sprite's `data-swing` elements swing back and forth. */
  readonly strideCells: number;
  /** It is drawn over all other creeps. */
  readonly isBoss?: true;
  /** The maximum offset of the drawn position from the true one, so that creeps on one route do not hide each other. */
  readonly scatterCells: number;
  /** A polygon, facing +x, drawn along its routes so that they can be told apart without colour. */
  readonly routeMark: readonly Point[];
  readonly deathSound: SoundName;
}

/** A polygon whose corners cycle through `radii`. `turn` is its rotation, as a fraction of a full circle. */
function createStarPolygon(cornerCount: number, turn: number, ...radii: number[]): Point[] {
  return Array.from({ length: cornerCount }, (_, cornerIndex) => {
    const [angle, radius] = [
      2 * Math.PI * (cornerIndex / cornerCount + turn),
      radii[cornerIndex % radii.length],
    ];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

export const CREEP_ART: Readonly<Record<CreepType, CreepArt>> = {
  grunt: {
    sprite: "grunt",
    colour: "coral",
    sizeCells: 0.78,
    strideCells: 0.6,
    scatterCells: 0.2,
    routeMark: createStarPolygon(3, 0, 1.1),
    deathSound: "death",
  },
  runner: {
    sprite: "runner",
    colour: "gold",
    sizeCells: 0.86,
    strideCells: 0.9,
    scatterCells: 0.2,
    routeMark: createStarPolygon(4, 0, 1.2, 0.65),
    deathSound: "death",
  },
  shielded: {
    sprite: "shielded",
    colour: "lilac",
    sizeCells: 0.8,
    strideCells: 0.55,
    scatterCells: 0.2,
    routeMark: createStarPolygon(10, 0, 0.85),
    deathSound: "death",
  },
  brute: {
    sprite: "brute",
    colour: "rose",
    sizeCells: 1.1,
    strideCells: 0.8,
    scatterCells: 0.2,
    routeMark: createStarPolygon(4, 1 / 8, 1.15),
    deathSound: "heavyDeath",
  },
  swarm: {
    sprite: "swarm",
    colour: "mint",
    sizeCells: 0.56,
    strideCells: 0.3,
    scatterCells: 0.36,
    routeMark: createStarPolygon(8, 1 / 8, 1.25, 0.4),
    deathSound: "death",
  },
  carrier: {
    sprite: "carrier",
    colour: "alarm",
    sizeCells: 1.45,
    strideCells: 0.6,
    isBoss: true,
    scatterCells: 0,
    routeMark: createStarPolygon(10, 0, 1.4, 0.6),
    deathSound: "heavyDeath",
  },
  skiff: {
    sprite: "skiff",
    colour: "acid",
    sizeCells: 0.95,
    strideCells: 1.2,
    scatterCells: 0.2,
    routeMark: createStarPolygon(6, 0, 1.25, 0.4),
    deathSound: "death",
  },
  ironclad: {
    sprite: "ironclad",
    colour: "steel",
    sizeCells: 1.25,
    strideCells: 0.5,
    scatterCells: 0.2,
    routeMark: createStarPolygon(6, 0, 1),
    deathSound: "heavyDeath",
  },
  climber: {
    sprite: "climber",
    colour: "ice",
    sizeCells: 0.8,
    strideCells: 0.7,
    scatterCells: 0.2,
    routeMark: createStarPolygon(12, 0, 1.15, 0.55),
    deathSound: "death",
  },
  spotter: {
    sprite: "spotter",
    colour: "sky",
    sizeCells: 0.8,
    strideCells: 0.9,
    scatterCells: 0.2,
    routeMark: createStarPolygon(5, 0, 1),
    deathSound: "death",
  },
  bulwark: {
    sprite: "bulwark",
    colour: "white",
    sizeCells: 1.1,
    strideCells: 0.8,
    scatterCells: 0.1,
    routeMark: createStarPolygon(6, 1 / 12, 1.2),
    deathSound: "heavyDeath",
  },
  queen: {
    sprite: "queen",
    colour: "brass",
    sizeCells: 1.7,
    strideCells: 0.6,
    isBoss: true,
    scatterCells: 0,
    routeMark: createStarPolygon(10, 0, 1.5, 0.45),
    deathSound: "queenDeath",
  },
};

import { Random } from "../../planners/core/random.ts";
import {
  type Cell,
  type Ground,
  getGroundAt,
  isOnField,
  type Level,
  type Point,
} from "../../sim/world/level.ts";
import { type LandArt, getLandArt } from "./land-art.ts";
import type { SpriteImages, SpriteName } from "./sprites.ts";

/** Creates a blank canvas the size of a level's field, and returns its context, scaled so that one unit is one cell. */
export function createFieldContext({ width, height }: Level, cellPx: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = width * cellPx;
  canvas.height = height * cellPx;
  const context = canvas.getContext("2d")!;
  context.scale(cellPx, cellPx);
  return context;
}

/** State and helpers shared by the ground painters. Random decoration is identical at every `cellPx`. */
export class Brush {
  readonly level: Level;
  readonly land: LandArt;
  readonly context: CanvasRenderingContext2D;
  /**
   * Within `forEachCell` this uses a generator seeded for that cell, so editing one cell does not move another cell's
   * trees.
   */
  readonly random: Pick<Random, "nextFloat" | "nextInt" | "nextBoolean"> = {
    nextFloat: () => this.activeRandom.nextFloat(),
    nextInt: (count) => this.activeRandom.nextInt(count),
    nextBoolean: (probability) => this.activeRandom.nextBoolean(probability),
  };
  private activeRandom: Random;
  private readonly sprites: SpriteImages;

  constructor(level: Level, cellPx: number, sprites: SpriteImages) {
    this.level = level;
    this.land = getLandArt(level);
    this.context = createFieldContext(level, cellPx);
    this.activeRandom = new Random(level.name);
    this.sprites = sprites;
  }

  findGroundCells(ground: Ground["name"]): Cell[] {
    return this.filterCells(({ name }) => name === ground);
  }

  findBuildableCells(): Cell[] {
    return this.filterCells(({ buildable }) => buildable);
  }

  private filterCells(predicate: (ground: Ground) => boolean): Cell[] {
    const cells: Cell[] = [];
    for (let row = 0; row < this.level.height; row++) {
      for (let column = 0; column < this.level.width; column++)
        if (predicate(getGroundAt(this.level, [column, row]))) cells.push([column, row]);
    }
    return cells;
  }

  forEachCell(ground: Ground["name"], paint: (column: number, row: number) => void): void {
    const { activeRandom } = this;
    for (const [column, row] of this.findGroundCells(ground)) {
      this.activeRandom = new Random(`${this.level.name} ${column} ${row}`);
      paint(column, row);
    }
    this.activeRandom = activeRandom;
  }

  pickRandomPoint(): Point {
    return [this.random.nextFloat() * this.level.width, this.random.nextFloat() * this.level.height];
  }

  randomOffset(maxOffset: number): number {
    return (this.random.nextFloat() * 2 - 1) * maxOffset;
  }

  /** A path that covers all cells of `ground`, expanded by `bleedCells`, with its convex corners rounded. */
  buildOutline(ground: Ground["name"], bleedCells: number): Path2D {
    const outline = new Path2D();
    for (const [column, row] of this.findGroundCells(ground)) {
      const getCornerRadius = (dx: number, dy: number): number =>
        this.hasGroundAt(ground, column + dx, row) || this.hasGroundAt(ground, column, row + dy)
          ? 0
          : 0.25 + bleedCells;
      const corners = [
        getCornerRadius(-1, -1),
        getCornerRadius(1, -1),
        getCornerRadius(1, 1),
        getCornerRadius(-1, 1),
      ];
      outline.roundRect(
        column - bleedCells,
        row - bleedCells,
        1 + 2 * bleedCells,
        1 + 2 * bleedCells,
        corners,
      );
    }
    return outline;
  }

  /** Whether the cell has `ground`. Always true outside the field. */
  hasGroundAt(ground: Ground["name"], column: number, row: number): boolean {
    return !isOnField(this.level, [column, row]) || getGroundAt(this.level, [column, row]).name === ground;
  }

  /** Whether the run of identical terrain through the cell is longer vertically than horizontally. */
  isRunVertical(column: number, row: number): boolean {
    const { terrain } = this.level;
    const measureRun = (dx: number, dy: number): number => {
      let cellCount = 1;
      while (terrain[row + cellCount * dy]?.[column + cellCount * dx] === terrain[row][column]) cellCount++;
      return cellCount;
    };
    return measureRun(0, 1) + measureRun(0, -1) > measureRun(1, 0) + measureRun(-1, 0);
  }

  drawSprite(name: SpriteName, [x, y]: Point, sizeCells: number, radians: number = 0): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate(radians);
    context.drawImage(this.sprites[name], -sizeCells / 2, -sizeCells / 2, sizeCells, sizeCells);
    context.restore();
  }
}

// Draws one recorded moment on a plain canvas: routes, towers and creeps, without the live field's shots and effects.
import type { FieldState } from "../analysis/compare/recorder.ts";
import type { Cell, Point } from "../sim/world/level.ts";
import { CREEP_ART } from "./art/creep-art.ts";
import { PALETTE } from "./art/palette.ts";
import type { SpriteImages, SpriteName } from "./art/sprites.ts";
import { getTowerFormArt, getTowerSpriteNames } from "./art/tower-art.ts";

const ROUTE_CELLS = 0.09;
const BOAT_CELLS = 0.9;
const LIFE_BAR_CELLS = [0.6, 0.09] as const;

export class MomentRenderer {
  private readonly context: CanvasRenderingContext2D;
  private readonly sprites: SpriteImages;
  private readonly cellPx: number;
  /** Drawing an SVG is slow, so each sprite is rasterised once, at its displayed size. */
  private readonly spriteCache = new Map<SpriteName, HTMLCanvasElement>();

  constructor(canvas: HTMLCanvasElement, sprites: SpriteImages, cellPx: number) {
    this.context = canvas.getContext("2d")!;
    this.sprites = sprites;
    this.cellPx = cellPx;
  }

  /** @param crossedCells The cells of rejected commands. */
  draw({ towers, boats, creeps }: FieldState, routeColour: string, crossedCells: readonly Cell[]): void {
    const { context, cellPx } = this;
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.scale(cellPx, cellPx);

    const routes = new Path2D();
    for (const route of new Set(creeps.map((creep) => creep.route))) addPolyline(routes, route);
    for (const { x, y, route } of creeps) addPolyline(routes, [[x, y], ...route.slice(0, 1)]);
    this.strokeOutlinedPath(routes, routeColour);

    for (const tower of towers) {
      context.globalAlpha = tower.sold ? 0.4 : 1;
      for (const name of getTowerSpriteNames(tower))
        this.drawSprite(name, 1, tower.cell[0] + 0.5, tower.cell[1] + 0.5, 0);
    }
    context.globalAlpha = 1;
    for (const { tower, x, y, headingX, headingY } of boats)
      this.drawSprite(getTowerFormArt(towers[tower]).boat!, BOAT_CELLS, x, y, Math.atan2(headingY, headingX));
    for (const { type, x, y, route } of creeps) {
      const [toX, toY] = route[0] ?? [x, y];
      this.drawSprite(CREEP_ART[type].sprite, CREEP_ART[type].sizeCells, x, y, Math.atan2(toY - y, toX - x));
    }
    const [barWidth, barHeight] = LIFE_BAR_CELLS;
    for (const { x, y, lifeShare } of creeps.filter((creep) => creep.lifeShare < 1)) {
      context.fillStyle = PALETTE.ink;
      context.fillRect(x - barWidth / 2, y - 0.5, barWidth, barHeight);
      context.fillStyle = PALETTE.acid;
      context.fillRect(x - barWidth / 2, y - 0.5, barWidth * lifeShare, barHeight);
    }
    const crosses = crossedCells.map(([column, row]) => `M${column + 0.2} ${row + 0.2}l.6 .6m0-.6l-.6 .6`);
    this.strokeOutlinedPath(new Path2D(crosses.join("")), PALETTE.alarm);
  }

  private strokeOutlinedPath(path: Path2D, colour: string): void {
    const { context } = this;
    const width = Math.max(ROUTE_CELLS, 1.5 / this.cellPx);
    context.lineCap = context.lineJoin = "round";
    [context.strokeStyle, context.lineWidth] = [PALETTE.ink, 1.8 * width];
    context.stroke(path);
    [context.strokeStyle, context.lineWidth] = [colour, width];
    context.stroke(path);
  }

  private drawSprite(name: SpriteName, sizeCells: number, x: number, y: number, radians: number): void {
    const { context, spriteCache } = this;
    if (!spriteCache.has(name)) {
      const side = Math.ceil(sizeCells * this.cellPx);
      const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      canvas.getContext("2d")!.drawImage(this.sprites[name], 0, 0, side, side);
      spriteCache.set(name, canvas);
    }
    context.save();
    context.translate(x, y);
    context.rotate(radians);
    context.drawImage(spriteCache.get(name)!, -sizeCells / 2, -sizeCells / 2, sizeCells, sizeCells);
    context.restore();
  }
}

function addPolyline(path: Path2D, points: readonly Point[]): void {
  points.forEach(([x, y], pointIndex) => (pointIndex === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
}

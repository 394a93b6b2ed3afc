import Phaser from "phaser";
import type { SessionEvent } from "../../match/session/player-session.ts";
import { type Colour, PALETTE } from "../art/palette.ts";
import type { SpriteImages, SpriteName } from "../art/sprites.ts";

export type Graphics = Phaser.GameObjects.Graphics;
export type Sprite = Phaser.GameObjects.Image;
export type Frame = Phaser.Textures.Frame;

/** Draws one kind of thing on the field, such as the towers or the routes. */
export interface Layer {
  draw(nowMs: number): void;
  onEvent?(event: SessionEvent, nowMs: number): void;
}

/** Bottom to top. */
const DEPTHS = [
  "ground",
  "zones",
  "land",
  "refused",
  "leaks",
  "guides",
  "routes",
  "towers",
  "turrets",
  "creeps",
  "marks",
  "cursor",
] as const;
export type Depth = (typeof DEPTHS)[number];

const SHAKE_MS = 140;
/** How far the camera shakes, as a share of the field's size. */
const SHAKE_INTENSITY = 0.0025;

/**
 * Creates the scene's objects and textures at one `cellPx`. `clear` removes them all when the scale or the level
 * changes.
 */
export class SpriteFactory {
  readonly cellPx: number;
  readonly images: SpriteImages;
  private readonly scene: Phaser.Scene;
  private readonly textureKeys = new Set<string>();

  constructor(scene: Phaser.Scene, images: SpriteImages, cellPx: number) {
    this.scene = scene;
    this.images = images;
    this.cellPx = cellPx;
  }

  /** The returned object draws in pixels. */
  createGraphics(depth: Depth): Graphics {
    return this.scene.add.graphics().setDepth(DEPTHS.indexOf(depth));
  }

  createBlitter(depth: Depth): Phaser.GameObjects.Blitter {
    // The filter of the blitter's texture decides whether the Canvas renderer smooths copies, which is slow and has no
    // effect here.
    const key = this.bakeTexture("unsmoothed", [1, 1], () => {});
    this.scene.textures.get(key).setFilter(Phaser.Textures.FilterMode.NEAREST);
    return this.scene.add.blitter(0, 0, key).setDepth(DEPTHS.indexOf(depth));
  }

  createSprite(name: SpriteName, depth: Depth, sizeCells: number = 1): Sprite {
    return this.createImage(this.bakeSpriteTexture(name, sizeCells), depth);
  }

  createImage(textureKey: string, depth: Depth): Sprite {
    return this.scene.add.image(0, 0, textureKey).setDepth(DEPTHS.indexOf(depth));
  }

  /** @param whiteness From 0 to 1. It is baked in, because the Canvas renderer cannot tint. */
  bakeSpriteTexture(name: SpriteName, sizeCells: number, whiteness: number = 0): string {
    const sidePx = Math.ceil(sizeCells * this.cellPx);
    return this.bakeTexture(`${name} ${sizeCells} ${whiteness}`, [sidePx, sidePx], (context) => {
      context.drawImage(this.images[name], 0, 0, sidePx, sidePx);
      [context.globalCompositeOperation, context.globalAlpha, context.fillStyle] = [
        "source-atop",
        whiteness,
        PALETTE.white,
      ];
      context.fillRect(0, 0, sidePx, sidePx);
    });
  }

  /** Creates a sprite of short, outlined `text`. */
  createLabel(text: string, colour: Colour): Sprite {
    const fontSizePx = Math.ceil(Math.max(0.45 * this.cellPx, 11 * devicePixelRatio));
    const key = this.bakeTexture(
      `label ${text} ${colour}`,
      [fontSizePx * text.length, 2 * fontSizePx],
      (context) => {
        [context.font, context.textAlign, context.lineJoin] = [
          `700 ${fontSizePx}px Oxanium, sans-serif`,
          "center",
          "round",
        ];
        [context.fillStyle, context.strokeStyle, context.lineWidth] = [
          PALETTE[colour],
          PALETTE.ink,
          fontSizePx / 4,
        ];
        context.strokeText(text, context.canvas.width / 2, 1.3 * fontSizePx);
        context.fillText(text, context.canvas.width / 2, 1.3 * fontSizePx);
      },
    );
    return this.createImage(key, "cursor");
  }

  shakeCamera(): void {
    this.scene.cameras.main.shake(SHAKE_MS, SHAKE_INTENSITY);
  }

  /**
   * Creates an image of `canvas` that covers the field. Destroy the previous image at `depth` first, since they share a
   * texture key.
   */
  createFieldImage(depth: Depth, canvas: HTMLCanvasElement): Sprite {
    this.addTexture(depth, canvas);
    return this.scene.add.image(0, 0, depth).setOrigin(0).setDepth(DEPTHS.indexOf(depth));
  }

  clear(): void {
    for (const child of [...this.scene.children.list]) child.destroy();
    for (const key of this.textureKeys) this.scene.textures.remove(key);
  }

  /** Paints a texture, unless one with `key` exists. Returns `key`. */
  bakeTexture(
    key: string,
    size: [number, number],
    paint: (context: CanvasRenderingContext2D) => void,
  ): string {
    if (this.textureKeys.has(key)) return key;
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = size;
    paint(canvas.getContext("2d")!);
    this.addTexture(key, canvas);
    return key;
  }

  /**
   * Like `bakeTexture`, for `frameCount` equal-sized frames in one texture. `paint` is called with the origin at each
   * frame's top left.
   */
  bakeFrames(
    key: string,
    frameCount: number,
    [width, height]: [number, number],
    paint: (context: CanvasRenderingContext2D, index: number) => void,
  ): Frame[] {
    const columnCount = Math.ceil(Math.sqrt(frameCount));
    const origins = Array.from(
      { length: frameCount },
      (_, index) => [(index % columnCount) * width, Math.floor(index / columnCount) * height] as const,
    );
    this.bakeTexture(key, [columnCount * width, Math.ceil(frameCount / columnCount) * height], (context) =>
      origins.forEach((origin, index) => {
        context.save();
        context.translate(...origin);
        context.beginPath();
        context.rect(0, 0, width, height);
        context.clip();
        context.beginPath();
        paint(context, index);
        context.restore();
      }),
    );
    const texture = this.scene.textures.get(key);
    return origins.map(
      (origin, index) => texture.add(index, 0, ...origin, width, height) ?? texture.get(index),
    );
  }

  /** The frame that covers the whole texture `key`. */
  getFrame(key: string): Frame {
    return this.scene.textures.getFrame(key);
  }

  removeTexture(key: string): void {
    if (this.textureKeys.delete(key)) this.scene.textures.remove(key);
  }

  private addTexture(key: string, canvas: HTMLCanvasElement): void {
    this.removeTexture(key);
    // `addCanvas` would read back every pixel to make the texture editable.
    this.scene.textures.addImage(key, canvas as unknown as HTMLImageElement);
    this.textureKeys.add(key);
  }
}

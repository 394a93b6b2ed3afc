import type { Depth, Sprite, SpriteFactory } from "./sprite-factory.ts";

/** Lets a layer draw small images in immediate mode, while their sprites are reused between frames. */
export class SpritePool {
  private readonly factory: SpriteFactory;
  private readonly depth: Depth;
  private readonly sprites: Sprite[] = [];
  private usedCount = 0;

  constructor(factory: SpriteFactory, depth: Depth) {
    this.factory = factory;
    this.depth = depth;
  }

  /** `x` and `y` are in pixels. */
  drawSprite(textureKey: string, x: number, y: number, scale: number = 1): void {
    const sprite = (this.sprites[this.usedCount++] ??= this.factory.createImage(textureKey, this.depth));
    if (sprite.texture.key !== textureKey) sprite.setTexture(textureKey);
    sprite.setPosition(x, y).setScale(scale);
  }

  /** Destroys the sprites that were not drawn since the last call. */
  endFrame(): void {
    for (const sprite of this.sprites.splice(this.usedCount)) sprite.destroy();
    this.usedCount = 0;
  }
}

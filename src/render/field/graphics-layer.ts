import type { PlayerSession } from "../../match/session/player-session.ts";
import type { Depth, SpriteFactory, Graphics, Layer } from "./sprite-factory.ts";

/** A layer that is redrawn in every frame with one `Graphics` object. */
export abstract class GraphicsLayer implements Layer {
  protected readonly session: PlayerSession;
  protected readonly cellPx: number;
  protected readonly graphics: Graphics;

  constructor(sprites: SpriteFactory, session: PlayerSession, depth: Depth) {
    this.session = session;
    this.cellPx = sprites.cellPx;
    this.graphics = sprites.createGraphics(depth);
  }

  abstract draw(nowMs: number): void;
}

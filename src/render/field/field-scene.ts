import Phaser from "phaser";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { hasSea } from "../../sim/world/level.ts";
import { getBackdropImage } from "../art/backdrop.ts";
import { paintGround } from "../art/ground.ts";
import type { SpriteImages } from "../art/sprites.ts";
import { CreepLayer } from "./creeps/creep-layer.ts";
import { DeathLayer } from "./effects/death-layer.ts";
import { EffectLayer } from "./effects/effect-layer.ts";
import { InterferenceLayer } from "./creeps/interference-layer.ts";
import { LeakLayer } from "./routes/leak-layer.ts";
import { OrdersLayer } from "./routes/orders-layer.ts";
import { PlacementLayer } from "./placement-layer.ts";
import { PlannerDebugLayer } from "./routes/planner-debug-layer.ts";
import { ReroutePulseLayer } from "./routes/reroute-pulse-layer.ts";
import { RouteLayer } from "./routes/route-layer.ts";
import { RouteMarkLayer } from "./routes/route-mark-layer.ts";
import { type Layer, SpriteFactory } from "./sprite-factory.ts";
import { SquadLayer } from "./creeps/squad-layer.ts";
import { SquadRouteLayer } from "./routes/squad-route-layer.ts";
import { TowerLayer } from "./tower-layer.ts";
import { ZoneLayer } from "./zone-layer.ts";

const MAX_CANVAS_PX = 2560;
const LAYERS = [
  LeakLayer,
  PlacementLayer,
  RouteLayer,
  RouteMarkLayer,
  SquadRouteLayer,
  ReroutePulseLayer,
  InterferenceLayer,
  TowerLayer,
  CreepLayer,
  SquadLayer,
  OrdersLayer,
  EffectLayer,
  DeathLayer,
  PlannerDebugLayer,
];

/** Runs a session's frames and draws its match. It contains no game rules. */
export class FieldScene extends Phaser.Scene {
  /** The width available for the field, in device pixels. */
  widthPx = 0;
  private readonly images: SpriteImages;
  private session: PlayerSession | null = null;
  private sprites: SpriteFactory | null = null;
  private layers: Layer[] = [];
  private unsubscribe: (() => void) | null = null;
  private lastFrameMs: number | null = null;

  constructor(images: SpriteImages) {
    super("field");
    this.images = images;
  }

  create(): void {
    this.game.events.on(Phaser.Core.Events.POST_RENDER, () => this.session?.endFrame());
  }

  setSession(session: PlayerSession | null): void {
    this.clear();
    this.session = session;
    this.lastFrameMs = null;
  }

  /** Phaser's own delta is smoothed, so frames are measured here. */
  override update(nowMs: number): void {
    const { session } = this;
    if (!session) return;
    const { width, height } = session.match.sim.level;
    const cellPx = Math.round(Math.min(this.widthPx / width, MAX_CANVAS_PX / Math.max(width, height)));
    const isReady = cellPx > 0 && getBackdropImage(session.match.sim.level) !== "loading";
    if (isReady && cellPx !== this.sprites?.cellPx) this.createLayers(session, cellPx);

    session.advanceFrame(nowMs - (this.lastFrameMs ?? nowMs));
    this.lastFrameMs = nowMs;
    for (const layer of this.layers) layer.draw(nowMs);
  }

  /** Bakes the art at its displayed size, `cellPx`, so that it is sharp in any window. */
  private createLayers(session: PlayerSession, cellPx: number): void {
    this.clear();
    const { sim } = session.match;
    this.scale.resize(sim.level.width * cellPx, sim.level.height * cellPx);
    const sprites = (this.sprites = new SpriteFactory(this, this.images, cellPx));
    const ground = paintGround(sim.level, cellPx, this.images);
    sprites.createFieldImage("ground", ground);
    this.layers = LAYERS.map((LayerClass) => new LayerClass(sprites, session));
    if (hasSea(sim.level)) this.layers.push(new ZoneLayer(sprites, session, ground));
    this.unsubscribe = session.onEvent((event) => {
      for (const layer of this.layers) layer.onEvent?.(event, this.time.now);
    });
  }

  private clear(): void {
    this.unsubscribe?.();
    this.unsubscribe = null;
    this.sprites?.clear();
    this.sprites = null;
    this.layers = [];
  }
}

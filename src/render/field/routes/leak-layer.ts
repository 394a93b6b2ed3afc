import type { Leak, WaveReport } from "../../../analysis/summaries/debrief.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { Point } from "../../../sim/world/level.ts";
import { createFieldContext } from "../../art/brush.ts";
import { PALETTE } from "../../art/palette.ts";
import type { Layer, Sprite, SpriteFactory } from "../sprite-factory.ts";

/** The creeps of one leak mostly share a track, so a few tracks represent them all. */
const MAX_TRACKS_PER_LEAK = 12;

/**
 * Between waves, draws the tracks of the creeps that reached the goal as dotted bands, numbered as in the wave report.
 */
export class LeakLayer implements Layer {
  private readonly sprites: SpriteFactory;
  private readonly session: PlayerSession;
  private report: WaveReport | null = null;
  private image: Sprite | null = null;

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    this.sprites = sprites;
    this.session = session;
  }

  draw(): void {
    const { report } = this.session.debrief;
    if (report === this.report) return;
    this.report = report;
    this.image?.destroy();
    this.image = report?.leaks.length ? this.paintLeaks(report.leaks) : null;
  }

  private paintLeaks(leaks: readonly Leak[]): Sprite {
    const context = createFieldContext(this.session.match.sim.level, this.sprites.cellPx);
    const path = new Path2D();
    for (const track of leaks.flatMap(({ tracks }) => tracks.slice(0, MAX_TRACKS_PER_LEAK)))
      path.addPath(new Path2D(`M${track.join("L")}`));
    context.lineCap = context.lineJoin = "round";
    [context.strokeStyle, context.lineWidth, context.globalAlpha] = [PALETTE.alarm, 0.5, 0.3];
    context.stroke(path);
    context.globalAlpha = 1;
    context.setLineDash([0.01, 0.55]);
    [context.strokeStyle, context.lineWidth] = [PALETTE.ink, 0.2];
    for (const { tracks } of leaks) context.stroke(new Path2D(`M${tracks[0].join("L")}`));
    context.setLineDash([]);
    leaks.forEach(({ tracks: [track] }, leakIndex) => {
      const trackFraction = 0.35 + (0.4 * (leakIndex + 0.5)) / leaks.length;
      this.drawLeakNumber(context, track[Math.floor(track.length * trackFraction)], leakIndex + 1);
    });
    return this.sprites.createFieldImage("leaks", context.canvas);
  }

  private drawLeakNumber(context: CanvasRenderingContext2D, [x, y]: Point, drawLeakNumber: number): void {
    const { cellPx } = this.sprites;
    const radius = Math.max(0.32 * cellPx, 7 * devicePixelRatio);
    context.save();
    // A font size below 1 is rounded badly, so this draws in pixels. The label is offset upwards, clear of the routes.
    context.setTransform(1, 0, 0, 1, x * cellPx, y * cellPx - 1.4 * radius);
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    [context.fillStyle, context.lineWidth] = [PALETTE.alarm, radius / 5];
    context.fill();
    context.stroke();
    [context.font, context.textAlign, context.fillStyle] = [
      `700 ${1.4 * radius}px Oxanium`,
      "center",
      PALETTE.ink,
    ];
    context.fillText(String(drawLeakNumber), 0, radius / 2);
    context.restore();
  }
}

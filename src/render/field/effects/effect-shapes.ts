// A drawing function for each transient effect. All lengths are in pixels.
import type { Point } from "../../../sim/world/level.ts";
import { HEX } from "../../art/palette.ts";
import type { Graphics } from "../sprite-factory.ts";

/** An effect's state in one frame. */
interface EffectFrame {
  readonly x: number;
  readonly y: number;
  /** The radius at `spread` 1. */
  readonly radius: number;
  readonly colour: number;
  /** The positions that arcs or sight cones connect to, if any. */
  readonly targets: readonly Point[];
  readonly cellPx: number;
  /** Differs between effects, to vary their scatter. */
  readonly seed: number;
  /** From 0 to 1: how far it has spread. With reduced motion it is always 1, so the effect only fades. */
  readonly spread: number;
  /** From 1 to 0: the fraction of its duration that remains. */
  readonly remaining: number;
}

/** Successive multiples of this angle never line up. */
const GOLDEN_ANGLE = 2.39996;

function computeScatterPoint(
  { x, y, seed }: EffectFrame,
  index: number,
  distancePx: number,
): [number, number] {
  const angle = seed + index * GOLDEN_ANGLE;
  return [x + distancePx * Math.cos(angle), y + distancePx * Math.sin(angle)];
}

function drawRing(
  graphics: Graphics,
  { x, y, radius, colour, cellPx, spread, remaining }: EffectFrame,
): void {
  graphics.lineStyle(0.07 * cellPx, colour, 0.7 * remaining).strokeCircle(x, y, radius * spread);
}

function drawSparks(graphics: Graphics, frame: EffectFrame): void {
  const { radius, colour, spread, remaining } = frame;
  const size = 0.3 * radius * remaining;
  graphics.fillStyle(colour);
  for (let spark = 0; spark < 7; spark++) {
    const [x, y] = computeScatterPoint(frame, spark, radius * spread * (spark % 2 === 0 ? 1 : 0.6));
    graphics.fillRect(x - size / 2, y - size / 2, size, size);
  }
}

function drawBlast(graphics: Graphics, frame: EffectFrame): void {
  const { x, y, radius, colour, spread, remaining } = frame;
  graphics.fillStyle(colour, 0.45 * remaining).fillCircle(x, y, radius * spread);
  // The flash shows only while `spread < 0.95`, so there is none with reduced motion.
  if (spread < 0.95)
    graphics.fillStyle(HEX.white, 0.8 * remaining).fillCircle(x, y, 0.6 * radius * spread * remaining);
  drawSparks(graphics, { ...frame, radius: radius / 2, spread: 2 * spread, colour: HEX.gold });
}

/** Splinters that fly out to the edge of the splash. */
function drawShrapnel(graphics: Graphics, frame: EffectFrame): void {
  const { radius, colour, cellPx, spread, remaining } = frame;
  for (let splinter = 0; splinter < 16; splinter++) {
    const distancePx = radius * spread * (1 - 0.2 * (splinter % 3));
    graphics.lineStyle(0.07 * cellPx, splinter % 2 === 0 ? HEX.white : colour, Math.min(1, 2 * remaining));
    graphics.lineBetween(
      ...computeScatterPoint(frame, splinter, 0.65 * distancePx),
      ...computeScatterPoint(frame, splinter, distancePx),
    );
  }
}

function drawCloud(graphics: Graphics, frame: EffectFrame): void {
  const { radius, colour, spread, remaining } = frame;
  graphics.fillStyle(colour, 0.26 * Math.min(1, 2 * remaining));
  for (let puff = 0; puff < 5; puff++)
    graphics.fillCircle(
      ...computeScatterPoint(frame, puff, 0.5 * radius * spread),
      radius * (0.2 + 0.3 * spread),
    );
}

/** Stones that fall all over the tower's range. */
function drawHail(graphics: Graphics, frame: EffectFrame): void {
  const { radius, colour, cellPx, spread, remaining } = frame;
  const [stoneCount, size, heightPx] = [14, 0.13 * cellPx, 0.9 * cellPx * (1 - spread)];
  const alpha = Math.min(1, 2 * remaining);
  drawRing(graphics, { ...frame, spread: 1, remaining: remaining / 2 });
  graphics.fillStyle(HEX.white, alpha).lineStyle(size / 2, colour, 0.7 * alpha);
  for (let stone = 0; stone < stoneCount; stone++) {
    const [x, y] = computeScatterPoint(frame, stone, radius * Math.sqrt((stone + 1) / (stoneCount + 1)));
    graphics.lineBetween(x - heightPx / 3, y - heightPx, x - heightPx / 3 - size, y - heightPx - 3 * size);
    graphics.fillRect(x - heightPx / 3 - size / 2, y - heightPx - size / 2, size, size);
  }
}

/** A jagged bolt to each target. */
function drawArcs(graphics: Graphics, { x, y, targets, colour, cellPx, seed, remaining }: EffectFrame): void {
  const bendCount = 4;
  for (const [width, strokeColour] of [
    [0.09, colour],
    [0.03, HEX.white],
  ]) {
    graphics.lineStyle(width * cellPx, strokeColour, Math.min(1, 1.6 * remaining));
    for (const [toX, toY] of targets) {
      const [dx, dy] = [toX - x, toY - y];
      graphics.beginPath().moveTo(x, y);
      for (let bend = 1; bend < bendCount; bend++) {
        const lateralOffset = (bend % 2 === 0 ? 1 : -1) * (0.07 + 0.05 * Math.sin(seed + toX + 2 * bend));
        graphics.lineTo(
          x + (dx * bend) / bendCount - dy * lateralOffset,
          y + (dy * bend) / bendCount + dx * lateralOffset,
        );
      }
      graphics.lineTo(toX, toY).strokePath();
    }
  }
}

/** A sight cone from each of `targets`, and a ring that shrinks onto the detected tower. */
function drawSighting(
  graphics: Graphics,
  { x, y, radius, targets, colour, cellPx, spread, remaining }: EffectFrame,
): void {
  const alpha = Math.min(1, 2 * remaining);
  graphics.fillStyle(colour, 0.45 * alpha);
  for (const [fromX, fromY] of targets) {
    const share = radius / (Math.hypot(x - fromX, y - fromY) || 1);
    const [dx, dy] = [(x - fromX) * share, (y - fromY) * share];
    graphics.fillTriangle(fromX, fromY, x - dy, y + dx, x + dy, y - dx);
  }
  graphics.lineStyle(0.1 * cellPx, HEX.alarm, alpha).strokeCircle(x, y, radius * (2.5 - 1.5 * spread));
}

/** A broad ring with rays, for a queen's death. */
function drawShockwave(graphics: Graphics, frame: EffectFrame): void {
  const { x, y, radius, colour, cellPx, spread, remaining } = frame;
  graphics.lineStyle(0.5 * cellPx * remaining, colour, 0.55 * remaining).strokeCircle(x, y, radius * spread);
  graphics.lineStyle(0.1 * cellPx, HEX.white, remaining).strokeCircle(x, y, 0.75 * radius * spread);
  drawShrapnel(graphics, { ...frame, radius: 0.6 * radius });
}

export const EFFECT_SHAPES = {
  ring: drawRing,
  sparks: drawSparks,
  blast: drawBlast,
  shrapnel: drawShrapnel,
  cloud: drawCloud,
  hail: drawHail,
  arcs: drawArcs,
  sighting: drawSighting,
  shockwave: drawShockwave,
};

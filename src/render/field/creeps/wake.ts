import type { Point } from "../../../sim/world/level.ts";
import type { Vessel } from "../../../sim/world/world.ts";
import { HEX } from "../../art/palette.ts";
import type { Graphics } from "../sprite-factory.ts";

const FOAM_PATCH_COUNT = 3;

/**
 * Draws a vessel's bow wave, whose length grows with `pace`, and the foam behind it. `x` and `y` are in pixels.
 * @param sailedCells The distance sailed, which animates the foam.
 */
export function drawWake(
  graphics: Graphics,
  { headingX, headingY, pace }: Vessel,
  [x, y]: Point,
  lengthPx: number,
  sailedCells: number,
): void {
  const toCanvasPoint = (forward: number, lateral: number): [number, number] => [
    x + (headingX * forward - headingY * lateral) * lengthPx,
    y + (headingY * forward + headingX * lateral) * lengthPx,
  ];
  graphics.fillStyle(HEX.ice, 0.3);
  for (const side of [-1, 1])
    graphics.fillTriangle(
      ...toCanvasPoint(0.5, 0),
      ...toCanvasPoint(-0.3 - 0.6 * pace, side * (0.15 + 0.22 * pace)),
      ...toCanvasPoint(-0.4, 0),
    );
  for (let patch = 0; patch < FOAM_PATCH_COUNT; patch++) {
    const age = (sailedCells + patch / FOAM_PATCH_COUNT) % 1;
    const halfWidth = 0.08 + 0.14 * age;
    graphics.fillStyle(HEX.white, 0.6 * pace * (1 - age));
    graphics.fillTriangle(
      ...toCanvasPoint(-0.42 - 0.8 * age, 0),
      ...toCanvasPoint(-0.54 - 0.8 * age, halfWidth),
      ...toCanvasPoint(-0.54 - 0.8 * age, -halfWidth),
    );
  }
}

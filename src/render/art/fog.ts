import type { Brush } from "./brush.ts";
import { PALETTE } from "./palette.ts";

/** Paints a translucent fill that marks exactly the fog cells, and cloud gradients that extend beyond them. */
export function paintFog(brush: Brush): void {
  const { context, random } = brush;
  context.save();
  context.fillStyle = `${PALETTE.steel}28`;
  context.fill(brush.buildOutline("fog", 0));
  [context.strokeStyle, context.lineCap, context.lineWidth] = [`${PALETTE.white}38`, "round", 0.07];
  brush.forEachCell("fog", (column, row) => {
    const [x, y] = [column + 0.5 + brush.randomOffset(0.3), row + 0.5 + brush.randomOffset(0.3)];
    const radius = (random.nextBoolean(0.4) ? 1.7 : 0.9) + brush.randomOffset(0.3);
    const cloud = context.createRadialGradient(x, y, 0, x, y, radius);
    cloud.addColorStop(0, `${PALETTE.white}${random.nextBoolean(0.4) ? "30" : "14"}`);
    cloud.addColorStop(1, `${PALETTE.white}00`);
    context.fillStyle = cloud;
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    if (random.nextBoolean(0.35)) context.stroke(new Path2D(`M${x - 0.3} ${y - 0.08}h0.45m-0.3 0.16h0.45`));
  });
  context.restore();
}

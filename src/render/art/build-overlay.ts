import { findRefusedCells } from "../../match/session/refused-cells.ts";
import type { TowerType } from "../../sim/content/towers.ts";
import type { Cell } from "../../sim/world/level.ts";
import type { Simulation } from "../../sim/simulation.ts";
import { createFieldContext } from "./brush.ts";
import { PALETTE } from "./palette.ts";

/** Paints the cells where `tool` cannot be built, and the waypoints. */
export function paintBuildOverlay(sim: Simulation, tool: TowerType, cellPx: number): HTMLCanvasElement {
  const context = createFieldContext(sim.level, cellPx);
  for (const { cell, refusal } of findRefusedCells(sim, tool)) {
    // The game's own rocks, trees and water are obviously unbuildable. A backdrop may depict those cells as grass.
    const isObvious = !sim.level.backdrop && (refusal === "impassable" || refusal === "water");
    if (!isObvious) drawHatching(context, cell, refusal === "sealsLane");
    if (sim.level.backdrop) drawLightHatching(context, cell);
  }
  for (const lane of sim.level.lanes) for (const [x, y] of lane.lines.flat()) drawWaypoint(context, x, y);
  return context.canvas;
}

/** Hatches the cell, or crosses it out in red if `sealsLane`. */
function drawHatching(context: CanvasRenderingContext2D, [x, y]: Cell, sealsLane: boolean): void {
  context.fillStyle = context.strokeStyle = sealsLane ? PALETTE.alarm : PALETTE.ink;
  context.globalAlpha = 0.25;
  context.fillRect(x, y, 1, 1);
  context.globalAlpha = sealsLane ? 0.9 : 0.35;
  context.lineWidth = 0.06;
  const pathData = sealsLane
    ? `M${x + 0.25} ${y + 0.25}l.5 .5m0 -.5l-.5 .5`
    : `M${x} ${y + 0.5}l.5 -.5M${x} ${y + 1}l1 -1M${x + 0.5} ${y + 1}l.5 -.5`;
  context.stroke(new Path2D(pathData));
}

/** A backdrop may be too dark for `drawHatching` to show, so this adds light lines between the dark ones. */
function drawLightHatching(context: CanvasRenderingContext2D, [x, y]: Cell): void {
  [context.strokeStyle, context.globalAlpha, context.lineWidth] = [PALETTE.white, 0.16, 0.04];
  context.stroke(
    new Path2D(
      `M${x} ${y + 0.25}l.25 -.25M${x} ${y + 0.75}l.75 -.75M${x + 0.25} ${y + 1}l.75 -.75M${x + 0.75} ${y + 1}l.25 -.25`,
    ),
  );
}

function drawWaypoint(context: CanvasRenderingContext2D, x: number, y: number): void {
  const diamond = new Path2D(`M${x} ${y - 0.16}l.16 .16l-.16 .16l-.16 -.16z`);
  context.globalAlpha = 1;
  context.fillStyle = PALETTE.white;
  context.strokeStyle = PALETTE.ink;
  context.lineWidth = 0.05;
  context.fill(diamond);
  context.stroke(diamond);
}

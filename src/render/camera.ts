import { signal } from "@preact/signals-core";
import type { Size } from "../editor/field-geometry.ts";
import { clamp } from "../planners/core/clamp.ts";
import { backWithSignals } from "../match/loop/signal-fields.ts";
import type { Point } from "../sim/world/level.ts";
import { getPointDistance, computeCentroid } from "../sim/navigation/polyline.ts";

export interface CameraLimits {
  /** The margin around a fitted field. */
  readonly marginPx: number;
  /** How far past its edges a field that overflows the window can be panned. */
  readonly overscrollPx: number;
  readonly maxCellPx: number;
}

/** The margin lets an editor stroke start outside the field. */
const EDITOR_LIMITS: CameraLimits = { marginPx: 10, overscrollPx: 10, maxCellPx: 96 };

interface CameraView {
  /** The cell size, unless `fittedCellPx` is larger. It is preserved when the device's orientation changes. */
  readonly cellPx: number;
  /** The field point at the window's centre, before `clampCentre`. */
  readonly centre: Point;
  /** The size of the field when this view was chosen. A field of any other size is shown fitted. */
  readonly field: Size;
}

/**
 * The visible part of a field, in the game or the editor. Pixel coordinates are relative to the window's top left.
 * State is stored in signals, so a component that reads it re-renders when the camera moves.
 */
export class Camera {
  /** The size of the element that shows the field. It is [0, 0] until that has been measured. */
  windowPx: Point = [0, 0];
  private readonly view = signal<CameraView>({ cellPx: 0, centre: [0, 0], field: { width: 0, height: 0 } });
  private readonly fieldSize: () => Size;
  private readonly limits: CameraLimits;

  constructor(fieldSize: () => Size, limits: CameraLimits = EDITOR_LIMITS) {
    this.fieldSize = fieldSize;
    this.limits = limits;
    backWithSignals<Camera>(this, "windowPx");
  }

  get cellPx(): number {
    const { cellPx, field } = this.view.value;
    const { width, height } = this.fieldSize();
    return Math.max(this.fittedCellPx, field.width === width && field.height === height ? cellPx : 0);
  }

  /** The size of a cell when the whole field is shown. */
  get fittedCellPx(): number {
    const [availableWidthPx, availableHeightPx] = this.windowPx.map(
      (sidePx) => sidePx - 2 * this.limits.marginPx,
    );
    const { width, height } = this.fieldSize();
    return Math.max(1, Math.min(availableWidthPx / width, availableHeightPx / height));
  }

  get isFitted(): boolean {
    return this.cellPx === this.fittedCellPx;
  }

  /** The point of the field that lies in the window's top left corner. */
  get topLeft(): Point {
    return this.toFieldPoint([0, 0]);
  }

  get centre(): Point {
    return this.clampCentre(this.view.value.centre, this.limits.overscrollPx);
  }

  /** The point of the field that is shown at a pixel of the window. */
  toFieldPoint([x, y]: Point): Point {
    const { centre, windowPx, cellPx } = this;
    return [centre[0] + (x - windowPx[0] / 2) / cellPx, centre[1] + (y - windowPx[1] / 2) / cellPx];
  }

  /** Converts a field point to fractions of the window's width and height. Outside 0 to 1, the point is off screen. */
  toWindowFraction([x, y]: Point): Point {
    const { topLeft, windowPx, cellPx } = this;
    return [((x - topLeft[0]) * cellPx) / windowPx[0], ((y - topLeft[1]) * cellPx) / windowPx[1]];
  }

  lookAt(centre: Point, cellPx: number = this.cellPx): void {
    // A fitted field stays fitted when the window shrinks.
    this.view.value = { cellPx: cellPx > this.fittedCellPx ? cellPx : 0, centre, field: this.fieldSize() };
  }

  /** Pans the minimum distance that puts `point` at least `insetCells` inside the window. */
  revealPoint(point: Point, insetCells: number): void {
    const { centre, windowPx, cellPx } = this;
    const [x, y] = point.map((coordinate, axis) => {
      const maxOffsetCells = Math.max(0, windowPx[axis] / 2 / cellPx - insetCells);
      return clamp(centre[axis], coordinate - maxOffsetCells, coordinate + maxOffsetCells);
    });
    if (x !== centre[0] || y !== centre[1]) this.lookAt(this.clampCentre([x, y], 0));
  }

  panBy([dx, dy]: Point): void {
    const { centre, cellPx } = this;
    this.lookAt([centre[0] - dx / cellPx, centre[1] - dy / cellPx]);
  }

  /** The point of the field at `anchorPx` stays where it is. */
  zoomBy(factor: number, anchorPx: Point = [this.windowPx[0] / 2, this.windowPx[1] / 2]): void {
    const cellPx = clamp(this.cellPx * factor, this.fittedCellPx, this.limits.maxCellPx);
    const [x, y] = this.toFieldPoint(anchorPx);
    const { centre } = this;
    const scale = this.cellPx / cellPx;
    this.lookAt([x + (centre[0] - x) * scale, y + (centre[1] - y) * scale], cellPx);
  }

  /** Keeps the field under pointers that moved from `beforePx` to `afterPx`. One pointer pans, and two also zoom. */
  followPointers(beforePx: readonly Point[], afterPx: readonly Point[]): void {
    const [from, to] = [computeCentroid(beforePx), computeCentroid(afterPx)];
    this.panBy([to[0] - from[0], to[1] - from[1]]);
    if (afterPx.length === 2)
      this.zoomBy(
        getPointDistance(afterPx[0], afterPx[1]) / getPointDistance(beforePx[0], beforePx[1]) || 1,
        to,
      );
  }

  fitField(): void {
    this.lookAt(this.centre, 0);
  }

  /** The nearest centre that keeps the field in the window. An axis on which the field fits is centred. */
  private clampCentre([x, y]: Point, overscrollPx: number): Point {
    const { windowPx, cellPx, isFitted } = this;
    const { width, height } = this.fieldSize();
    const clampAxis = (coordinate: number, sideCells: number, sidePx: number): number => {
      if (isFitted || sideCells * cellPx <= sidePx - 2 * this.limits.marginPx) return sideCells / 2;
      const halfWindowCells = (sidePx / 2 - overscrollPx) / cellPx;
      return clamp(coordinate, halfWindowCells, sideCells - halfWindowCells);
    };
    return [clampAxis(x, width, windowPx[0]), clampAxis(y, height, windowPx[1])];
  }
}

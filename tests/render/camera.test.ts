import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Camera } from "../../src/render/camera.ts";
import { groupOffScreenItems } from "../../src/render/off-screen.ts";

/** A field of 30 by 20 at 24 px a cell, of which the window shows columns 7.5 to 22.5 and rows 5 to 15. */
function createZoomedCamera() {
  const field = { width: 30, height: 20 };
  const camera = new Camera(() => field, { marginPx: 0, overscrollPx: 48, maxCellPx: 48 });
  camera.windowPx = [360, 240];
  camera.lookAt([15, 10], 24);
  return camera;
}

test("a one-finger drag keeps the same point under the finger, up to the overscroll limit", () => {
  const camera = createZoomedCamera();
  const ground = camera.toFieldPoint([120, 120]);
  camera.followPointers([[120, 120]], [[168, 96]]);
  expect(camera.toFieldPoint([168, 96])).toEqual(ground);
  camera.followPointers([[0, 0]], [[5000, 5000]]);
  expect(camera.topLeft).toEqual([-2, -2]);
});

test("a pinch keeps the same points under both fingers, and clamps the zoom between fitted and maxCellPx", () => {
  const camera = createZoomedCamera();
  const createTouches = (left, right) => [left, right].map((x) => [x, 120]);
  const ground = createTouches(120, 216).map((pixel) => camera.toFieldPoint(pixel));
  camera.followPointers(createTouches(120, 216), createTouches(96, 224));
  expect(createTouches(96, 224).map((pixel) => camera.toFieldPoint(pixel))).toEqual(ground);
  camera.followPointers(createTouches(100, 100), createTouches(0, 300));
  expect(camera.cellPx).toBe(48);
  camera.followPointers(createTouches(0, 300), createTouches(10, 20));
  expect([camera.isFitted, camera.cellPx, camera.topLeft]).toEqual([true, 12, [0, 0]]);
});

test("resizing the window keeps a zoomed camera's scale and centre, and keeps a fitted camera fitted", () => {
  const camera = createZoomedCamera();
  camera.windowPx = [600, 200];
  expect([camera.cellPx, camera.centre]).toEqual([24, [15, 10]]);
  camera.fitField();
  camera.windowPx = [150, 240];
  expect([camera.isFitted, camera.cellPx]).toEqual([true, 5]);
});

test("revealing a point pans no further than it must, and never past the field's edge", () => {
  const camera = createZoomedCamera();
  camera.revealPoint([12, 9], 2);
  expect(camera.centre).toEqual([15, 10]);
  camera.revealPoint([24, 9], 2);
  expect(camera.centre).toEqual([18.5, 10]);
  camera.revealPoint([0.5, 0.5], 2);
  expect(camera.topLeft).toEqual([0, 0]);
});

test("after any gestures, a pixel round-trips through field coordinates, and the centre is on the field", async () => {
  const pixel = fc.tuple(fc.integer({ min: 0, max: 360 }), fc.integer({ min: 0, max: 240 }));
  const moves = fc.array(fc.array(fc.tuple(pixel, pixel), { minLength: 1, maxLength: 3 }));
  const property = fc.property(moves, pixel, (gestures, [x, y]) => {
    const camera = createZoomedCamera();
    for (const touches of gestures)
      camera.followPointers(...[0, 1].map((end) => touches.map((touch) => touch[end])));
    const [fractionX, fractionY] = camera.toWindowFraction(camera.toFieldPoint([x, y]));
    expect([360 * fractionX, 240 * fractionY]).toEqual([expect.closeTo(x), expect.closeTo(y)]);
    expect(Math.abs(camera.centre[0] - 15)).toBeLessThan(15);
    expect(Math.abs(camera.centre[1] - 10)).toBeLessThan(10);
  });
  await fc.assert(property, { seed: 1 });
});

test("off-screen objects are grouped by the edge that they are furthest beyond", () => {
  const camera = createZoomedCamera();
  const [visible, far, near, below] = [
    { x: 8, y: 14 },
    { x: 1, y: 4 },
    { x: 7, y: 10 },
    { x: 23, y: 19 },
  ];
  expect(groupOffScreenItems(camera, [visible, far, near, below])).toEqual([
    { edge: "left", count: 2, nearest: near, along: 0.25 },
    { edge: "bottom", count: 1, nearest: below, along: 1 },
  ]);
  camera.fitField();
  expect(groupOffScreenItems(camera, [visible, far, near, below])).toEqual([]);
});

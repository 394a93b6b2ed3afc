import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../../src/sim/world/limits.ts";
import { getPointerTriangle, layOutFlags } from "../../../src/ui/hud/waves/entrance-layout.ts";

const CELL_PX = 20;
const FRAME_SIZE = [400, 300];
const isSeparate = (a, b) =>
  Math.max(a.left, b.left) >= Math.min(a.left + a.width, b.left + b.width) ||
  Math.max(a.top, b.top) >= Math.min(a.top + a.height, b.top + b.height);
const countOverlaps = (boxes) =>
  boxes.flatMap((box, index) => boxes.slice(index + 1).filter((otherBox) => !isSeparate(box, otherBox)))
    .length;

test("no two flags overlap, for any starts, flag sizes and frame", async () => {
  const createPair = (min, max) => fc.tuple(fc.integer({ min, max }), fc.integer({ min, max }));
  const request = fc.record({ start: createPair(-200, 600), size: createPair(12, 140) });
  const requests = fc.array(request, { maxLength: LIMITS.lanes });
  const checkLayout = (flags, frameSize) => {
    const boxes = layOutFlags(flags, frameSize, CELL_PX);
    expect(boxes.map(({ width, height }) => [width, height])).toEqual(flags.map(({ size }) => size));
    expect(countOverlaps(boxes)).toBe(0);
  };
  await fc.assert(fc.property(requests, createPair(10, 900), checkLayout), { seed: 1, numRuns: 200 });
});

test.each([
  ["in a corner", [10, 10]],
  ["in the centre", [200, 150]],
  ["out of view", [-90, 900]],
])("the maximum number of flags at one start %s fit in a phone's frame, clear of the nest", (_, start) => {
  const boxes = layOutFlags(Array(LIMITS.lanes).fill({ start, size: [90, 18] }), FRAME_SIZE, CELL_PX);
  const nest = { left: start[0] - 10, top: start[1] - 10, width: CELL_PX, height: CELL_PX };
  expect(countOverlaps([nest, ...boxes])).toBe(0);
  expect(boxes.filter(({ left, top }) => left < 0 || top < 0 || left > 400 - 90 || top > 300 - 18)).toEqual(
    [],
  );
});

test("a single flag is centred above its start, and points at the edge of the nest", () => {
  const [box] = layOutFlags([{ start: [200, 200], size: [60, 40] }], FRAME_SIZE, CELL_PX);
  expect(box).toEqual({ left: 170, top: 144, width: 60, height: 40 });
  expect(getPointerTriangle(box, [200, 200], CELL_PX).join(" ")).toBe("194,184 206,184 200,190");
});

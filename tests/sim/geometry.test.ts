import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Segment } from "../../src/sim/navigation/geometry.ts";

test.each([
  ["through the middle", [0, 2.5, 5, 2.5], true],
  ["along an edge", [0, 2, 5, 2], true],
  ["through a corner only", [1, 3, 3, 1], true],
  ["just past that corner", [1, 2.999, 2.999, 1], false],
  ["ending on an edge", [0, 2.5, 2, 2.5], true],
  ["stopping short", [0, 2.5, 1.999, 2.5], false],
  ["of no length, inside", [2.5, 2.5, 2.5, 2.5], true],
])("a leg %s", (_, ends, touches) => {
  expect(new Segment().set(...ends).touchesCell(2, 2)).toBe(touches);
});

test("touchesSolid agrees with touchesCell for every cell", async () => {
  const side = 7;
  const coordinate = fc.oneof(
    fc.nat(2 * side).map((halves) => halves / 2),
    fc.double({ min: 0, max: side, noNaN: true }),
  );
  await fc.assert(
    fc.property(fc.tuple(coordinate, coordinate, coordinate, coordinate), (ends) => {
      const segment = new Segment().set(...ends);
      return [...Array(side * side).keys()].every((cell) => {
        const solid = new Uint8Array(side * side).fill(1, cell, cell + 1);
        return (
          segment.touchesSolid(solid, side) === segment.touchesCell(cell % side, Math.floor(cell / side))
        );
      });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

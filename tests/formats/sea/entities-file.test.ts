import { describe, expect, test } from "vitest";
import { parseEntities } from "../../../src/formats/sea/entities-file.ts";
import { createJsonMutations } from "../../fixtures/mutations.ts";
import { expectValidOrFormatError, expectFormatError } from "../../fixtures/format-errors.ts";
import { createOpenSea } from "../../planners/sea/problems.ts";

describe("an entities file", () => {
  const parseOnOpenSea = (data) => parseEntities(data, createOpenSea(50, 30));
  const boat = { x: 40, y: 22.5, heading: 90 };

  test("gives headings in degrees clockwise from +x", () => {
    const headings = parseOnOpenSea([0, 90, -90, 540].map((heading) => ({ ...boat, heading })));
    expect(headings.map(({ headingX, headingY }) => `${headingX} ${headingY}`)).toEqual([
      "1 0",
      "0 1",
      "0 -1",
      "-1 0",
    ]);
    expect(headings[0]).toMatchObject({ x: 40, y: 22.5 });
  });

  test.each([
    ["this is not an entities file", boat],
    ["[1].heading: missing", [boat, { x: 1, y: 1 }]],
    ["[0].bearing: unknown field", [{ x: 1, y: 1, bearing: 90 }]],
    ["[0].x: expected number, received string", [{ ...boat, x: "40" }]],
    ["[0].x: is off the 50 × 30 map", [{ ...boat, x: -1 }]],
    ["[0].y: is off the 50 × 30 map", [{ ...boat, y: 30 }]],
    ["10000", Array(10_001).fill(boat)],
  ])("is rejected with: %s", (expectedMessage, data) => {
    expectFormatError(() => parseOnOpenSea(data), expectedMessage);
  });

  test("with any one value mutated gives boats on the map or is rejected", async () => {
    await expectValidOrFormatError(
      createJsonMutations([boat, { x: 0, y: 0, heading: 45 }]),
      parseOnOpenSea,
      (boats) => {
        for (const { x, y, headingX, headingY } of boats) {
          expect(x >= 0 && x < 50 && y >= 0 && y < 30).toBe(true);
          expect(Math.hypot(headingX, headingY)).toBeCloseTo(1);
        }
      },
    );
  });
});

import { expect, test } from "vitest";
import { BLANK_LEVEL } from "../../src/editor/blank.ts";
import { listResizeLosses, resizeLevel } from "../../src/editor/resize.ts";
import { validateGrids } from "../../src/formats/level/checks.ts";
import { getGroundHeight } from "../../src/sim/world/elevation.ts";
import { getGroundAt, isWaterAt, getWaterDetail } from "../../src/sim/world/level.ts";
import { createLandLevel } from "../fixtures/games.ts";
import { createEditorSession, drawStroke } from "./sessions.ts";

const countTerrain = (level, symbol) => level.terrain.join("").split(symbol).length - 1;
/** The left half is water, at `detail` subcells per cell. */
const createHalfWaterLevel = (detail) => ({
  ...BLANK_LEVEL,
  water: Array(15 * detail).fill("~".repeat(12 * detail) + ".".repeat(12 * detail)),
});

test.each([
  [1, 1],
  [2, 4],
  [3, 9],
  [5, 21],
])("a brush %i wide covers %i cells", (brushCells, cells) => {
  expect(countTerrain(drawStroke(createEditorSession(), { tool: "rock", brushCells }, [9.3, 7.8]), "#")).toBe(
    cells,
  );
});

test("a quick stroke leaves no gap, and a fill stops at it", () => {
  const session = createEditorSession();
  drawStroke(session, { tool: "rock", brushCells: 1 }, [4.5, -2], [4.5, 30]);
  const level = drawStroke(session, { tool: "water", paintMode: "fill" }, [1, 1]);
  expect(new Set(level.terrain)).toEqual(new Set(["~~~~#..................."]));
});

test.each([1, 2, 3, 8])(
  "land can be painted over water of %i subcells to a cell, whole or finely",
  (detail) => {
    const session = createEditorSession(createHalfWaterLevel(detail));
    expect(getGroundAt(drawStroke(session, { tool: "rock", brushCells: 1 }, [3.5, 3.5]), [3, 3]).name).toBe(
      "rock",
    );
    const level = drawStroke(session, { tool: "grass", paintMode: "coast" }, [8, 8]);
    validateGrids(level);
    expect([8.1, 8.9, 12.5].map((x) => isWaterAt(level, x, 8.1))).toEqual([false, true, false]);
  },
);

test("a fine coast cuts into water that was painted by the cell", () => {
  const session = createEditorSession();
  drawStroke(session, { tool: "water", paintMode: "fill" }, [1, 1]);
  const level = drawStroke(session, { tool: "grass", paintMode: "coast", brushCells: 3 }, [8, 8]);
  expect([8, 9.3, 9.7, 20].map((x) => isWaterAt(level, x, 8.1))).toEqual([false, false, true, true]);
  expect([getGroundAt(level, [8, 8]).name, getGroundAt(level, [9, 8]).name]).toEqual(["grass", "water"]);
});

test.each([
  [2, 2],
  [7, 5],
  [200, 90],
])("heights of %i × %i rise under the brush and nowhere else", (columnCount, rowCount) => {
  const heights = Array.from({ length: rowCount }, () =>
    Array.from({ length: columnCount }, (_, x) => (0.5 * x) / columnCount),
  );
  const before = { ...BLANK_LEVEL, heights };
  const after = drawStroke(createEditorSession(before), { tool: "height", hillCells: 4 }, [5, 5], [7, 5]);
  const getHeightChange = (x, y) => getGroundHeight(after, x, y) - getGroundHeight(before, x, y);
  expect(getHeightChange(6, 5)).toBeGreaterThan(0.15);
  for (const x of [0, 6, 13.3, 24]) expect(getHeightChange(x, 9)).toBeCloseTo(0, 2);
});

test("a hill is the same however many moves drew it, and can be smoothed, flattened and lowered", () => {
  const settings = { tool: "height", hillCells: 6 };
  const session = createEditorSession();
  const hill = drawStroke(session, settings, [4, 7], [16, 7]);
  expect(drawStroke(createEditorSession(), settings, [4, 7], [5, 7], [11, 7], [16, 7]).heights).toEqual(
    hill.heights,
  );
  for (const sculpt of ["smooth", "flatten", "lower"]) {
    const before = getGroundHeight(session.level, 10, 7);
    expect(getGroundHeight(drawStroke(session, { sculpt }, [10, 1], [10, 8]), 10, 7)).toBeLessThan(before);
  }
});

test("resizing keeps the ground, the heights and the towers where the anchor holds them", () => {
  const session = createEditorSession(
    createLandLevel({ towers: [2, 12].map((x) => ({ type: "gun", cell: [x, 3] })) }),
  );
  drawStroke(session, { tool: "rock", brushCells: 1 }, [13.5, 7.5]);
  const before = drawStroke(session, { tool: "height" }, [14, 4], [17, 6]);
  const after = resizeLevel(before, { width: 13, height: 14 }, [1, 1]);
  expect(getGroundAt(after, [5, 10]).name).toBe("rock");
  expect(getGroundHeight(after, 7, 8)).toBeCloseTo(getGroundHeight(before, 15, 5), 3);
  expect(after.towers.map(({ cell }) => cell)).toEqual([[4, 6]]);
  expect(after.lanes[0]).toMatchObject({ start: [0.5, 8.5], goal: [12.5, 8.5], lines: { length: 2 } });
});

test("listResizeLosses names what lies outside the anchored area, and nothing for a lossless resize", () => {
  const session = createEditorSession(
    createLandLevel({ towers: [2, 12].map((x) => ({ type: "gun", cell: [x, 3] })) }),
  );
  const level = drawStroke(session, { tool: "rock", brushCells: 1 }, [1.5, 7.5]);
  const { width, height } = level;
  expect(listResizeLosses(level, { width: 13, height }, [1, 1])).toEqual([
    "remove 1 tower",
    expect.stringMatching(/^remove \d+ waypoints$/),
    "remove 1 painted cell",
    "move 1 start or goal",
  ]);
  expect(listResizeLosses(level, { width: width + 9, height: height + 9 }, [0.5, 1])).toEqual([]);
  expect(listResizeLosses(createHalfWaterLevel(8), { width: 128, height: 20 }, [0, 0])).toEqual([
    "lower the coastline's resolution",
  ]);
});

test("a field too large for its water's detail gets coarser water", () => {
  const level = resizeLevel(createHalfWaterLevel(8), { width: 128, height: 20 });
  validateGrids(level);
  expect([getWaterDetail(level), isWaterAt(level, 11.9, 3), isWaterAt(level, 12.1, 3)]).toEqual([
    4,
    true,
    false,
  ]);
});

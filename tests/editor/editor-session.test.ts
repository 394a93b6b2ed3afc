import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BLANK_LEVEL } from "../../src/editor/blank.ts";
import { DraftAnalysis } from "../../src/editor/draft-analysis.ts";
import { SCULPT_MODES } from "../../src/editor/heights.ts";
import { resizeLevel } from "../../src/editor/resize.ts";
import { PAINTS } from "../../src/editor/tool-settings.ts";
import { addWave } from "../../src/editor/waves.ts";
import { parseLevel } from "../../src/formats/level/file.ts";
import { formatLevel } from "../../src/formats/level/writer.ts";
import { DRAFT_FORMAT, parseDraft } from "../../src/formats/saves/draft-file.ts";
import { LANE_KINDS } from "../../src/sim/navigation/lane-kind.ts";
import { loadShippedLevel } from "../fixtures/games.ts";
import { repeatUntil } from "../fixtures/loops.ts";
import { createEditorSession, createSessionWithRoad, drawStroke } from "./sessions.ts";

function stepToEnd(session, direction) {
  return repeatUntil(
    () => session.history[`${direction}Label`] === null,
    () => session.stepHistory(direction),
  );
}

test("paint off the edge, resize, undo all, redo all gives the same file", () => {
  const session = createSessionWithRoad();
  drawStroke(session, { tool: "water", brushCells: 5 }, [20, 2], [40, -9], [-3, -3]);
  session.edit("resize", (level) => resizeLevel(level, { width: 17, height: 20 }));
  const file = formatLevel(session.level);
  expect(stepToEnd(session, "undo")).toBe(3);
  expect(session.level).toBe(BLANK_LEVEL);
  stepToEnd(session, "redo");
  expect(formatLevel(session.level)).toBe(file);
});

test("a stroke that changes nothing, or is cancelled, makes no undo step", () => {
  const session = createEditorSession();
  drawStroke(session, { tool: "grass" }, [3, 3], [9, 9]);
  drawStroke(session, { tool: "rock" }, [-9, -9]);
  drawStroke(session, { tool: "land" }, [4, 4]);
  expect(session.notice).toContain("drag");
  session.changeSettings({ tool: "rock" });
  session.beginStroke([5, 5], 0.3);
  expect(session.level).not.toBe(BLANK_LEVEL);
  session.cancel();
  expect([session.level, session.history.undoLabel]).toEqual([BLANK_LEVEL, null]);
});

test("merging edits are one step, and a new step drops what was undone", () => {
  const session = createEditorSession();
  const renameLevel = (name) => session.edit("rename", (level) => ({ ...level, name }), true);
  ["F", "Fo", "Ford"].forEach(renameLevel);
  session.history.endMerging();
  renameLevel("Fords");
  session.stepHistory("undo");
  expect(session.level.name).toBe("Ford");
  renameLevel("Fjord");
  expect([session.history.redoLabel, stepToEnd(session, "undo")]).toEqual([null, 2]);
});

test("an edit that exceeds a limit is refused with the reason", () => {
  const session = createEditorSession();
  for (let lane = 0; lane < 17; lane++) drawStroke(session, { tool: "heights" }, [1, 1], [20, 9]);
  expect([session.level.lanes.length, session.notice]).toEqual([
    16,
    "There is room for no more than 16 lanes.",
  ]);
});

test("after any edits, the draft can be saved, has errors exactly when the level parser refuses it, and undo restores each state", async () => {
  const point = fc.tuple(fc.integer({ min: -20, max: 300 }), fc.integer({ min: -20, max: 190 }));
  const tools = [
    ...Object.keys(PAINTS),
    ...LANE_KINDS,
    "height",
    "move",
    "line",
    "waypoint",
    "tower",
    "erase",
  ];
  const width = fc.integer({ min: 1, max: 6 });
  const settings = fc.record({
    tool: fc.constantFrom(...tools),
    paintMode: fc.constantFrom("cells", "coast", "fill"),
    sculpt: fc.constantFrom(...SCULPT_MODES),
    tower: fc.constantFrom("gun", "mine", "harbour"),
    laysGround: fc.boolean(),
    brushCells: width,
    roadCells: width,
  });
  const side = fc.integer({ min: 1, max: 30 });
  const strokes = fc.tuple(settings, fc.array(point, { minLength: 1, maxLength: 4 })).map(
    ([toolSettings, points]) =>
      (session) =>
        drawStroke(session, toolSettings, ...points.map(([x, y]) => [x / 10, y / 10])),
  );
  const resizes = fc
    .record({ width: side, height: side })
    .map((size) => (session) => session.edit("resize", (level) => resizeLevel(level, size, [0.5, 1])));
  const action = fc.oneof(
    { arbitrary: strokes, weight: 8 },
    resizes,
    fc.constant((session) => session.edit("add a wave", addWave)),
  );
  const initialLevel = fc.constantFrom(
    BLANK_LEVEL,
    ...["first-light", "headlands", "high-passes"].map(loadShippedLevel),
  );
  const outcomes = new Set();
  const checkActions = (start, actions) => {
    const session = createEditorSession(start);
    const files = [formatLevel(start)];
    for (const runAction of actions) {
      const before = session.level;
      runAction(session);
      if (session.level !== before) files.push(formatLevel(session.level));
    }
    const { level } = session;
    const draft = { format: DRAFT_FORMAT, version: 1, savedAtMs: 0, source: null, level };
    expect(parseDraft(JSON.parse(JSON.stringify(draft))).level).toEqual(JSON.parse(JSON.stringify(level)));
    const isValid = new DraftAnalysis(level, 0).advance(20_000).diagnostics.length === 0;
    outcomes.add(isValid);
    if (isValid) parseLevel(JSON.parse(files.at(-1)));
    else expect(() => parseLevel(level)).toThrow();
    for (const file of files.toReversed()) {
      expect(formatLevel(session.level)).toBe(file);
      session.stepHistory("undo");
    }
  };
  await fc.assert(fc.property(initialLevel, fc.array(action, { minLength: 1, maxLength: 8 }), checkActions), {
    seed: 1,
    numRuns: 150,
  });
  expect(outcomes.size).toBe(2);
});

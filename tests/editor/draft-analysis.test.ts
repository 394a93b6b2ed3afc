import { expect, test } from "vitest";
import { DraftAnalysis, findWarnings } from "../../src/editor/draft-analysis.ts";
import { findDraftErrors } from "../../src/editor/diagnostics.ts";
import { removeLane } from "../../src/editor/lanes.ts";
import { addWave } from "../../src/editor/waves.ts";
import { createLandLevel, createWaypointGrid } from "../fixtures/games.ts";
import { createEditorSession, drawStroke } from "./sessions.ts";

const runAnalysis = (level, wave = null) => new DraftAnalysis(level, wave).advance(1e8);
const getRoutedLaneIds = ({ routes }) => [...new Set(routes.map(({ lane }) => lane))];

/** A road, a channel and a climb, side by side from left to right. */
function createThreeLaneSession() {
  const session = createEditorSession();
  drawStroke(session, { tool: "land" }, [0.5, 1.5], [23.5, 1.5]);
  drawStroke(session, { tool: "sea" }, [0.5, 6.5], [23.5, 6.5]);
  drawStroke(session, { tool: "heights" }, [0.5, 12.5], [23.5, 12.5]);
  return session;
}

test.each([
  ["road-1", 0, 3],
  ["sea-1", 5, 8],
  ["climb-1", 8.5, 15],
])("rock across %s is an error at the rock, and the other lanes keep their routes", (id, top, bottom) => {
  const session = createThreeLaneSession();
  expect(getRoutedLaneIds(runAnalysis(session.level))).toEqual(["road-1", "sea-1", "climb-1"]);
  const analysis = runAnalysis(
    drawStroke(session, { tool: "rock", brushCells: 1 }, [14.5, top], [14.5, bottom]),
  );
  expect(analysis.diagnostics).toMatchObject([
    { isError: true, message: expect.stringContaining(`“${id}” is closed`) },
  ]);
  const [x, y] = analysis.diagnostics[0].position;
  expect([Math.abs(x - 14) < 0.6, y > top && y < bottom]).toEqual([true, true]);
  expect(getRoutedLaneIds(analysis)).toEqual(
    ["road-1", "sea-1", "climb-1"].filter((laneId) => laneId !== id),
  );
});

test("all errors are reported at once, each with its location", () => {
  const session = createThreeLaneSession();
  session.edit("add a wave", (level) => removeLane(addWave(level), 2));
  drawStroke(session, { tool: "tower" }, [9.5, 10.5]);
  drawStroke(session, { tool: "rock", brushCells: 1 }, [9.5, 10.5]);
  drawStroke(session, { tool: "grass", brushCells: 4 }, [1, 6]);
  expect(findDraftErrors(session.level)).toMatchObject([
    { message: expect.stringContaining("The start of “sea-1” is on land"), position: [0.5, 6.5], lane: 1 },
    { message: "A gun cannot stand here: cell [9, 10] is rock.", position: [9.5, 10.5], tower: 0 },
    { message: expect.stringContaining('no lane is called "climb-1"'), wave: 0, group: 2 },
  ]);
  expect(runAnalysis(session.level, 0).routes).toMatchObject([{ lane: "road-1", type: "grunt" }]);
});

test("a route bends round a tower, and a climber's round a hill", () => {
  const session = createEditorSession(createLandLevel());
  const getMaxDeviation = (type) =>
    Math.max(
      ...runAnalysis(session.level)
        .routes.find((route) => route.type === type)
        .points.map(([, y]) => Math.abs(y - 5.5)),
    );
  drawStroke(session, { tool: "heights" }, [0.5, 5.5], [20.5, 5.5]);
  expect([getMaxDeviation("runner"), getMaxDeviation("climber")]).toEqual([0, 0]);
  drawStroke(session, { tool: "height", hillCells: 5 }, [10.5, 4], [10.5, 7], [10.5, 4]);
  expect(getMaxDeviation("climber")).toBeGreaterThan(2);
  drawStroke(session, { tool: "tower", towerLevel: 3 }, [10.5, 4.5]);
  expect(getMaxDeviation("runner")).toBe(4);
});

test("too many legs are an error, and nothing is planned", () => {
  const level = createLandLevel();
  const lines = createWaypointGrid(Array(40).fill(5), Array(32).fill(3));
  const analysis = runAnalysis({ ...level, lanes: [{ ...level.lanes[0], lines }] });
  expect([analysis.diagnostics[0].message, analysis.routes]).toEqual([
    expect.stringContaining("40000 legs"),
    [],
  ]);
});

test("a lane with no choice of route gets a warning", () => {
  expect(findWarnings(createLandLevel({}, createWaypointGrid([5, 10, 15], [5])))).toMatchObject([
    { isError: false, message: expect.stringContaining("almost nothing to gain"), lane: 0 },
  ]);
});

import { effect } from "@preact/signals-core";
import { expect, test } from "vitest";
import { resizeLevel } from "../../src/editor/resize.ts";
import { Camera } from "../../src/render/camera.ts";
import { createEditorSession } from "./sessions.ts";

/** Every value that an effect which calls `read` is run with. */
function recordValues(read) {
  const values = [];
  effect(() => void values.push(read()));
  return values;
}

test("a reader of the level follows each move of a stroke, and a reader of the history only its release", () => {
  const session = createEditorSession();
  session.changeSettings({ tool: "rock", brushCells: 1 });
  const rockCounts = recordValues(() => session.level.terrain.join("").split("#").length - 1);
  const steps = recordValues(() => session.history.undoLabel);
  session.beginStroke([1.5, 1.5], 0.3);
  session.extendStroke([3.5, 1.5]);
  session.endStroke();
  session.stepHistory("undo");
  expect(rockCounts).toEqual([0, 1, 3, 3, 0]);
  expect(steps).toEqual([null, "paint rock", null]);
});

test("the camera zooms about a pixel, and fits a field that has been resized", () => {
  const session = createEditorSession();
  const camera = new Camera(() => session.level);
  camera.windowPx = [500, 320];
  const cellPx = recordValues(() => camera.cellPx);
  const point = camera.toFieldPoint([130, 110]);
  camera.zoomBy(2, [130, 110]);
  expect(camera.toFieldPoint([130, 110])).toEqual(point);
  session.edit("resize", (level) => resizeLevel(level, { width: 48, height: 15 }));
  expect(cellPx).toEqual([20, 40, 10]);
});

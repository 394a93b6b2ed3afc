// Editor sessions to test with, and a way to draw in them.
import { BLANK_LEVEL } from "../../src/editor/blank.ts";
import { EditorSession } from "../../src/editor/editor-session.ts";

export const createEditorSession = (level = BLANK_LEVEL) => new EditorSession({ level, source: null });

/** Applies the tool settings, and drags the tool through some points. */
export function drawStroke(session, settings, ...points) {
  session.changeSettings(settings);
  session.beginStroke(points[0], 0.3);
  for (const point of points.slice(1)) session.extendStroke(point);
  session.endStroke();
  return session.level;
}

/** A blank field with one straight road, three cells wide, along row 7. */
export function createSessionWithRoad() {
  const session = createEditorSession();
  drawStroke(session, { tool: "land" }, [0.5, 7.5], [12, 7.6], [23.5, 7.5]);
  return session;
}

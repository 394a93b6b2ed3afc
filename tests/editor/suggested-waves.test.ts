import { expect, test } from "vitest";
import { suggestWaves } from "../../src/editor/suggested-waves.ts";
import { addWave } from "../../src/editor/waves.ts";
import { parseLevel } from "../../src/formats/level/file.ts";
import { playToOutcome } from "../import/tiled/playable.ts";
import { createEditorSession, createSessionWithRoad, drawStroke } from "./sessions.ts";

test.each(["land", "sea", "heights"])("the waves suggested for a %s lane beat an idle player", (tool) => {
  const draft = drawStroke(createEditorSession(), { tool }, [1, 7], [12, 4], [22, 8]);
  expect(playToOutcome(parseLevel({ ...draft, ...suggestWaves(draft) }), "idle")).toBe("lost");
});

test("waves that name a missing lane can be replaced, but a level with an error gets no suggestion", () => {
  const session = createSessionWithRoad();
  const withMissingLane = { ...addWave(session.level), lanes: [{ ...session.level.lanes[0], id: "new" }] };
  expect(suggestWaves(withMissingLane).waves[0].groups[0].lane).toBe("new");
  expect(() => suggestWaves(drawStroke(session, { tool: "rock" }, [12, 0], [12, 15]))).toThrow(
    "mend the faults",
  );
  expect(() => suggestWaves(createEditorSession().level)).toThrow("draw a lane");
});

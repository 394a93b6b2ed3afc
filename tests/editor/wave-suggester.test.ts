import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { suggestWaves } from "../../src/editor/suggested-waves.ts";
import { WaveSuggester } from "../../src/editor/wave-suggester.ts";
import { markTuned, scaleWaveToughness } from "../../src/levels/tuning/suggested-waves.ts";
import { DraftAutosave } from "../../src/ui/storage/draft-autosave.ts";
import { createFakeBrowser } from "../ui/storage/fake-browser.ts";
import { createSessionWithRoad, drawStroke } from "./sessions.ts";

/** Starts a request, which stays pending until the test calls `answer`. */
function startSuggestion() {
  const session = createSessionWithRoad();
  const stop = vi.fn();
  const start = vi.fn().mockReturnValue(stop);
  const stopTuning = vi.fn();
  const startTuning = vi.fn().mockReturnValue(stopTuning);
  const suggester = new WaveSuggester(session, start, startTuning);
  suggester.requestWaves();
  const [level, onAnswer] = start.mock.calls[0];
  const answer = () => onAnswer(suggestWaves(level));
  return { session, suggester, stop, onAnswer, answer, startTuning, stopTuning };
}

/** Like `startSuggestion`, but with the estimate in the draft and tuning started. */
function startTuningPhase() {
  const { session, suggester, answer, startTuning, stopTuning } = startSuggestion();
  answer();
  const [level, , onProgress, onEnd] = startTuning.mock.calls[0];
  const { waves, lives, tuned } = markTuned({
    ...level,
    lives: 10,
    waves: level.waves.map((wave) => scaleWaveToughness(wave, 2)),
  });
  const result = { isTuned: true, message: "tuned", changes: { waves, lives, tuned } };
  return {
    session,
    suggester,
    tuner: suggester.tuner,
    stopTuning,
    onProgress,
    onEnd,
    result,
    estimate: level.waves,
  };
}

test("waves arrive as one undo step, though the level was renamed meanwhile", () => {
  const { session, suggester, answer } = startSuggestion();
  session.edit("rename", (level) => ({ ...level, name: "Ford" }));
  answer();
  expect([session.level.name, session.level.waves.length, suggester.requestedLevel]).toEqual([
    "Ford",
    8,
    null,
  ]);
  session.stepHistory("undo");
  expect(session.level).toMatchObject({ name: "Ford", waves: [] });
});

test("a change to the field stops the work, and a notice says so", () => {
  const { session, suggester, stop } = startSuggestion();
  drawStroke(session, { tool: "tower" }, [12.5, 3.5]);
  expect([session.notice, suggester.requestedLevel]).toEqual([
    expect.stringContaining("changed meanwhile"),
    null,
  ]);
  expect(stop).toHaveBeenCalledOnce();
});

test("waves wait for the end of a stroke", () => {
  const { session, answer } = startSuggestion();
  session.changeSettings({ tool: "tower" });
  session.beginStroke([12.5, 3.5], 0.3);
  answer();
  expect([session.isStroking, session.level.waves.length]).toEqual([true, 0]);
  session.cancel();
  expect(session.level.waves).toHaveLength(8);
});

test("a failure shows a notice, and the next request works", () => {
  const { session, suggester, onAnswer } = startSuggestion();
  onAnswer({ error: "draw a lane first" });
  expect(session.notice).toBe("No waves were suggested: draw a lane first.");
  suggester.requestWaves();
  expect(suggester.requestedLevel).toBe(session.level);
});

test("tuned waves replace the estimate, and the verdict is kept until an edit affects play", () => {
  const { session, tuner, onEnd, result } = startTuningPhase();
  session.edit("rename", (level) => ({ ...level, name: "Ford" }));
  onEnd(result);
  expect(session.level).toMatchObject({ name: "Ford", ...result.changes });
  expect([tuner.isRunning, tuner.verdict.message]).toEqual([false, "tuned"]);
  session.edit("change the gold", (level) => ({ ...level, gold: 1 }));
  expect(tuner.verdict).toBeNull();
});

test("waves that are edited during tuning are not replaced", () => {
  const { session, tuner, stopTuning, onEnd, result, estimate } = startTuningPhase();
  session.edit("remove a wave", (level) => ({ ...level, waves: level.waves.slice(1) }));
  onEnd(result);
  expect([session.level.waves, stopTuning.mock.calls.length]).toEqual([estimate.slice(1), 1]);
  expect(tuner.verdict).toMatchObject({
    isTuned: false,
    message: expect.stringContaining("changed meanwhile"),
  });
});

test("stopping the tuner applies the best confirmed waves, or else keeps the estimate", () => {
  const [early, late] = [startTuningPhase(), startTuningPhase()];
  late.onProgress({ best: late.result });
  for (const { tuner } of [early, late]) tuner.stop();
  expect([early.session.level.waves, early.tuner.verdict.isTuned]).toEqual([early.estimate, false]);
  expect(late.session.level).toMatchObject(late.result.changes);
});

/** Opens the latest draft of `tab`, as the editor does after a reload. */
function openEditor(tab) {
  const session = new DraftAutosave(tab()).resume(null);
  const [start, startTuning] = [vi.fn().mockReturnValue(() => {}), vi.fn().mockReturnValue(() => {})];
  const suggester = new WaveSuggester(session, start, startTuning);
  suggester.resume();
  return { session, suggester, start, startTuning };
}

const openSample = () =>
  createFakeBrowser({ "siegestrain.draft.a": readFileSync("tests/samples/draft-v1-tuning.json", "utf8") });
const TUNED = { isTuned: true, message: "tuned", changes: { waves: [], lives: 7 } };

test("a reload restarts the estimate, then the tuning, and nothing once the tuning has finished", () => {
  const { openTab } = createFakeBrowser();
  new DraftAutosave(openTab()).open({ level: createSessionWithRoad().level, source: null });
  openEditor(openTab).suggester.requestWaves();

  const second = openEditor(openTab);
  const [level, onAnswer] = second.start.mock.calls[0];
  onAnswer(suggestWaves(level));
  second.suggester.suspend();

  const third = openEditor(openTab);
  third.suggester.resume();
  expect([third.suggester.isBusy, third.start.mock.calls]).toEqual([true, []]);
  expect(third.startTuning).toHaveBeenCalledOnce();
  const [tunedLevel, options, , onEnd] = third.startTuning.mock.calls[0];
  expect([tunedLevel, options]).toEqual(second.startTuning.mock.calls[0].slice(0, 2));
  onEnd(TUNED);

  const fourth = openEditor(openTab);
  expect([fourth.suggester.isBusy, fourth.session.level.lives]).toEqual([false, 7]);
  expect(openTab().listDrafts()).toHaveLength(1);
});

test.each([
  ["stop()", ({ suggester }) => suggester.stop()],
  ["an edit", ({ session }) => session.edit("change the gold", (level) => ({ ...level, gold: 1 }))],
])("tuning that %s ended is not restarted by a reload", (_, endTuning) => {
  const { openTab } = openSample();
  const editor = openEditor(openTab);
  expect(editor.suggester.isBusy).toBe(true);
  endTuning(editor);
  expect(openEditor(openTab).startTuning).not.toHaveBeenCalled();
});

test("stop() before the estimate arrives leaves the waves unchanged", () => {
  const { session, suggester, answer } = startSuggestion();
  suggester.stop();
  answer();
  expect([suggester.isBusy, session.level.waves]).toEqual([false, []]);
});

test("two tabs that finish one tuning leave one draft", () => {
  const { openTab } = openSample();
  for (const { startTuning } of [openEditor(openTab), openEditor(openTab)])
    startTuning.mock.calls[0][3](TUNED);
  expect(
    openTab()
      .listDrafts()
      .map(({ draft }) => draft.level.lives),
  ).toEqual([7]);
});

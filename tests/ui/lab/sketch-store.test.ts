import { expect, test } from "vitest";
import { planShownRoute } from "../../../src/experiments/sea/shown-routes.ts";
import { createBlankSketch, findSketchError, toTrainingMap } from "../../../src/experiments/sea/sketch.ts";
import { encodeSketchProject, parseSketchProject } from "../../../src/experiments/sea/sketch-file.ts";
import { SKETCH_KEY, SketchStore } from "../../../src/ui/lab/sea/sketch-store.ts";
import { readJson } from "../../fixtures/games.ts";
import { createJsonMutations } from "../../fixtures/mutations.ts";
import { expectValidOrFormatError } from "../../fixtures/format-errors.ts";
import { createFakeBrowser } from "../storage/fake-browser.ts";

const SAMPLE = readJson("tests/samples/sketch-v1.json");
const parseProjectData = (data) => parseSketchProject(JSON.stringify(data));

/** Simulates a browser tab. The returned function loads a `SketchStore` in it. */
function createTabLoader(sharedBrowser) {
  const { storage } = createFakeBrowser();
  return () =>
    new SketchStore(
      () => storage,
      () => sharedBrowser.storage,
    );
}

test("a version 1 drawing round-trips without loss", () => {
  expect(JSON.parse(encodeSketchProject(parseProjectData(SAMPLE)))).toEqual(SAMPLE);
});

test("a drawing with any one value mutated can be shown, or is rejected", async () => {
  await expectValidOrFormatError(createJsonMutations(SAMPLE), parseProjectData, ({ sketch, trained }) => {
    if (!trained || findSketchError(sketch)) return;
    const { points } = planShownRoute(toTrainingMap(sketch), trained.genome.preset, trained.genome.genes);
    expect(points[0]).toEqual(sketch.route[0]);
  });
});

test("a reload keeps the project, and whether the genome was trained on the current drawing", () => {
  const loadStore = createTabLoader(createFakeBrowser());
  loadStore().updateProject(parseProjectData(SAMPLE));
  const { project } = loadStore();
  expect(project).toEqual(parseProjectData(SAMPLE));
  expect(project.trained.sketch).toBe(project.sketch);
  loadStore().updateProject({ sketch: createBlankSketch() });
  expect(loadStore().project.trained).toEqual({ genome: SAMPLE.trained.genome, sketch: null });
});

test("two tabs keep their own drawings, and a new one starts from the latest", () => {
  const sharedBrowser = createFakeBrowser();
  const [first, second, third] = [1, 2, 3].map(() => createTabLoader(sharedBrowser));
  first().updateProject({ seed: 11 });
  expect(second().project.seed).toBe(11);
  second().updateProject({ seed: 22 });
  expect([first, second, third].map((loadStore) => loadStore().project.seed)).toEqual([11, 22, 22]);
});

test("a drawing from a newer version is reported and not overwritten", () => {
  const text = JSON.stringify({ ...SAMPLE, version: 2 });
  const sharedBrowser = createFakeBrowser({ [SKETCH_KEY]: text });
  expect(createTabLoader(sharedBrowser)().warning).toContain("2 is newer");
  createTabLoader(sharedBrowser)().updateProject({ seed: 7 });
  expect(sharedBrowser.items.get(SKETCH_KEY)).toBe(text);
  expect(createTabLoader(sharedBrowser)().project.seed).toBe(7);
});

test("with storage full, changes last until the tab closes, and a warning says so", () => {
  const sharedBrowser = createFakeBrowser();
  sharedBrowser.storage.isFull = true;
  const loadStore = createTabLoader(sharedBrowser);
  const store = loadStore();
  store.updateProject({ seed: 5 });
  expect(store.warning).toMatch(/full.*until this tab is closed/);
  expect(loadStore().project.seed).toBe(5);
});

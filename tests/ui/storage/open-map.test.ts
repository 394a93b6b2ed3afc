import { expect, test, vi } from "vitest";
import { readMap } from "../../../src/editor/read-map.ts";
import { updateAnswersFile } from "../../../src/import/kept-answers.ts";
import { selectStoredAnswers } from "../../../src/ui/editor/import/use-stored-answers.ts";
import { toggleAnswerAtCell } from "../../../src/ui/editor/import/pointing.ts";
import { openFiles } from "../../../src/ui/storage/open-file.ts";
import { OpenMap } from "../../../src/ui/storage/open-map.ts";
import { listDroppedFiles } from "../../../src/ui/storage/picked-file.ts";
import { createMeadowFiles } from "../../fixtures/painted-meadow.ts";
import { AMBIGUOUS_GRID } from "../../fixtures/ambiguous-grid.ts";

const MEADOW = createMeadowFiles({ hasPath: true });
const createFile = (path) => new File([MEADOW.get(path.split("/").at(-1)) ?? "x"], path.split("/").at(-1));
const createSelection = (...paths) => new Map(paths.map((path) => [path, createFile(path)]));
const openSelection = (files): Promise<{ map?; error? }> => openFiles(files);

test("a dropped directory is read recursively, except for hidden directories", async () => {
  const createEntry = (fullPath, children = undefined) => ({
    ...{ fullPath, name: fullPath.split("/").at(-1), isFile: !children, isDirectory: Boolean(children) },
    file: (done) => done(createFile(fullPath)),
    createReader: () => ({ readEntries: (done) => done(children.splice(0, 1)) }),
  });
  const directory = createEntry("/game", [
    createEntry("/game/.git", [createEntry("/game/.git/HEAD")]),
    createEntry("/game/art", [createEntry("/game/art/meadow.png")]),
    createEntry("/game/meadow.tmx"),
  ]);
  const files = await listDroppedFiles({ items: [{ webkitGetAsEntry: () => directory }] } as never);
  expect([...files.keys()]).toEqual(["game/meadow.tmx", "game/art/meadow.png"]);
  expect((await openSelection(files)).map.maps).toEqual(["game/meadow.tmx"]);
});

test("a directory with no map is rejected, and one past the size limit is rejected without being read", async () => {
  expect((await openSelection(createSelection("docs/a.pdf", "docs/b.tsx"))).error).toMatch(
    /^docs: there is no map in it/,
  );
  const largeFile = { size: 15 * 2 ** 20, arrayBuffer: vi.fn() };
  const { error } = await openSelection(new Map([..."abcde"].map((name) => [`art/${name}.png`, largeFile])));
  expect([error, largeFile.arrayBuffer.mock.calls]).toEqual([
    expect.stringMatching(/^art: .*75\.0 MB, and the limit/),
    [],
  ]);
});

test("a dropped file is added to the open map only if the map is missing it", async () => {
  const openMap = new OpenMap();
  openMap.show((await openSelection(createSelection("meadow.tmx"))).map);
  const listMissingFiles = () => {
    const reading = readMap("meadow.tmx", openMap.files.files, {});
    openMap.referencedPaths = reading.referencedPaths;
    return reading.missingPaths;
  };
  expect(listMissingFiles()).toEqual(["meadow.tsx"]);
  const drops = [
    createSelection("MEADOW.tsx"),
    createSelection("hills.png"),
    createSelection("other.tmx", "meadow.tsx"),
  ];
  expect(drops.map((selection) => openMap.isCompletedBy(selection))).toEqual([true, false, false]);
  await Promise.all([
    openMap.add(createSelection("meadow.tsx")),
    openMap.add(createSelection("art/meadow.png")),
  ]);
  expect(listMissingFiles()).toEqual([]);
});

test("pointing near a road end toggles it, and no end is both a start and a goal", () => {
  const files = new Map([["a.csv", Buffer.from(AMBIGUOUS_GRID)]]);
  const getQuestionView = (answers) => (readMap("a.csv", files, { answers }) as { question? }).question.view;
  const roadAnswers = toggleAnswerAtCell({}, "road", getQuestionView({}), [3, 6]);
  const view = getQuestionView(roadAnswers);
  const startAnswers = toggleAnswerAtCell(roadAnswers, "starts", view, [12, 5], true);
  expect(toggleAnswerAtCell(roadAnswers, "starts", view, [12, 5]).starts).toEqual([[12, 5]]);
  expect(startAnswers).toMatchObject({ road: ["4"], starts: [[13, 6]] });
  expect(toggleAnswerAtCell(startAnswers, "starts", view, [13, 7], true).starts).toEqual([]);
  expect(toggleAnswerAtCell(startAnswers, "goals", view, [13, 6])).toMatchObject({
    starts: [],
    goals: [[13, 6]],
  });
});

test("answers for another file of the same name are offered, and are neither applied nor replaced", () => {
  let stored;
  const store = { findAnswers: () => stored, saveAnswers: (file) => (stored = file) };
  const [first, second] = [1, 2].map((byte) =>
    selectStoredAnswers(store, "map.csv", new Map([["map.csv", Uint8Array.of(byte)]])),
  );
  first.save({ road: ["4"] });
  expect([second.file, second.findCandidate(undefined)]).toEqual([undefined, { road: ["4"] }]);
  second.save({ road: ["7"] });
  expect([first, second].map(({ file }) => file.answers.map(({ road }) => road))).toEqual([[["4"]], [["7"]]]);
});

test("each level of a file has answers of its own", () => {
  const files = new Map([["a.csv", Buffer.from(`${AMBIGUOUS_GRID}\n\n\n${AMBIGUOUS_GRID}`)]]);
  const storeAnswers = (storedAnswers, answers) =>
    updateAnswersFile(storedAnswers, "a.csv", files.get("a.csv"), answers);
  const storedAnswers = storeAnswers(storeAnswers(undefined, { level: "1", road: ["7"] }), {
    level: "2",
    road: ["4"],
  });
  const roads = ["1", "2"].map(
    (level) => readMap("a.csv", files, { answers: { level } }, storedAnswers).answers.road,
  );
  expect(roads).toEqual([["7"], ["4"]]);
});

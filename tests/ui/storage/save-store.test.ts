import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseBackup } from "../../../src/formats/saves/backup-file.ts";
import { parseGame } from "../../../src/formats/saves/game-file.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { GameAutosave } from "../../../src/ui/storage/game-autosave.ts";
import { isUnlocked } from "../../../src/levels/campaign/progress.ts";
import { resumeSession } from "../../../src/ui/session/resume.ts";
import { describeImport } from "../../../src/ui/storage/progress.ts";
import { SaveStore } from "../../../src/ui/storage/save-store.ts";
import { createLandLevel, readJson } from "../../fixtures/games.ts";
import { createFakeBrowser } from "./fake-browser.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

const GAME = parseGame(readJson("tests/samples/game-v1.json"));
const createWin = (id, stars = 1) => ({ wins: [{ id, difficulty: "normal", stars }] });

test.each(["", "{", "null", '{"format":"siegestrain-progress","version":2}'])(
  "unreadable saves with the text %j are kept, reported and exported, and new saves still work",
  (text) => {
    const keys = ["siegestrain.progress", "siegestrain.settings", "siegestrain.game.a"];
    const { items, openTab } = createFakeBrowser(Object.fromEntries(keys.map((key) => [key, text])));
    const store = openTab();
    store.recordResults(createWin("first-light"));
    store.changeSettings({ volume: 1 });
    store.saveGame(GAME, null);
    expect(keys.map((key) => items.get(key))).toEqual([text, text, text]);
    const backup = openTab().toBackup();
    expect(backup).toMatchObject({
      progress: createWin("first-light"),
      settings: { volume: 1 },
      games: [GAME],
    });
    expect(backup.unreadable).toHaveLength(3);
  },
);

test("with storage blocked, everything is held in memory and can be exported", () => {
  const store = new SaveStore(() => {
    throw new DOMException("denied", "SecurityError");
  });
  expect(store.storage.problem).toBe("blocked");
  store.recordResults(createWin("first-light"));
  store.saveGame(GAME, store.saveGame(GAME, null));
  expect(store.toBackup()).toMatchObject({ progress: createWin("first-light"), games: [GAME] });
});

test("with storage full, the last save is kept, and discarding a game flushes the pending saves", () => {
  const { storage, openTab } = createFakeBrowser();
  const store = openTab();
  const [oldClaim, claim] = [store.saveGame(GAME, null), store.saveGame(GAME, null)];
  storage.isFull = true;
  store.saveGame({ ...GAME, savedAtMs: 5 }, claim);
  store.recordResults(createWin("first-light"));
  expect([store.storage.problem, openTab().listGames().length]).toEqual(["full", 2]);
  storage.isFull = false;
  store.discard(oldClaim);
  expect(store.storage.problem).toBe(null);
  expect(openTab().toBackup()).toMatchObject({
    progress: createWin("first-light"),
    games: [{ savedAtMs: 5 }],
  });
});

test("no tab loses data for any interleaving of saves to one game and of full storage", async () => {
  const turns = fc.array(fc.tuple(fc.nat(2), fc.boolean()), { maxLength: 12 });
  const checkNoDataLoss = (moves) => {
    const { storage, openTab } = createFakeBrowser();
    const firstClaim = openTab().saveGame(GAME, null);
    const tabs = [0, 1, 2].map(() => ({ store: openTab(), claim: firstClaim, savedAtMs: 0 }));
    const allMoves = [...moves, [0, false], [1, false], [2, false]];
    allMoves.forEach(([tabIndex, isFull], turn) => {
      const activeTab = tabs[tabIndex];
      storage.isFull = isFull;
      activeTab.claim = activeTab.store.saveGame(
        { ...GAME, savedAtMs: (activeTab.savedAtMs = turn) },
        activeTab.claim,
      );
      activeTab.store.recordResults(createWin(`level-${turn}`));
    });
    const { games, progress } = openTab().toBackup();
    expect(games.map(({ savedAtMs }) => savedAtMs)).toEqual(
      expect.arrayContaining(tabs.map(({ savedAtMs }) => savedAtMs)),
    );
    expect(progress.wins).toHaveLength(allMoves.length);
  };
  await fc.assert(fc.property(turns, checkNoDataLoss), { seed: 1, numRuns: 60 });
});

test("restoring a backup merges it with existing data, and is idempotent", () => {
  const store = createFakeBrowser().openTab();
  const backup = parseBackup(readJson("tests/samples/backup-v1.json"));
  store.recordResults(createWin("headlands"));
  store.restore(backup);
  store.restore(backup);
  expect(store.toBackup()).toEqual({ ...backup, drafts: [], progress: store.progress });
  expect(store.progress.wins).toHaveLength(3);
});

test("resuming a game rewrites nothing until the game changes", () => {
  const { items, openTab } = createFakeBrowser({ "siegestrain.game.a": JSON.stringify(GAME) });
  const store = openTab();
  const [stored] = store.listGames();
  const { match } = resumeSession(stored.game);
  const gameAutosave = new GameAutosave(store, stored.game.origin, stored, match);
  gameAutosave.leave(match);
  expect(items.get(stored.key)).toBe(stored.text);
  match.tick();
  gameAutosave.leave(match);
  expect(store.listGames().map(({ game }) => game.world.tick)).toEqual([GAME.world.tick + 1]);
});

test.each([
  ["was resumed and saved", 0, () => {}],
  ["idled between waves", 0, (match) => match.tick()],
  ["has another tower", 1, (match) => match.issue({ type: "build", tower: "wall", cell: [9, 8] })],
  ["has started a wave", 1, (match) => match.issue({ type: "startWave" })],
  ["has forfeited its stars", 1, (match) => match.setBudget(0.5)],
])("if the stored game %s, importing its backup adds %i games", (_, gameCount, changeMatch) => {
  const store = createFakeBrowser().openTab();
  const original = new Match(createLandLevel({ waves: [{ groups: [{ creep: "grunt" }] }] }), 1);
  original.issue({ type: "build", tower: "wall", cell: [8, 8] });
  new GameAutosave(store, null, null).save(original);
  const backup = parseBackup(JSON.parse(JSON.stringify(store.toBackup())));
  const [stored] = store.listGames();
  const { match } = resumeSession(stored.game);
  changeMatch(match);
  new GameAutosave(store, null, stored).save(match);
  expect(store.restore(backup)).toEqual({ gameCount, draftCount: 0 });
  expect(store.listGames()).toHaveLength(1 + gameCount);
});

test("an import skips a draft that differs from a stored one only in savedAtMs", () => {
  const store = createFakeBrowser().openTab();
  const draft = readJson("tests/samples/draft-v1.json");
  store.saveDraft(draft, null);
  const drafts = [
    { ...draft, savedAtMs: 1 },
    { ...draft, level: { ...draft.level, gold: 1 } },
  ];
  const backup = parseBackup({ ...store.toBackup(), drafts });
  const message = describeImport(backup, store.restore(backup));
  expect(store.listDrafts()).toHaveLength(2);
  expect(message).toContain("The editor has 1 draft from it. 1 save was here already.");
});

test.each([
  [null, 3],
  [0.5, 0],
])("a win at a budget of %s earns %i stars, and opens the next level", (budgetMs, stars) => {
  const store = createFakeBrowser().openTab();
  const gameAutosave = new GameAutosave(store, { id: "first-light", difficulty: "normal" }, null);
  const match = new Match(createLandLevel({ waves: [{ groups: [{ creep: "grunt" }] }] }), 1);
  gameAutosave.save(match);
  expect([store.listGames(), isUnlocked(store.progress, "open-field")]).toEqual([[], false]);
  match.setBudget(budgetMs);
  match.issue({ type: "startWave" });
  repeatWhile(
    () => match.world.outcome === "unfinished",
    () => match.tick(),
  );
  gameAutosave.leave(match);
  expect(store.progress).toMatchObject(createWin("first-light", stars));
  expect([store.listGames(), isUnlocked(store.progress, "open-field")]).toEqual([[], true]);
});

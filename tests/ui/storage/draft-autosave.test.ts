import { expect, test } from "vitest";
import { BLANK_LEVEL } from "../../../src/editor/blank.ts";
import { DraftAutosave } from "../../../src/ui/storage/draft-autosave.ts";
import { readJson } from "../../fixtures/games.ts";
import { createFakeBrowser } from "./fake-browser.ts";

const renameLevel = (workbench, name) => workbench.edit("rename", (level) => ({ ...level, name }));
const listDraftNames = (store) =>
  store
    .listDrafts()
    .map(({ draft }) => draft.level.name)
    .sort();
const createNamedDraft = (name, source) => ({ level: { ...BLANK_LEVEL, name }, source });

test("nothing is saved until the first edit, and then each edit and each undo is", () => {
  const { items, openTab } = createFakeBrowser();
  const workbench = new DraftAutosave(openTab()).resume(null);
  expect(items.size).toBe(0);
  renameLevel(workbench, "One");
  renameLevel(workbench, "Two");
  expect(new DraftAutosave(openTab()).resume(null).level.name).toBe("Two");
  workbench.stepHistory("undo");
  expect(listDraftNames(openTab())).toEqual(["One"]);
});

test.each(["", '{"format":', JSON.stringify({ ...readJson("tests/samples/draft-v1.json"), version: 2 })])(
  "unreadable draft %# is kept, and edits are saved to a new draft",
  (text) => {
    const { items, openTab } = createFakeBrowser({ "siegestrain.draft.a": text });
    renameLevel(new DraftAutosave(openTab()).resume("siegestrain.draft.a"), "New");
    expect(items.get("siegestrain.draft.a")).toBe(text);
    expect([listDraftNames(openTab()), openTab().listUnreadableEntries().length]).toEqual([["New"], 1]);
  },
);

test("two tabs that edit one draft end with a draft each", () => {
  const { openTab } = createFakeBrowser();
  renameLevel(new DraftAutosave(openTab()).resume(null), "Shared");
  const [left, right] = [new DraftAutosave(openTab()), new DraftAutosave(openTab())];
  renameLevel(left.resume(null), "Left");
  renameLevel(right.resume(null), "Right");
  left.onOtherTabWrite();
  expect(listDraftNames(openTab())).toEqual(["Left", "Right"]);
});

test("when storage is full, the last saved draft is kept and editing continues", () => {
  const { storage, openTab } = createFakeBrowser();
  const store = openTab();
  const workbench = new DraftAutosave(store).resume(null);
  renameLevel(workbench, "Saved");
  storage.isFull = true;
  renameLevel(workbench, "Unsaved");
  expect([store.storage.problem, workbench.level.name, listDraftNames(openTab())]).toEqual([
    "full",
    "Unsaved",
    ["Saved"],
  ]);
});

test("an import keeps an unrelated draft, and overwrites an earlier import of the same file", () => {
  const { openTab } = createFakeBrowser();
  const draftAutosave = new DraftAutosave(openTab());
  renameLevel(draftAutosave.resume(null), "Mine");
  draftAutosave.replace(createNamedDraft("First", "map.tmx"));
  draftAutosave.resume(null).stepHistory("undo");
  draftAutosave.replace(createNamedDraft("First", "map.tmx"));
  draftAutosave.replace(createNamedDraft("Second", "map.tmx"));
  expect(listDraftNames(openTab())).toEqual(["Mine", "Second"]);
});

test.each([null, "map.tmx"])(
  "an import over edited work from %s leaves that work saved, and can be undone",
  (source) => {
    const { openTab } = createFakeBrowser();
    const draftAutosave = new DraftAutosave(openTab());
    draftAutosave.replace(createNamedDraft("First", source));
    renameLevel(draftAutosave.resume(null), "map");
    draftAutosave.replace(createNamedDraft("Second", "map.tmx"));
    expect(listDraftNames(openTab())).toEqual(["Second", "map"]);
    draftAutosave.resume(null).stepHistory("undo");
    expect(draftAutosave.resume(null).level.name).toBe("map");
  },
);

test("an import that changes nothing does not let the next import overwrite the edited draft", () => {
  const { openTab } = createFakeBrowser();
  const draftAutosave = new DraftAutosave(openTab());
  renameLevel(draftAutosave.resume(null), "Mine");
  draftAutosave.replace(createNamedDraft("Mine", "map.tmx"));
  draftAutosave.replace(createNamedDraft("Second", "map.tmx"));
  expect(listDraftNames(openTab())).toEqual(["Mine", "Second"]);
});

test("with no room for another draft, an import does not write over the saved one", () => {
  const { items, storage, openTab } = createFakeBrowser();
  const draftAutosave = new DraftAutosave(openTab());
  renameLevel(draftAutosave.resume(null), "Mine");
  storage.setItem = (key, text) => {
    if (!items.has(key)) throw new DOMException("full", "QuotaExceededError");
    items.set(key, text);
  };
  draftAutosave.replace(createNamedDraft("Imported", "map.tmx"));
  expect(listDraftNames(openTab())).toEqual(["Mine"]);
});

test("a draft file, a linked level, a new level and a backup replace no draft, even of the same name", () => {
  const { openTab } = createFakeBrowser();
  const store = openTab();
  const draftAutosave = new DraftAutosave(store);
  const setGold = (gold) => draftAutosave.resume(null).edit("gold", (level) => ({ ...level, gold }));
  setGold(1);
  const backup = store.toBackup();
  setGold(2);
  store.restore(backup);
  draftAutosave.open({ level: { ...BLANK_LEVEL, gold: 3 }, source: null });
  draftAutosave.open({ level: BLANK_LEVEL, source: null });
  setGold(4);
  const drafts = openTab().listDrafts();
  expect(drafts.map(({ draft }) => draft.level.gold).sort()).toEqual([1, 2, 3, 4]);
});

test("findDraft matches by the ID in an export or by source file, and never by level name", () => {
  const { openTab } = createFakeBrowser();
  new DraftAutosave(openTab()).open({ ...createNamedDraft("Renamed", "map.tmx"), id: "first" });
  new DraftAutosave(openTab()).open({ ...createNamedDraft("The Coast", null), id: "second" });
  const foundNames = [["map.tmx"], ["the-coast.tmx"], ["map.tmx", "second"], ["map.tmx", "third"]].map(
    ([fileName, draftId]) => new DraftAutosave(openTab()).findDraft(fileName, draftId)?.level.name,
  );
  expect(foundNames).toEqual(["Renamed", undefined, "The Coast", undefined]);
});

test("a draft that was stored without an ID has the same one after a reload and after an edit", () => {
  const { openTab } = createFakeBrowser({
    "siegestrain.draft.a": JSON.stringify(readJson("tests/samples/draft-v1.json")),
  });
  const { id, level } = new DraftAutosave(openTab()).resume(null).history.present;
  expect(new DraftAutosave(openTab()).findDraft("export.tmx", id).level).toEqual(level);
  renameLevel(new DraftAutosave(openTab()).resume(null), "Renamed");
  expect(new DraftAutosave(openTab()).findDraft("export.tmx", id).level.name).toBe("Renamed");
});

import { readFileSync } from "node:fs";
import { encode } from "fast-png";
import { importFile } from "../../src/import/import-file.ts";
import { createMeadowFiles } from "../fixtures/painted-meadow.ts";
import { formatMovingAiMap, createSeaPng } from "../fixtures/sea-maps.ts";
import { AMBIGUOUS_GRID } from "../fixtures/ambiguous-grid.ts";
import { expect, test } from "./editor-page.ts";
import { getSiteUrl } from "./game-page.ts";
import { dropFile, expectAccessible, pickFile } from "./saves.ts";

const createTiledMap = (
  bendPx,
) => `<map orientation="orthogonal" width="16" height="9" tilewidth="10" tileheight="10">
  <objectgroup name="path"><object x="5" y="45"><polyline points="0,0 70,${bendPx} 150,0"/></object></objectgroup>
  <objectgroup name="&lt;i>decor"><object x="20" y="10" width="10" height="10"/></objectgroup>
</map>`;

/** A ridge whose heights would be changed by a trip through 8 bits. */
const HEIGHTMAP = encode({
  ...{ width: 40, height: 30, depth: 16, channels: 1 },
  data: Uint16Array.from(
    { length: 1200 },
    (_, index) => 30_000 - 23 * Math.abs((index % 40) - 20) + (index % 7),
  ),
});
const COAST = Array.from({ length: 24 }, (_, row) => (row < 6 || row > 17 ? "#" : ".").repeat(40));

test("a map dropped on a game pauses it, and is edited, dropped again with its waves kept, and played", async ({
  page,
  game,
  editor,
}) => {
  await editor.withholdTuning();
  await game.open("level=first-light");
  await dropFile(page, "<b>bend.TMX", createTiledMap(20));
  const dialog = page.getByRole("dialog", { name: "<b>bend.TMX" });
  await expect(dialog.getByRole("list", { name: "Read" })).toContainText("16 × 9");
  await expect(dialog.getByRole("list", { name: "Left out" })).toContainText("<i>decor");
  expect(await game.read(({ loop }) => loop.paused)).toBe(true);
  await expectAccessible(page);
  await editor.button("Edit it").click();

  await editor.button(/^Waves/).click();
  await editor.button(/^Wave 1/).click();
  await editor.type("Count", "77");
  await editor.button("Level").click();
  await editor.type("Name", "Mine");
  await editor.drag("Tower", [8.5, 0.5]);
  const edited = await editor.level();
  await dropFile(page, "<b>bend.TMX", createTiledMap(-20));
  await expect(dialog).toContainText("Importing replaces the open draft, “Mine”");
  await expect(dialog).toContainText(/It drops the draft's .*1 lane/);
  await expect(dialog.getByRole("checkbox", { checked: true })).toHaveCount(3);
  await expectAccessible(page);
  await editor.button("Import it").click();
  const reimported = await editor.level();
  expect(reimported.lanes).not.toEqual(edited.lanes);
  expect([reimported.waves, reimported.waves[0].groups[0].count]).toEqual([edited.waves, 77]);
  expect(reimported).toMatchObject({ name: "Mine", towers: [{ cell: [8, 0] }] });
  await page.reload();
  await editor.button("New or open").click();
  await expect(page.getByRole("group", { name: "Mine" })).toHaveCount(2);
  await page.keyboard.press("Escape");

  // An export finds its draft under any file name, and another level's export does not under the same name.
  await editor.button(/^Save or share/).click();
  const download = page.waitForEvent("download");
  await editor.button("Export for Tiled (.tmx)").click();
  const exported = readFileSync(await (await download).path(), "utf8");
  await page.keyboard.press("Escape");
  await editor.button(/^Waves/).click();
  await editor.button(/^Wave 1/).click();
  await editor.type("Count", "78");
  for (const [fileName, text, isKept] of [
    ["renamed.tmx", exported, true],
    ["mine.tmx", exported.replace(/siegestrain-draft:/, "$&other"), false],
  ]) {
    await dropFile(page, fileName, text);
    await expect(page.getByRole("checkbox", { name: "8 waves" })).toBeChecked({ checked: isKept });
    await page.keyboard.press("Escape");
  }
  await editor.type("Count", "77");

  await editor.button("Title").click();
  await dropFile(page, "<b>bend.TMX", createTiledMap(0));
  await editor.button("Play it").click();
  await expect.poll(() => game.read(({ match }) => match.sim.level.waves)).toEqual(edited.waves);
});

test("each file format imports the same level as in Node, and an invalid file leaves the level unchanged", async ({
  page,
  editor,
}) => {
  await editor.withholdTuning();
  await editor.open();
  const files = {
    "ridge.png": HEIGHTMAP,
    "strait.map": Buffer.from(formatMovingAiMap(COAST)),
    "strait.png": createSeaPng(COAST.with(12, `S${".".repeat(38)}G`)),
    "level.json": readFileSync("tests/samples/level-v1-full.json"),
  };
  for (const [name, bytes] of Object.entries(files)) {
    await dropFile(page, name, bytes);
    await editor.button("Import it").click();
    // A map takes the wave planner of the level that it replaces, and the editor's new level has one.
    expect(await editor.level()).toEqual(importFile(name, bytes, { wavePlanner: "viral" }).level);
  }
  expect(new Set(importFile("ridge.png", HEIGHTMAP).level.heights.flat()).size).toBeGreaterThan(50);

  const openLevel = await editor.level();
  const invalidFiles = [
    ["cut.png", HEIGHTMAP.slice(0, 90), /^cut\.png: .*PNG/],
    ["wide.json", JSON.stringify({ ...openLevel, width: 999 }), /^wide\.json: width: .*128/],
  ];
  for (const [name, bytes, message] of invalidFiles) {
    await dropFile(page, name, bytes);
    await expect(page.getByRole("alert")).toHaveText(message);
  }
  expect(await editor.level()).toEqual(openLevel);
  await editor.button("Undo").click();
  expect((await editor.level()).name).toBe("strait");
});

test("an ambiguous map's road and entrance are chosen on the preview and remembered, and missing files can be added", async ({
  page,
  game,
  editor,
}) => {
  await page.goto(getSiteUrl());
  await dropFile(page, "bands.csv", AMBIGUOUS_GRID);
  const dialog = page.getByRole("dialog");
  const road = dialog.getByRole("application", { name: "Which tiles are road?" });
  const { width, height } = await road.boundingBox();
  await expect(editor.button("Play it")).toBeDisabled();
  await expectAccessible(page);
  await road.click({ position: { x: width / 4, y: (6.5 * height) / 10 } });
  const entrances = dialog.getByRole("application", { name: "Where do enemies enter?" });
  // The cursor begins in the middle of the map, or where the mouse is.
  await page.mouse.move(0, 0);
  for (const key of ["Shift+ArrowRight", "Shift+ArrowRight", "ArrowDown", "Enter"])
    await entrances.press(key);
  await expect(dialog.getByRole("list", { name: "Guessed" })).toContainText("enemies go to");
  await expect(dialog.getByRole("progressbar").or(dialog.getByRole("status"))).toBeVisible();

  await page.reload();
  await dropFile(page, "bands.csv", AMBIGUOUS_GRID);
  await expect(dialog).toContainText('given before: the road is tile "4"; enemies enter at (13, 6)');

  const files = createMeadowFiles();
  await dropFile(page, "meadow.tmx", files.get("meadow.tmx"));
  const missingFilesGroup = dialog.getByRole("group", { name: "Missing files" });
  await pickFile(
    page,
    missingFilesGroup.getByRole("button", { name: "Add files" }),
    "meadow.tsx",
    files.get("meadow.tsx"),
  );
  await expect(missingFilesGroup).toContainText("meadow.png");
  await dropFile(page, "meadow.png", files.get("meadow.png"));
  await expect(missingFilesGroup).toBeHidden();
  await editor.button("Way in").click();
  await editor.button("Right edge (19, 9)").click();
  await expect(editor.button("Right edge (19, 9)")).toHaveAttribute("aria-pressed", "true");
  await editor.button("Play it").click();
  await expect
    .poll(() =>
      game.read(({ match: { sim } }) => [sim.level.lanes[0].start[0] > 19, "backdrop" in sim.level]),
    )
    .toEqual([true, true]);
});

import { readFileSync } from "node:fs";
import { decodeLevelFragment } from "../../src/formats/level/link.ts";
import { encodePng } from "../../src/formats/images/encode.ts";
import { Random } from "../../src/planners/core/random.ts";
import { expect, test } from "./editor-page.ts";
import { FAST_POLLING } from "./game-page.ts";
import { dropFile } from "./saves.ts";

const MEADOW = JSON.parse(readFileSync("tests/samples/level-v1-backdrop.json", "utf8"));
/** Magenta, which the game never draws, with enough noise that no link can hold it. */
const random = new Random(1);
const data = new Uint8Array(4 * 320 * 192).map(
  (_, byteIndex) => [255, random.nextInt(64), 255, 255][byteIndex % 4],
);
const imageBase64 = Buffer.from(encodePng({ width: 320, height: 192, data })).toString("base64");
const LEVEL = { ...MEADOW, backdrop: { ...MEADOW.backdrop, picture: imageBase64 } };
const MAGENTA = [255, 32, 255];

test("a backdrop is drawn, persists after a reload, is hidden on repainted cells, and is omitted from a link", async ({
  page,
  game,
  editor,
}) => {
  await game.open("renderer=canvas", LEVEL);
  await expect.poll(() => game.showsColour([12.5, 1.5], MAGENTA), FAST_POLLING).toBe(true);
  // This cell is forest, which the picture does not show.
  await game.hold("gun");
  await expect.poll(async () => (await game.colourAt([19.5, 0.5]))[0], FAST_POLLING).toBeLessThan(220);

  await dropFile(page, "meadow.json", JSON.stringify(LEVEL));
  await editor.button("Edit it").click();
  await editor.drag("Rock", [12.5, 0.5]);
  await page.reload();
  const isMagentaAt = (x) =>
    page.locator(".ground > div > canvas").evaluate((canvas: HTMLCanvasElement, x) => {
      const cellPx = canvas.width / 20;
      const [red, , blue] = canvas.getContext("2d").getImageData(x * cellPx, cellPx / 2, 1, 1).data;
      return red + blue > 500;
    }, x);
  await expect.poll(() => Promise.all([11.5, 12.5].map(isMagentaAt)), FAST_POLLING).toEqual([true, false]);

  await editor.button("Save or share").click();
  await expect(page.getByRole("dialog")).toContainText("A link cannot hold this level's backdrop");
  const link = new URL(await page.getByLabel("Link to this map").inputValue());
  expect(decodeLevelFragment(link.hash)).toEqual({ ...(await editor.level()), backdrop: undefined });
  await page.keyboard.press("Escape");

  await editor.button("Level").click();
  await editor.button("Remove the backdrop").click();
  await expect.poll(() => isMagentaAt(11.5), FAST_POLLING).toBe(false);
  await editor.button(/^Undo/).click();
  expect((await editor.level()).backdrop).toEqual(LEVEL.backdrop);
});

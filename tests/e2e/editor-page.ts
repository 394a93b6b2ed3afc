import { readFile } from "node:fs/promises";
import { expect, getSiteUrl, test as gameTest } from "./game-page.ts";

/** Drives the real editor with mouse and keys. It knows the level only as the browser's storage has it. */
function createEditorPage(page) {
  const getButton = (name) => page.getByRole("button", { name, exact: true });
  const diagnostics = page.getByRole("region", { name: "Faults" });
  const toScreenPoint = (point) =>
    page
      .locator(".field-view > svg")
      .first()
      .evaluate((svg: SVGSVGElement, [x, y]) => {
        const pixel = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return { x: pixel.x, y: pixel.y };
      }, point);
  const waitForValidation = () => expect(diagnostics).toHaveAttribute("aria-busy", "false");
  return {
    button: getButton,
    faults: diagnostics,
    pixelOf: toScreenPoint,
    checked: waitForValidation,
    field: page.getByRole("application"),
    async open(site = getSiteUrl()) {
      await page.goto(`${site}?screen=editor`);
      await waitForValidation();
    },
    /** From the next page load, no worker receives a `tuneWaves` job, which costs seconds for each imported map. */
    withholdTuning: () =>
      page.addInitScript(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message, ...rest) {
          if (message.path?.[0] !== "tuneWaves") postMessage.call(this, message, ...rest);
        };
      }),
    level: () => page.evaluate(() => JSON.parse(localStorage.getItem(history.state.key)).level),
    /** Types over a field's text, key by key, and presses `finish` if there is one. */
    async type(label, text, finish = "Enter") {
      const field = page.getByLabel(label, { exact: true });
      await field.selectText();
      await field.pressSequentially(text);
      if (finish) await field.press(finish);
    },
    /** With one point, it is a click. */
    async drag(tool, ...points) {
      await getButton(tool).click();
      const [first, ...rest] = await Promise.all(points.map(toScreenPoint));
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 3 });
      await page.mouse.up();
    },
    async routes() {
      await waitForValidation();
      return page.locator(".route").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), getButton(name).click()]);
      return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
    },
  };
}

export const test = gameTest.extend({
  async editor({ page, game }, use) {
    await use(createEditorPage(page));
    // An error that the last step causes must still be caught by the `game` fixture.
    await game.frames();
  },
});

export { expect };

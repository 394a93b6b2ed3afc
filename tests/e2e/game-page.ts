import { test as base, expect } from "@playwright/test";
import { decode } from "fast-png";
import { encodeLevelFragment } from "../../src/formats/level/link.ts";
import { limitFrameRate } from "./frame-limiter.ts";

export const getSiteUrl = () => `http://127.0.0.1:${process.env.SIEGESTRAIN_PORT}/`;

/** Playwright's polls otherwise back off to a second apart. */
export const FAST_POLLING = { intervals: [50] };
const STEPS_PER_FRAME = 30;

/** Plays the real page with the mouse. It reads the game's state, and never writes it. */
function createGamePage(page) {
  const read = (selector, argument = undefined) =>
    page.evaluate(`(${selector})(siegestrain.session, ${JSON.stringify(argument)})`);
  const canvas = page.locator(".field canvas");
  const getButton = (name) => page.getByRole("button", { name });
  const waitForFrames = () =>
    page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  const hoverCell = async ([column, row], inset = [0.5, 0.5]) => {
    const box = await canvas.boundingBox();
    const { width, height } = await read((session) => session.match.sim.level);
    await page.mouse.move(
      box.x + ((column + inset[0]) * box.width) / width,
      box.y + ((row + inset[1]) * box.height) / height,
    );
  };
  const capturePixels = async ([x, y], radiusCells) => {
    const box = await canvas.boundingBox();
    const cellPx = box.width / (await read((session) => session.match.sim.level.width));
    const sidePx = 2 * radiusCells * cellPx;
    const clip = {
      x: box.x + (x - radiusCells) * cellPx,
      y: box.y + (y - radiusCells) * cellPx,
      width: sidePx,
      height: sidePx,
    };
    return decode(await page.screenshot({ clip }));
  };
  /** Has the page run `frameCode` in each frame until it returns true, while the test calls `start`. */
  const runEachFrame = async (isDone, start, frameCode) => {
    const handle = await page.evaluateHandle(`{
      const { session } = siegestrain;
      const [watch, waveBefore] = [{ isOver: false }, session.match.world.wave];
      const isDone = () => (${isDone})(session);
      const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      const look = () => (watch.isOver = (() => { ${frameCode} })()) || requestAnimationFrame(look);
      look();
      watch;
    }`);
    await start?.();
    await expect
      .poll(() => handle.evaluate(({ isOver }) => isOver), { message: `${isDone}`, ...FAST_POLLING })
      .toBe(true);
  };
  return {
    read,
    colourAt: async (point) => (await capturePixels(point, 0.05)).data,
    canvas,
    button: getButton,
    frames: waitForFrames,
    point: hoverCell,
    /** Answers the confirmation that is open. */
    confirm: (name) => page.getByRole("alertdialog").getByRole("button", { name }).click(),
    world: () => read((session) => session.match.world),
    /** Opens what the query names or, if one is given, a level of the test's own. */
    async open(query, level = undefined) {
      await page.goto(
        Object.assign(new URL(`${getSiteUrl()}?${query}`), { hash: level ? encodeLevelFragment(level) : "" })
          .href,
      );
      await expect
        .poll(() => page.evaluate(() => window.siegestrain?.session.match.world.tick), FAST_POLLING)
        .toBeGreaterThan(0);
    },
    /**
     * Sets the game going, and pauses it in the first frame in which `isDone` holds of the session.
     * The page presses the key itself, so that however slow the test is, the moment cannot pass.
     */
    playUntil: (isDone, start = () => page.keyboard.press("p")) =>
      runEachFrame(
        isDone,
        start,
        `if (session.loop.paused || !isDone()) return false;
        press("p");
        return true;`,
      ),
    /**
     * Like `playUntil`, without waiting out the game's real time: the page presses the key that steps one tick,
     * many times a frame. It stops on the very tick at which `isDone` holds. If `callWave` is given, it begins
     * once that has started a wave.
     */
    stepUntil: (isDone, callWave = undefined) =>
      runEachFrame(
        isDone,
        callWave,
        `if (${Boolean(callWave)} && session.match.world.wave === waveBefore) return false;
        for (let tick = 0; tick < ${STEPS_PER_FRAME}; tick++) {
          if (session.loop.paused && isDone()) return true;
          press(".");
        }
        return false;`,
      ),
    async click(cell, inset = undefined) {
      await hoverCell(cell, inset);
      await page.mouse.down();
      await page.mouse.up();
    },
    async hold(tower) {
      if ((await read((session) => session.tool)) !== tower)
        await getButton(new RegExp(`^${tower}`, "i")).click();
    },
    /** Whether any pixel around a point of the field, as the player sees it, is near this colour. */
    async showsColour([x, y], [red, green, blue]) {
      const { data, channels } = await capturePixels([x, y], 0.4);
      for (let offset = 0; offset < data.length; offset += channels) {
        if (Math.hypot(data[offset] - red, data[offset + 1] - green, data[offset + 2] - blue) < 85)
          return true;
      }
      return false;
    },
  };
}

/** Every test also fails on a console error, an exception, or a request to another origin. */
export const test = base.extend({
  context: async ({ context }, use) => {
    await context.addInitScript(limitFrameRate);
    await use(context);
  },
  game: async ({ page }, use) => {
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    const allowedUrls = [getSiteUrl()];
    const isForeign = (url) => /^http/.test(url) && !allowedUrls.some((site) => url.startsWith(site));
    page.on("request", (request) => isForeign(request.url()) && errors.push(request.url()));
    await use({ ...createGamePage(page), trust: (site) => allowedUrls.push(site) });
    expect(errors).toEqual([]);
  },
});

export { expect };

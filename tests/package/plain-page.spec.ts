import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { ROOT } from "../cli/run.ts";
import { parseFlameChartPaths } from "../fixtures/devtools.ts";
import { serveDirectory } from "../fixtures/static-host.ts";
import { readDocExamples, createEmptyProject } from "./consumer.ts";

const MODULE = join(ROOT, "dist/siegestrain.js");
const CONFLICTING_STYLES = `
  html { font-size: 40px; }
  body * { font: italic 30px/2 serif !important; letter-spacing: 9px !important; direction: rtl !important; }
  body *, body ::before { padding: 20px !important; transform: scale(2) !important; content: "!"; }`;

test("the single-file module carries the licence of everything in it", () => {
  const notices = readFileSync(MODULE, "utf8").split("/*! Licences")[1];
  expect(notices).toContain(readFileSync(join(ROOT, "LICENSE"), "utf8").trim());
  expect(notices).toMatch(/flatqueue[^]*Permission to use[^]*seedrandom[^]*Permission is hereby/);
});

test("the docs' page runs with no bundler, and its profiler overlay is isolated from the page", async ({
  page,
}) => {
  const directory = createEmptyProject();
  copyFileSync(MODULE, join(directory, "siegestrain.js"));
  writeFileSync(join(directory, "index.html"), readDocExamples("html")[0].code);
  writeFileSync(join(directory, "pushy.css"), CONFLICTING_STYLES);
  const host = await serveDirectory(directory, "/");
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const overlay = page.getByRole("region", { name: "Planning" });

  try {
    await page.setViewportSize({ width: 820, height: 500 });
    await page.goto(host.url);
    await expect(overlay).toContainText(/budget.*units\s*200/);

    await test.step("a click goes through it, and builds a wall", async () => {
      const { x, y } = await overlay.getByRole("img").boundingBox();
      await page.mouse.click(x + 30, y + 30);
      const readRedChannel = (canvas, [x, y]) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[0];
      const canvas = page.locator("body > canvas");
      await expect.poll(() => canvas.evaluate(readRedChannel, [x + 22, y + 22])).toBe(0x88);
    });

    await test.step("its buttons take neither the keyboard nor the game's presses", async () => {
      await page.evaluate(() => {
        window.heard = [];
        for (const type of ["pointerdown", "mousedown", "click", "keydown"])
          addEventListener(type, () => heard.push(type));
      });
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        overlay.getByText("Save trace").click(),
      ]);
      expect(await parseFlameChartPaths(readFileSync(await download.path(), "utf8"))).toContain("repair");
      await overlay.getByRole("button", { name: "Details" }).click();
      await page.keyboard.press("Space");
      await expect(overlay.getByRole("img")).toBeHidden();
      expect(await page.evaluate(() => heard)).toEqual(["keydown"]);
    });

    await test.step("on a scheduler, it shares no styles with the page, and leaves nothing behind", async () => {
      await page.goto(`${host.url}package.json`);
      const policy = `<meta http-equiv="Content-Security-Policy" content="style-src 'self'">`;
      await page.setContent(`${policy}<section><button>Mine</button></section>`);
      const readLayout = () =>
        page.evaluate(() => {
          const { x, y, width, height } = document.querySelector("button").getBoundingClientRect();
          return [x, y, width, height, document.adoptedStyleSheets.length];
        });
      const [html, before] = [await page.content(), await readLayout()];
      await page.evaluate(async (url) => {
        const { mountProfiler, Scheduler } = await import(url);
        window.scheduler = new Scheduler(100);
        scheduler.wake({ status: "searching", advance: (work) => work });
        window.profiler = mountProfiler(scheduler, { corner: "bottom-left", title: "<b>Planning" });
        scheduler.run(300);
      }, `${host.url}siegestrain.js`);
      await expect(overlay).toContainText(/<b>Planning.*300 \/ 300/);
      await expect(overlay).toHaveCSS("position", "fixed");
      expect(await readLayout()).toEqual(before);
      const { violations } = await new AxeBuilder({ page }).include("siegestrain-profiler").analyze();
      expect(violations).toEqual([]);

      const screenshot = await overlay.screenshot();
      const styles = await page.addStyleTag({ url: `${host.url}pushy.css` });
      await page.locator("body > section").evaluate((section) => (section.hidden = true));
      expect((await overlay.screenshot()).equals(screenshot)).toBe(true);
      await page.locator("body > section").evaluate((section) => (section.hidden = false));
      await styles.evaluate((element) => element.remove());

      const traces = await page.evaluate(() => {
        profiler.unmount();
        const trace = profiler.trace();
        scheduler.run(300);
        return [trace, profiler.trace()];
      });
      expect(await parseFlameChartPaths(traces[0])).toEqual(["search", "search", "search"]);
      expect(traces[1]).toBe(traces[0]);
      expect(await page.content()).toBe(html);
    });
    expect({ faults: errors, missed: host.missed }).toEqual({ faults: [], missed: [] });
  } finally {
    host.close();
    rmSync(directory, { recursive: true });
  }
});

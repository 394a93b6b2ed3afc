import { assertKnownKeys, assertOptionalType, formatValue } from "../planners/core/arguments.ts";
import type { Watchable } from "../planners/core/watcher.ts";
import { FrameLog } from "./frame-log.ts";
import { ProfilerPanel } from "./panel.ts";
import { PROFILER_STYLES } from "./styles.ts";

/** The DOM's `Element`, declared so that a program without DOM types still compiles. */
type PageElement = typeof globalThis extends { Element: { prototype: infer Instance } } ? Instance : never;

const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"] as const;
const OPTION_KEYS = ["parent", "corner", "title", "budgetMs", "folded"];
/** Long enough that the figures are readable, and that drawing costs the game little. */
const REDRAW_INTERVAL_MS = 125;
/** A browser may fetch a download's object URL some time after the click. */
const DOWNLOAD_URL_LIFETIME_MS = 60_000;

export interface ProfilerOptions {
  /**
   * A positioned element that contains the overlay, such as the parent of the game's canvas. By default it is fixed to
   * the window.
   */
  readonly parent?: PageElement;
  /** By default, `"top-right"`. */
  readonly corner?: (typeof CORNERS)[number];
  /** The overlay's heading and the trace's process name. By default, `"Planning"`. */
  readonly title?: string;
  /** Where to draw the budget's line. A crowd that has a budget reports its own. */
  readonly budgetMs?: number;
  /** Whether the overlay starts collapsed to one line. */
  readonly folded?: boolean;
}

export interface MountedProfiler {
  /** The last 600 frames, as the text of a file that Chrome's Performance panel and Perfetto open. */
  trace(): string;
  /** Removes the overlay and stops timing. `trace` still returns the frames recorded so far. */
  unmount(): void;
}

/** Shows what a crowd's or a scheduler's planning costs in each frame, over any page. */
export function mountProfiler(source: Watchable, options: ProfilerOptions = {}): MountedProfiler {
  assertProfilerArguments(source, options);
  const { parent, corner = "top-right", title = "Planning", budgetMs, folded = false } = options;

  // Only a logged frame schedules a redraw, so a paused game keeps its last chart and costs nothing.
  let timer: ReturnType<typeof setTimeout> | undefined;
  const redrawPanel = (): void => {
    timer = undefined;
    panel.draw();
  };
  const log = new FrameLog(
    () => performance.now(),
    () => (timer ??= setTimeout(redrawPanel, REDRAW_INTERVAL_MS)),
  );
  const panel = new ProfilerPanel(log, budgetMs, title, () =>
    downloadJson("trace.json", log.serialiseTrace(title)),
  );
  panel.root.classList.add(...corner.split("-"), parent ? "in-parent" : "in-window");
  panel.setFolded(folded);

  const host = document.createElement("siegestrain-profiler");
  const shadowRoot = host.attachShadow({ mode: "open" });
  // A content security policy may block a <style> element, but allows a constructed stylesheet.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(PROFILER_STYLES);
  shadowRoot.adoptedStyleSheets = [sheet];
  shadowRoot.append(panel.root);
  (parent ?? document.body).append(host);

  const stopWatching = source.watch(log);
  return {
    trace: () => log.serialiseTrace(title),
    unmount(): void {
      stopWatching();
      clearTimeout(timer);
      host.remove();
    },
  };
}

function assertProfilerArguments(source: Watchable, options: ProfilerOptions): void {
  if (typeof source?.watch !== "function")
    throw new TypeError(`mountProfiler: source must be a crowd or a Scheduler, not ${formatValue(source)}`);
  assertKnownKeys("mountProfiler: options", options, OPTION_KEYS);
  const { parent, corner, title, budgetMs, folded } = options;
  assertOptionalType("title", title, "string");
  assertOptionalType("folded", folded, "boolean");
  if (corner !== undefined && !CORNERS.includes(corner))
    throw new RangeError(`corner must be one of ${CORNERS.join(", ")}, not ${formatValue(corner)}`);
  if (budgetMs !== undefined && !(Number.isFinite(budgetMs) && budgetMs > 0))
    throw new RangeError(`budgetMs must be a number above 0, not ${formatValue(budgetMs)}`);
  if (typeof document === "undefined")
    throw new Error("mountProfiler needs a page. In Node or a worker, time frames with watch() instead");
  if (parent !== undefined && !(parent instanceof Element))
    throw new TypeError(`parent must be an element, not ${formatValue(parent)}`);
  if (parent instanceof HTMLCanvasElement)
    throw new TypeError(
      "parent must be the element that contains the canvas, not the canvas, which renders no children",
    );
}

function downloadJson(fileName: string, json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_LIFETIME_MS);
}

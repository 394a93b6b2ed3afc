import { CHART_FRAME_COUNT, getPhaseColour, drawChart, computeChartScaleMs } from "./chart.ts";
import type { FrameLog } from "./frame-log.ts";

/**
 * Events on the overlay's buttons that must not reach the game. Release events do propagate, so that a drag can end
 * over a button.
 */
const PRESS_EVENTS = ["pointerdown", "mousedown", "touchstart", "click", "dblclick"];

/** String `children` become text nodes and never markup, so this also works on pages that require Trusted Types. */
function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function createButton(label: string, onClick: () => void): HTMLButtonElement {
  const button = createElement("button", "", label);
  button.addEventListener("click", onClick);
  // Prevents the button from taking focus. Otherwise the game's next Space key would press it again.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  for (const type of PRESS_EVENTS)
    button.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  return button;
}

const formatMs = (ms: number): string => `${ms.toFixed(ms < 10 ? 2 : 0)} ms`;

/** The overlay's DOM elements, which display a `FrameLog`. */
export class ProfilerPanel {
  readonly root: HTMLElement;
  private readonly headline = createElement("span", "headline");
  private readonly canvas = createElement("canvas", "");
  private readonly scale = createElement("span", "scale");
  private readonly budget = createElement("span", "budget");
  private readonly legend = createElement("p", "legend");
  private readonly figures = createElement("dl", "");
  /** Formats 7,912 as 7.9K. */
  private readonly compactFormat = new Intl.NumberFormat("en", { notation: "compact" });
  private readonly body: HTMLElement;
  private readonly foldButton = createButton("", () => this.setFolded(!this.body.hidden));
  private readonly log: FrameLog;
  private readonly budgetMs: number | undefined;

  constructor(log: FrameLog, budgetMs: number | undefined, title: string, saveTrace: () => void) {
    this.log = log;
    this.budgetMs = budgetMs;
    const { headline, canvas, scale, budget, legend, figures, foldButton } = this;
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", `Planning time in each of the last ${CHART_FRAME_COUNT} frames`);
    foldButton.setAttribute("aria-label", "Details");
    const titleElement = createElement("span", "title", title);
    const header = createElement(
      "header",
      "",
      titleElement,
      headline,
      createButton("Save trace", saveTrace),
      foldButton,
    );
    this.body = createElement(
      "div",
      "",
      createElement("div", "chart", canvas, scale, budget),
      legend,
      figures,
    );
    this.root = createElement("section", "", header, this.body);
    this.root.setAttribute("aria-label", title);
  }

  /** If `isFolded`, only the header is shown. */
  setFolded(isFolded: boolean): void {
    this.body.hidden = isFolded;
    this.foldButton.textContent = isFolded ? "+" : "−";
    this.foldButton.setAttribute("aria-expanded", String(!isFolded));
    this.draw();
  }

  draw(): void {
    const { frames, phases } = this.log;
    const { meanMs, p99, worstMs, phaseMs } = this.log.summariseFrames(CHART_FRAME_COUNT);
    const report = frames.at(-1)?.report;
    this.headline.textContent = report ? formatMs(meanMs) : "no frames yet";
    if (this.body.hidden) return;

    // A crowd's `budgetMs` may be 0, which would make `scaleMs` 0.
    const budgetMs = this.budgetMs ?? (report?.budgetMs || undefined);
    const scaleMs = computeChartScaleMs(budgetMs, p99);
    drawChart(this.canvas, frames, scaleMs, budgetMs);
    this.scale.textContent = `${Number(scaleMs.toPrecision(3))} ms`;
    this.budget.textContent = budgetMs === undefined ? "" : "budget";
    this.legend.replaceChildren(
      ...phases.map((phase, phaseIndex) => {
        const swatch = createElement("i", "");
        swatch.style.background = getPhaseColour(phaseIndex);
        return createElement("span", "", swatch, `${phase} ${formatMs(phaseMs[phaseIndex])}`);
      }),
    );
    if (!report) return;
    const figures = {
      mean: formatMs(meanMs),
      p99: formatMs(p99),
      worst: formatMs(worstMs),
      "work / quota": `${this.compactFormat.format(report.work)} / ${this.compactFormat.format(report.quota)}`,
      searching: String(report.awake),
      ...(report.units !== undefined && { units: String(report.units) }),
    };
    this.figures.replaceChildren(
      ...Object.entries(figures).map(([name, value]) =>
        createElement("div", "", createElement("dt", "", name), createElement("dd", "", value)),
      ),
    );
  }
}

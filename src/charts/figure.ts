// A standalone SVG file for a report: a heading, a legend, a grid of panels and a caption. It needs no browser.
import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import { parseHTML } from "linkedom";
import { escapeControlCharacters } from "../formats/reading.ts";
import { createElement, serializeXml, type XmlNode } from "../formats/xml-writer.ts";

const FONT_SIZE = 12;
/** An upper estimate of the mean, since no font metrics are available. */
export const CHARACTER_WIDTH = 7;
const MARGIN = 16;
const LINE_HEIGHT = 18;
/** Okabe and Ito's colour-blind-safe palette, without its yellow. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000", "#56b4e9"];
/** The lengths of `SYMBOLS` and `COLOURS` are coprime, so 35 series are distinct. */
const SYMBOLS = ["circle", "square", "triangle", "diamond", "star"] as const;

export const getSeriesStyle = (index: number): { fill: string; symbol: Plot.SymbolName; r: number } => ({
  fill: COLOURS[index % COLOURS.length],
  symbol: SYMBOLS[index % SYMBOLS.length],
  r: 4.5,
});

/** Text mark options that elide the middle of a text wider than `width` pixels. */
export const limitWidth = (width: number): Plot.TextOptions => ({
  lineWidth: width / FONT_SIZE,
  textOverflow: "ellipsis-middle",
});

interface Figure {
  /** Identifies the file as one that a later run may overwrite. */
  readonly className: string;
  readonly heading: string;
  /** In the order of `getSeriesStyle`. */
  readonly legend: readonly string[];
  readonly panels: readonly { title: string; options: Plot.PlotOptions }[];
  readonly panelSize: { readonly width: number; readonly height: number };
  readonly columnCount: number;
  readonly caption: string;
}

export function renderFigure({
  className,
  heading,
  legend,
  panels,
  panelSize,
  columnCount,
  caption,
}: Figure): string {
  const { document } = parseHTML("<html></html>");
  const contentWidth = columnCount * panelSize.width;
  const blocks: XmlNode[] = [];
  let top = MARGIN;
  const render = (options: Plot.PlotOptions): Element =>
    Plot.plot({ document, width: contentWidth, ...options });
  const addBlock = (svg: Element, x = 0, y = 0): void =>
    void blocks.push(
      createElement("g", { transform: `translate(${MARGIN + x} ${top + y})` }, ...convertChildren(svg)),
    );
  const addText = (text: string, options: Plot.TextOptions): void => {
    const svg = render({
      margin: 0,
      marks: [Plot.text([text], { frameAnchor: "top-left", lineHeight: 1.4, ...options })],
    });
    addBlock(svg);
    top += Math.max(1, svg.querySelectorAll("tspan").length) * LINE_HEIGHT + 4;
  };

  addText(heading, { fontSize: 16, fontWeight: "bold" });
  const entryWidth = Math.min(
    contentWidth,
    30 + CHARACTER_WIDTH * (max(legend, ({ length }) => length) ?? 0),
  );
  const entriesPerRow = Math.floor(contentWidth / entryWidth);
  legend.forEach((name, index) => {
    const marks = [
      Plot.dot([name], { frameAnchor: "left", x: null, y: null, dx: 6, ...getSeriesStyle(index) }),
      Plot.text([name], { frameAnchor: "left", dx: 17, ...limitWidth(contentWidth - 30) }),
    ];
    addBlock(
      render({ margin: 0, height: LINE_HEIGHT, marks }),
      (index % entriesPerRow) * entryWidth,
      Math.floor(index / entriesPerRow) * LINE_HEIGHT,
    );
  });
  top += Math.ceil(legend.length / entriesPerRow) * LINE_HEIGHT;
  panels.forEach(({ title, options }, index) => {
    const titleMark = Plot.text([title], {
      frameAnchor: "top",
      dy: -20,
      fontWeight: "bold",
      ...limitWidth(250),
    });
    const svg = render({ ...options, ...panelSize, marginTop: 32, marks: [options.marks, titleMark] });
    addBlock(
      svg,
      (index % columnCount) * panelSize.width,
      Math.floor(index / columnCount) * panelSize.height,
    );
  });
  top += Math.ceil(panels.length / columnCount) * panelSize.height + 10;
  addText(caption, { fill: "#555555", fontSize: FONT_SIZE - 1, lineWidth: contentWidth / FONT_SIZE });

  const size = { width: contentWidth + 2 * MARGIN, height: top + 4 };
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    class: className,
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    role: "img",
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": FONT_SIZE,
    "text-anchor": "middle",
    color: "#1a1a1a",
    fill: "currentColor",
  };
  const background = createElement("rect", { ...size, fill: "#ffffff" });
  return serializeXml(
    createElement("svg", attributes, createElement("title", {}, heading), background, ...blocks),
  );
}

/** Omits Plot's style sheet, which is only for HTML, and neutralises control characters in text. */
function convertChildren(parent: Element): (XmlNode | string)[] {
  return [...parent.childNodes].flatMap<XmlNode | string>((node) => {
    if (node.nodeType === node.TEXT_NODE)
      return escapeControlCharacters(node.textContent!).replace(/\p{Bidi_Control}/gu, "\ufffd");
    const element = node as Element;
    if (element.localName === "style") return [];
    const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
    return createElement(element.localName, attributes, ...convertChildren(element));
  });
}

// An importer's question, as text: the flag that answers it, and enough of the map to choose its value.
import { formatCount } from "../../formats/plural.ts";
import { escapeControlCharacters, quoteText } from "../../formats/reading.ts";
import type { Answers, MapView, Question } from "../../import/questions.ts";
import { isSameCell } from "../../sim/world/level.ts";

/** Tile symbols, most frequent tile first. Any further tile is drawn as `?`. */
const TILE_MARKS = ".#o+x=*%@&:abcdefghijklmnpqrstuvwyz";
const END_MARKS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const FLAGS = { road: "--road", build: "--build", starts: "--start", goals: "--goal" } as const;
const VALUE_HINTS: Record<Question["asks"], string> = {
  road: "TILE, or several tiles with commas",
  build: "TILE, or several tiles with commas",
  starts: "X,Y, once for each entrance",
  goals: "X,Y, once for each exit",
};

/** The first line is self-contained. It repeats `answers`, which the next command must also pass. */
export function formatQuestion(message: string, { asks, view, levels }: Question, answers: Answers): string {
  const answeredFlags = (["road", "build", "starts", "goals"] as const)
    .filter((key) => key !== asks)
    .flatMap(
      (key) => answers[key]?.map((value) => `${FLAGS[key]} ${quoteShellArgument(String(value))} `) ?? [],
    );
  const flag = `${answeredFlags.join("")}${FLAGS[asks]} ${VALUE_HINTS[asks]}`;
  const lines =
    asks === "road" || asks === "build"
      ? describeTiles(view, FLAGS[asks])
      : describeEnds(view, asks, answers);
  const fullStop = /[.?]$/.test(message) ? "" : ".";
  return [
    `${message}${fullStop} Answer with ${flag}${levels ? "; --level NAME chooses another level" : ""}`,
    "",
    ...lines,
  ]
    .map(escapeControlCharacters)
    .join("\n");
}

function describeTiles(view: MapView, flag: string): string[] {
  const { tiles, cells } = view;
  const legend = tiles.slice(0, TILE_MARKS.length).map(({ name, label, count, at: position }, index) => {
    const answer = `${flag} ${quoteShellArgument(name)}`.padEnd(14);
    return `  ${TILE_MARKS[index]}  ${answer} ${formatCount(count, "cell")}${label && ` of ${quoteText(label)}`}, such as ${position.join()}`;
  });
  if (tiles.length > legend.length)
    legend.push(`  ?  ${formatCount(tiles.length - legend.length, "rarer tile")}`);
  return [...renderMapRows(view, (cell) => TILE_MARKS[cells[cell]] ?? "?"), "", ...legend];
}

/** Cells that already answer the opposite question are marked with `@`, and are not offered. */
function describeEnds(view: MapView, asks: "starts" | "goals", answers: Answers): string[] {
  const [answered = [], verb] = asks === "goals" ? [answers.starts, "enter"] : [answers.goals, "leave"];
  const ends = view.ends
    .filter((end) => !answered.some((cell) => isSameCell(cell, end)))
    .slice(0, END_MARKS.length);
  const marks = new Map([
    ...view.road.map((cell) => [cell, "#"] as const),
    ...ends.map(([x, y], index) => [y * view.width + x, END_MARKS[index]] as const),
    ...answered.map(([x, y]) => [y * view.width + x, "@"] as const),
  ]);
  const legend = ends.map((end, index) => `  ${END_MARKS[index]}  ${FLAGS[asks]} ${end.join()}`);
  if (answered.length > 0) legend.push(`  @  enemies ${verb} at ${answered.join(" and ")}, as answered`);
  return [...renderMapRows(view, (cell) => marks.get(cell) ?? "."), "", ...legend, "  #  the road"];
}

/** With the number of each row, and of each tenth column. */
function renderMapRows({ width, height }: MapView, getMark: (cell: number) => string): string[] {
  const ruler = Array.from({ length: Math.ceil(width / 10) }, (_, index) =>
    String(10 * index).padEnd(10),
  ).join("");
  const renderRow = (y: number): string =>
    Array.from({ length: width }, (_, x) => getMark(y * width + x)).join("");
  return [
    `     ${ruler.trimEnd()}`,
    ...Array.from({ length: height }, (_, y) => `${String(y).padStart(4)} ${renderRow(y)}`),
  ];
}

/** A grid's tile may be named `#` or `*`, which are shell metacharacters. */
function quoteShellArgument(text: string): string {
  return /^[\w.,+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

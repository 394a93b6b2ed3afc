// What a click on the map answers.
import type { Answers, MapView } from "../../../import/questions.ts";
import type { Cell } from "../../../sim/world/level.ts";
import { getPointDistance } from "../../../sim/navigation/polyline.ts";

export const TOPICS = ["road", "starts", "goals", "build"] as const;
export type Topic = (typeof TOPICS)[number];

/** A fingertip covers about this share of the map's longer side, and is taken to cover at least the next cell. */
const REACH_SHARE = 0.04;
const MIN_REACH_CELLS = 1.5;

export const isTileTopic = (topic: Topic): topic is "road" | "build" => topic === "road" || topic === "build";

export function getViewTile({ tiles, cells, width }: MapView, [x, y]: Cell): MapView["tiles"][number] {
  return tiles[cells[y * width + x]];
}

/** Toggles the tile at `cell`, or the cell itself, in an answer. Only a touch snaps to a nearby end of the road. */
export function toggleAnswerAtCell(
  answers: Answers,
  topic: Topic,
  view: MapView,
  cell: Cell,
  isTouch = false,
): Answers {
  if (isTileTopic(topic)) return toggleTile(answers, topic, getViewTile(view, cell).name);
  const reach = isTouch ? Math.max(MIN_REACH_CELLS, REACH_SHARE * Math.max(view.width, view.height)) : 0;
  const chosen = answers[topic] ?? [];
  const [target = cell] = [...chosen, ...view.ends]
    .filter((candidate) => getPointDistance(candidate, cell) <= reach)
    .sort((a, b) => getPointDistance(a, cell) - getPointDistance(b, cell));
  const excludeTarget = (cells: readonly Cell[] = []): Cell[] =>
    cells.filter((candidate) => getPointDistance(candidate, target) > 0);
  // Enemies cannot both enter and leave at one place.
  const remaining = {
    ...answers,
    starts: excludeTarget(answers.starts),
    goals: excludeTarget(answers.goals),
  };
  return remaining[topic].length < chosen.length ? remaining : { ...remaining, [topic]: [...chosen, target] };
}

export function toggleTile(answers: Answers, topic: "road" | "build", name: string): Answers {
  const chosen = answers[topic] ?? [];
  return {
    ...answers,
    [topic]: chosen.includes(name) ? chosen.filter((tileName) => tileName !== name) : [...chosen, name],
  };
}

/** Such as "Left edge (0, 2)". */
export function describeEnd({ width, height }: MapView, [x, y]: Cell): string {
  const side =
    x === 0 ? "Left" : x === width - 1 ? "Right" : y === 0 ? "Top" : y === height - 1 ? "Bottom" : null;
  return `${side ? `${side} edge` : "Inside"} (${x}, ${y})`;
}

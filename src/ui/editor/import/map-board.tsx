import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { toBackdropDataUrl } from "../../../formats/level/backdrop.ts";
import type { Answers, MapView } from "../../../import/questions.ts";
import type { Cell, Level } from "../../../sim/world/level.ts";
import { AnsweredEnds, LaneArrows, computeMarkerRadius } from "./lane-arrows.tsx";
import { isTileTopic, getViewTile, type Topic } from "./pointing.ts";
import { getNearestCell } from "../../../editor/field-geometry.ts";

const ARROWS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const SHIFT_CELLS = 5;
/** Without art, so many of the commonest tiles get a colour of their own. */
const MAX_COLOURS = 200;

/** The commonest tile is dark, as a background. Steps of the golden angle keep the others' hues apart. */
export function getTileColour(index: number): string {
  return index === 0
    ? "var(--grass)"
    : `hsl(${(35 + 137.5 * (index - 1)) % 360} 38% ${index % 2 ? 56 : 42}%)`;
}

interface BoardProps {
  view: MapView;
  topic: Topic;
  answers: Answers;
  /** The level that the answers give, if they give one. */
  lanes: Level["lanes"];
  label: string;
  onPoint(cell: Cell, isTouch?: boolean): void;
}

/** The map as its designer drew it, to point at with a mouse, a finger or the arrow keys. */
export function MapBoard({ view, topic, answers, lanes, label, onPoint }: BoardProps): VNode {
  const { width, height, tiles, cells, backdrop } = view;
  const [rawCursor, setCursor] = useState<Cell | null>(null);
  const clampCell = (cell: Cell): Cell => getNearestCell({ width, height }, cell);
  const cursor = rawCursor && clampCell(rawCursor);
  const shapes = useMemo(() => {
    const cellsByTile = Map.groupBy(cells.keys(), (cell) => cells[cell]);
    return tiles.map((_, tile) => buildSquaresPath(cellsByTile.get(tile)!, width));
  }, [view]);
  const backdropHref = useMemo(() => backdrop && toBackdropDataUrl(backdrop), [view]);
  const road = useMemo(() => buildOutlinePath(view.road, width), [view]);
  const chosen = isTileTopic(topic) ? answers[topic] : undefined;
  const chosenShape = tiles.map(({ name }, index) => (chosen?.includes(name) ? shapes[index] : "")).join("");
  const radius = computeMarkerRadius(view);

  const getEventCell = (event: MouseEvent): Cell => {
    const toCells = (event.currentTarget as SVGSVGElement).getScreenCTM()!.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toCells);
    return clampCell([Math.floor(x), Math.floor(y)]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [x, y] = cursor ?? [width >> 1, height >> 1];
    const [arrow, stride] = [ARROWS[event.key], event.shiftKey ? SHIFT_CELLS : 1];
    if (arrow) setCursor(clampCell([x + stride * arrow[0], y + stride * arrow[1]]));
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!cursor) setCursor([x, y]);
    else if (!event.repeat) onPoint(cursor);
    event.preventDefault();
  };
  const tile = cursor && getViewTile(view, cursor);
  return (
    <>
      <svg
        class="map-board"
        viewBox={`0 0 ${width} ${height}`}
        style={{ "--shape": width / height }}
        role="application"
        aria-label={`${label} Move with the arrow keys, and choose with Enter.`}
        tabindex={0}
        onPointerMove={(event) => event.pointerType === "mouse" && setCursor(getEventCell(event))}
        onPointerLeave={() => setCursor(null)}
        // The second click of a double-click would take the first back, or answer the next question.
        onClick={(event) =>
          event.detail <= 1 &&
          onPoint(getEventCell(event), (event as MouseEvent as PointerEvent).pointerType === "touch")
        }
        onKeyDown={onKeyDown}
      >
        {backdropHref ? (
          <image href={backdropHref} width={width} height={height} preserveAspectRatio="none" />
        ) : (
          shapes.slice(0, MAX_COLOURS).map((shape, index) => <path d={shape} fill={getTileColour(index)} />)
        )}
        <path class="chosen" d={chosenShape} />
        <path class="road" d={road} />
        {cursor && isTileTopic(topic) && (
          <path class="hovered" d={shapes[cells[cursor[1] * width + cursor[0]]]} />
        )}
        {!isTileTopic(topic) &&
          view.ends.map(([x, y]) => <circle class="end" cx={x + 0.5} cy={y + 0.5} r={1.4 * radius} />)}
        {lanes.length > 0 ? (
          <LaneArrows lanes={lanes} radius={radius} />
        ) : (
          <AnsweredEnds view={view} answers={answers} />
        )}
        {!isTileTopic(topic) &&
          answers[topic]?.map(([x, y]) => (
            <circle class="end picked" cx={x + 0.5} cy={y + 0.5} r={1.4 * radius} />
          ))}
        {cursor && <rect class="cursor" x={cursor[0]} y={cursor[1]} width={1} height={1} />}
      </svg>
      <small class="pointed" aria-live="polite">
        {tile && `(${cursor.join(", ")}): tile ${tile.name}${tile.label && `, ${tile.label}`}`}
      </small>
    </>
  );
}

function buildSquaresPath(cells: readonly number[], width: number): string {
  return cells.map((cell) => `M${cell % width} ${Math.floor(cell / width)}h1v1h-1z`).join("");
}

/** The sides of these cells that face a cell which is not among them. */
function buildOutlinePath(cells: readonly number[], width: number): string {
  const inside = new Set(cells);
  return cells
    .flatMap((cell) => {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      return [
        inside.has(cell - width) ? "" : `M${x} ${y}h1`,
        inside.has(cell + width) ? "" : `M${x} ${y + 1}h1`,
        x > 0 && inside.has(cell - 1) ? "" : `M${x} ${y}v1`,
        x < width - 1 && inside.has(cell + 1) ? "" : `M${x + 1} ${y}v1`,
      ];
    })
    .join("");
}

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import {
  createBlankSketch,
  createExampleSketch,
  extendRoute,
  findOrAddBoat,
  MAX_BOATS,
  paintStroke,
  type Sketch,
  turnBoat,
} from "../../../experiments/sea/sketch.ts";
import type { Cell } from "../../../sim/world/level.ts";

const HINTS = {
  Route: "Drag from a start to a goal, the way that a ship should sail.",
  Boat: `Press on water to place a boat, up to ${MAX_BOATS}. Drag from a boat to turn it.`,
  Land: "Drag to paint land.",
  Erase: "Drag to erase land and boats.",
};
type Tool = keyof typeof HINTS;

/** Returns the sketch after the pointer has moved to `cell`. */
type Stroke = (cell: Cell) => Sketch;

function beginStroke(tool: Tool, initialSketch: Sketch, pressedCell: Cell): Stroke {
  if (tool === "Boat") {
    const { sketch, boat } = findOrAddBoat(initialSketch, pressedCell);
    return (cell) => (boat < 0 ? sketch : turnBoat(sketch, boat, cell));
  }
  let [sketch, lastCell] = [tool === "Route" ? { ...initialSketch, route: [] } : initialSketch, pressedCell];
  return (cell) => {
    sketch =
      tool === "Route"
        ? extendRoute(sketch, cell)
        : paintStroke(sketch, lastCell, cell, tool === "Land" ? "land" : "water");
    lastCell = cell;
    return sketch;
  };
}

interface SketchEditorProps {
  sketch: Sketch;
  isLocked: boolean;
  onChange(sketch: Sketch): void;
  /** The image to draw on. */
  children: ComponentChildren;
}

export function SketchEditor({ sketch, isLocked, onChange, children }: SketchEditorProps): VNode {
  const [tool, setTool] = useState<Tool>("Route");
  const [history, setHistory] = useState<Sketch[]>([]);
  const stroke = useRef<Stroke | null>(null);
  const replaceSketch = (nextSketch: Sketch): void => {
    setHistory([...history, sketch]);
    onChange(nextSketch);
  };
  const undo = (): void => {
    setHistory(history.slice(0, -1));
    onChange(history.at(-1)!);
  };
  const getPointerCell = ({ clientX, clientY, currentTarget }: PointerEvent): Cell => {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    const toCellIndex = (fraction: number, cellCount: number): number =>
      Math.min(cellCount - 1, Math.max(0, Math.floor(fraction * cellCount)));
    return [
      toCellIndex((clientX - left) / width, sketch.width),
      toCellIndex((clientY - top) / height, sketch.height),
    ];
  };
  const handlePointerDown = (event: PointerEvent): void => {
    if (isLocked || event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    stroke.current = beginStroke(tool, sketch, getPointerCell(event));
    replaceSketch(stroke.current(getPointerCell(event)));
  };
  return (
    <div class="sketch-editor">
      <fieldset class="tools" disabled={isLocked}>
        {(Object.keys(HINTS) as Tool[]).map((name) => (
          <button aria-pressed={name === tool} onClick={() => setTool(name)}>
            {name}
          </button>
        ))}
        <span class="gap" />
        <button disabled={history.length === 0} onClick={undo}>
          Undo
        </button>
        <button onClick={() => replaceSketch(createBlankSketch())}>Clear</button>
        <button onClick={() => replaceSketch(createExampleSketch())}>Example</button>
      </fieldset>
      <p class="quiet">
        {isLocked ? "The gold route is the fittest of one run, as it evolves." : HINTS[tool]}
      </p>
      <div
        class={isLocked ? "sketch" : "sketch live"}
        onPointerDown={handlePointerDown}
        onPointerMove={(event) =>
          stroke.current && event.isPrimary && onChange(stroke.current(getPointerCell(event)))
        }
        onLostPointerCapture={() => (stroke.current = null)}
      >
        {children}
      </div>
    </div>
  );
}

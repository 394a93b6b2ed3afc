import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Sketch } from "../../../experiments/sea/sketch.ts";
import { ARC_COUNT, computeRiskZones } from "../../../planners/sea/risk.ts";
import { PALETTE } from "../../../render/art/palette.ts";
import { SPRITE_URLS } from "../../../render/art/sprites.ts";
import type { Cell } from "../../../sim/world/level.ts";
import { EndpointMarkers, RouteLine, type Series } from "../figures.tsx";

const BOAT_CELLS = 9;

export const SEA_SERIES = {
  drawn: { name: "drawn", colour: "sky" },
  trained: { name: "trained", colour: "gold" },
  astar: { name: "A*, diagonal heuristic", colour: "white" },
  zones: { name: "trained zones", colour: "coral" },
} as const satisfies Record<string, Series>;

interface SeaImageProps {
  label: string;
  /** The cells of `sketch.route` may be in any order. */
  sketch: Sketch;
  ends?: readonly [start: Cell, goal: Cell];
  zones?: readonly number[];
  trained?: readonly Cell[];
  astar?: readonly Cell[];
}

/** One rectangle for each run of land along a row. */
function buildLandPath({ water, width }: Sketch): string {
  let path = "";
  for (let cell = 0, runLength = 0; cell < water.length; cell++) {
    if (water[cell]) continue;
    runLength++;
    if ((cell + 1) % width !== 0 && !water[cell + 1]) continue;
    path += `M${(cell % width) + 0.5} ${Math.floor(cell / width) - 0.5}h${-runLength}v1h${runLength}z`;
    runLength = 0;
  }
  return path;
}

/** Connects each cell to the previous one only if they are adjacent, because a map file lists its route row by row. */
function buildDrawnRoutePath(route: readonly Cell[]): string {
  const isAdjacent = ([x, y]: Cell, previous?: Cell): boolean =>
    previous !== undefined && Math.abs(x - previous[0]) <= 1 && Math.abs(y - previous[1]) <= 1;
  return route.map((cell, index) => `${isAdjacent(cell, route[index - 1]) ? "L" : "M"}${cell}h0`).join("");
}

/** The SVG path of the risk zones around a boat that heads along +x. */
function buildZonePath(genes: readonly number[]): string {
  const arcs = computeRiskZones(genes).map((range, arc) => {
    const formatArcPoint = (edge: number): string =>
      [Math.cos, Math.sin]
        .map((trigFunction) => range * trigFunction((2 * Math.PI * edge) / ARC_COUNT))
        .join(" ");
    return `${formatArcPoint(arc)}A${range} ${range} 0 0 1 ${formatArcPoint(arc + 1)}`;
  });
  return `M${arcs.join("L")}z`;
}

export function SeaImage({ label, sketch, ends, zones, trained, astar }: SeaImageProps): VNode {
  const land = useMemo(() => buildLandPath(sketch), [sketch.water]);
  return (
    <svg
      class="picture sea"
      viewBox={`-0.5 -0.5 ${sketch.width} ${sketch.height}`}
      role="img"
      aria-label={label}
    >
      <path class="land" d={land} />
      {sketch.boats.map(({ x, y, heading }) => (
        <g class="boat" transform={`translate(${x} ${y}) rotate(${heading})`}>
          {zones && <path class="zone" d={buildZonePath(zones)} />}
          <image
            href={SPRITE_URLS.boat}
            x={-BOAT_CELLS / 2}
            y={-BOAT_CELLS / 2}
            width={BOAT_CELLS}
            height={BOAT_CELLS}
          />
        </g>
      ))}
      <path class="drawn" stroke={PALETTE[SEA_SERIES.drawn.colour]} d={buildDrawnRoutePath(sketch.route)} />
      <g class="baseline">{astar && <RouteLine points={astar} colour={SEA_SERIES.astar.colour} />}</g>
      <g class="trained">{trained && <RouteLine points={trained} colour={SEA_SERIES.trained.colour} />}</g>
      {ends && <EndpointMarkers start={ends[0]} goal={ends[1]} radius={2} />}
    </svg>
  );
}

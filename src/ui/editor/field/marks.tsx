// SVG overlays on the ground. One SVG unit is one cell.
import type { VNode } from "preact";
import type { DraftRoute } from "../../../editor/draft-analysis.ts";
import type { Diagnostic } from "../../../editor/diagnostics.ts";
import { toCellCentre } from "../../../sim/navigation/geometry.ts";
import { computeCentreLine } from "../../../editor/lanes.ts";
import { END_RADIUS_CELLS, type Part, getPartPoints } from "../../../editor/parts.ts";
import { CREEP_ART } from "../../../render/art/creep-art.ts";
import { PALETTE } from "../../../render/art/palette.ts";
import { SPRITE_URLS } from "../../../render/art/sprites.ts";
import { getTowerSpriteNames } from "../../../render/art/tower-art.ts";
import { CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../../../sim/content/creeps.ts";
import { getTowerRange } from "../../../sim/combat/range.ts";
import { LANE_MODULES } from "../../../sim/navigation/lanes.ts";
import type { Lane, Level, Point } from "../../../sim/world/level.ts";

/** The lateral offset between routes, so that all creep types that share a leg are visible. */
const ROUTE_OFFSET_PX = 2.4;
const MAX_ROUTE_OFFSET_CELLS = 0.1;
const MAX_PINS = 50;

const toSvgPath = (points: readonly Point[]): string => `M${points.join("L")}`;

function CentredImage({
  url,
  centre: [x, y],
  size = 1,
}: {
  url: string;
  centre: Point;
  size?: number;
}): VNode {
  return <image href={url} x={x - size / 2} y={y - size / 2} width={size} height={size} />;
}

export function LaneMarks({
  lane,
  isCurrent,
  cellsPerPx,
}: {
  lane: Lane;
  isCurrent: boolean;
  cellsPerPx: number;
}): VNode {
  const size = Math.min(0.3, Math.max(0.15, 4 * cellsPerPx));
  const toDiamondPath = ([x, y]: Point): string =>
    `M${x} ${y - size}l${size} ${size} -${size} ${size} -${size} -${size}z`;
  return (
    <g class={isCurrent ? "lane current" : "lane"}>
      {isCurrent && LANE_MODULES[lane.kind].hasLines && (
        <path class="centre-line" d={toSvgPath(computeCentreLine(lane))} />
      )}
      <path class="lines" d={lane.lines.map(toSvgPath).join("")} />
      <path class="waypoints" d={lane.lines.flat().map(toDiamondPath).join("")} />
      <circle class="start" cx={lane.start[0]} cy={lane.start[1]} r={END_RADIUS_CELLS} />
      <circle class="goal" cx={lane.goal[0]} cy={lane.goal[1]} r={END_RADIUS_CELLS} />
    </g>
  );
}

export function TowerMark({ tower }: { tower: Level["towers"][number] }): VNode {
  const [x, y] = toCellCentre(tower.cell);
  return (
    <g class="tower">
      {getTowerSpriteNames(tower).map((name) => (
        <CentredImage url={SPRITE_URLS[name]} centre={[x, y]} />
      ))}
    </g>
  );
}

export function RangeMark({ level, tower }: { level: Level; tower: Level["towers"][number] }): VNode {
  const [x, y] = toCellCentre(tower.cell);
  return <circle class="range" cx={x} cy={y} r={getTowerRange(level, tower)} />;
}

export function RouteMark({ route, cellsPerPx }: { route: DraftRoute; cellsPerPx: number }): VNode {
  const { type, lane, points } = route;
  const laneCreepTypes = CREEP_TYPES_BY_LANE_KIND[CREEPS[type].laneKind];
  const lateralOffset =
    (laneCreepTypes.indexOf(type) - (laneCreepTypes.length - 1) / 2) *
    Math.min(MAX_ROUTE_OFFSET_CELLS, ROUTE_OFFSET_PX * cellsPerPx);
  const offsetPoints = points.map(([x, y], index): Point => {
    const [from, to] = [points[index - 1] ?? points[index], points[index + 1] ?? points[index]];
    const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
    return [x - lateralOffset * Math.sin(heading), y + lateralOffset * Math.cos(heading)];
  });
  return (
    <path
      class="route"
      data-lane={lane}
      data-type={type}
      stroke={PALETTE[CREEP_ART[type].colour]}
      d={toSvgPath(offsetPoints)}
    />
  );
}

export function PartMark({
  level,
  part,
  variant,
}: {
  level: Level;
  part: Part;
  variant: "selected" | "aimed";
}): VNode {
  const points = getPartPoints(level, part);
  const radius = { waypoint: 0.3, line: 0.25, tower: 0.65, start: 0.85, goal: 0.85 }[part.kind];
  return (
    <g class={variant}>
      {part.kind === "tower" && <RangeMark level={level} tower={level.towers[part.index]} />}
      <path d={toSvgPath(points)} />
      {points.map(([x, y]) => (
        <circle cx={x} cy={y} r={radius} />
      ))}
    </g>
  );
}

/**
 * A numbered pin for each diagnostic that has a `position`. A pin near the top edge is flipped vertically, to stay
 * visible.
 */
export function DiagnosticPins(props: { diagnostics: readonly Diagnostic[]; cellsPerPx: number }): VNode {
  const { diagnostics, cellsPerPx } = props;
  return (
    <>
      {diagnostics.map(({ legs }) => legs && <path class="cut" d={legs.map(toSvgPath).join("")} />)}
      {diagnostics.slice(0, MAX_PINS).map(({ position, isError }, index) => {
        if (!position) return null;
        const sign = position[1] < 36 * cellsPerPx ? 1 : -1;
        return (
          <g
            class={isError ? "map-pin is-fault" : "map-pin is-advice"}
            transform={`translate(${position}) scale(${cellsPerPx})`}
          >
            <path d={`M0 0L-9 ${15 * sign}A11 11 0 1 ${Number(sign < 0)} 9 ${15 * sign}z`} />
            <text y={21 * sign + 5}>{index + 1}</text>
          </g>
        );
      })}
    </>
  );
}

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { PALETTE } from "../../render/art/palette.ts";
import type { Land } from "../../sim/world/level.ts";
import { DeadTree, Hive, Palm, Reeds, Windmill } from "./land-scenery.tsx";
import {
  LAND_OUTLINES,
  COAST_PATH,
  MAP_HEIGHT,
  MAP_WIDTH,
  type Region,
  ROADS,
  scatterPoints,
} from "./map-layout.ts";
import { Keep, Nest, Peak, Pine, Sprite, Watchtower } from "./scenery.tsx";

const { ink, sea, shoal, sand, leaf, pine, earth, acid, slate, gold, ice, white, steel, brass, plum, rose } =
  PALETTE;

const LAND_COLOURS: Readonly<Record<Land, string>> = {
  meadow: leaf,
  marsh: pine,
  coast: sand,
  blight: slate,
};
// prettier-ignore
const REGIONS = {
  pines: [[130, 385, 55, 35], [225, 200, 35, 30], [440, 400, 50, 45], [440, 175, 60, 22], [240, 440, 30, 15]],
  flowers: [[300, 300, 210, 130]],
  pools: [[300, 610, 220, 130]],
  reeds: [[300, 620, 220, 130], [490, 680, 35, 25]],
  peaks: [[690, 390, 60, 60], [790, 490, 45, 30], [590, 520, 25, 60], [560, 330, 20, 20]],
  palms: [[630, 690, 35, 50], [730, 770, 30, 15], [900, 530, 25, 25], [700, 640, 30, 25]],
  stains: [[850, 260, 280, 170]],
  deadTrees: [[720, 130, 150, 35], [930, 200, 50, 80], [770, 285, 50, 35], [990, 435, 100, 25]],
  waves: [[1080, 680, 100, 140], [60, 110, 40, 70], [560, 825, 60, 15], [1160, 130, 25, 40]],
} as const satisfies Record<string, readonly Region[]>;
const RIVER_PATH = "M650 330q-70 10-110 70t-30 110q20 60 15 110t15 110";

/** The island and its roads. A road is highlighted if its `from` level is in `wonLevelIds`. */
export function MapArt({ wonLevelIds }: { wonLevelIds: readonly string[] }): VNode {
  const joinRoadPaths = (roads: typeof ROADS): string => roads.map(({ path }) => path).join("");
  const mainRoads = ROADS.filter(({ isShortcut }) => !isShortcut);
  const highlightedPath = joinRoadPaths(mainRoads.filter(({ from }) => wonLevelIds.includes(from)));
  const shortcutPath = joinRoadPaths(
    ROADS.filter(({ isShortcut, from }) => isShortcut && wonLevelIds.includes(from)),
  );
  const ground = useMemo(renderGround, []);
  const scenery = useMemo(renderScenery, []);
  return (
    <svg
      viewBox={`0 0 ${MAP_WIDTH} ${MAP_HEIGHT}`}
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      {ground}
      <g fill="none">
        <path d={shortcutPath} stroke={gold} stroke-width="4" stroke-dasharray="0 10" />
        <path d={joinRoadPaths(mainRoads)} stroke={ink} stroke-width="17" opacity=".45" />
        <path d={joinRoadPaths(mainRoads)} stroke={earth} stroke-width="13" />
        <path d={joinRoadPaths(mainRoads)} stroke={sand} stroke-width="4" stroke-dasharray="0 12" />
        <path d={highlightedPath} stroke={sand} stroke-width="12" />
        <path d={highlightedPath} stroke={gold} stroke-width="4" stroke-dasharray="9 10" />
      </g>
      {scenery}
    </svg>
  );
}

function renderGround(): VNode {
  return (
    <g>
      <clipPath id="island">
        <path d={COAST_PATH} />
      </clipPath>
      <path d={COAST_PATH} fill="none" stroke={sea} stroke-width="96" />
      <path d={COAST_PATH} fill="none" stroke={shoal} stroke-width="50" />
      <path
        d={COAST_PATH}
        transform="translate(0 12)"
        fill={earth}
        stroke={ice}
        stroke-opacity=".35"
        stroke-width="14"
      />
      <path d={COAST_PATH} transform="translate(0 12)" fill={earth} stroke={ink} stroke-width="2" />
      <path d={COAST_PATH} fill={LAND_COLOURS.meadow} />
      <g clip-path="url(#island)">
        {LAND_OUTLINES.map(({ land, outline }) => (
          <path
            d={outline}
            fill={LAND_COLOURS[land]}
            stroke={LAND_COLOURS[land]}
            stroke-width="26"
            stroke-opacity=".45"
          />
        ))}
        <radialGradient id="hive-glow">
          <stop stop-color={plum} />
          <stop offset="1" stop-color={plum} stop-opacity="0" />
        </radialGradient>
        <ellipse cx="1010" cy="260" rx="400" ry="270" fill="url(#hive-glow)" opacity=".75" />
        {scatterPoints(REGIONS.stains, 58).map(([x, y]) => (
          <path
            d={`M${x - 22} ${y}l12-7 9 8 13-6 11 5m-24 1l-3 11`}
            fill="none"
            stroke={rose}
            stroke-width="2"
            opacity=".5"
          />
        ))}
        {scatterPoints(REGIONS.pools, 40).map(([x, y]) => (
          <g transform={`translate(${x} ${y - 12})`}>
            <path
              d={`M-20 0a14 8 0 0 1 16-9 ${12 + (x % 9)} 9 0 1 1 6 17 16 7 0 0 1-22-8z`}
              fill={shoal}
              stroke={leaf}
              stroke-width="2.5"
            />
            <ellipse cx={(y % 13) - 4} rx="4" ry="2.2" fill={acid} opacity=".7" />
          </g>
        ))}
        {scatterPoints(REGIONS.flowers, 19).map(([x, y]) => (
          <circle cx={x} cy={y} r="1.8" fill={x % 3 ? gold : white} opacity=".8" />
        ))}
        {scatterPoints([[600, 430, 560, 380]], 34).map(([x, y]) => (
          <path d={`M${x} ${y}l-3-5m6 5v-7m3 7l3-5`} stroke={ink} stroke-width="1.5" opacity=".2" />
        ))}
        <path d={COAST_PATH} fill="none" stroke={sand} stroke-width="16" opacity=".7" />
        <path d={RIVER_PATH} fill="none" stroke={sand} stroke-width="17" opacity=".6" />
        <path d={RIVER_PATH} fill="none" stroke={shoal} stroke-width="11" />
      </g>
      <path d={COAST_PATH} fill="none" stroke={ink} stroke-width="2" />
      {scatterPoints(REGIONS.waves, 52).map(([x, y]) => (
        <path d={`M${x} ${y}q7 6 14 0 7 6 14 0`} fill="none" stroke={ice} stroke-width="2" opacity=".3" />
      ))}
      <path
        d="M1130 560Q1050 700 900 700T800 670"
        fill="none"
        stroke={acid}
        stroke-width="2.5"
        stroke-dasharray="6 9"
        opacity=".6"
      />
      <Sprite name="skiff" x={905} y={700} size={1.4} rotationDegrees={180} />
      <Sprite name="ironclad" x={1030} y={668} size={1.8} rotationDegrees={148} />
      <Sprite name="skiff" x={1106} y={596} size={1.4} rotationDegrees={122} />
      <g transform="translate(1115 775)" stroke={ink}>
        <circle r="34" fill="none" stroke={brass} stroke-width="2" />
        <path d="M0-50L9-9 50 0 9 9 0 50-9 9-50 0-9-9z" fill={steel} />
        <path d="M0-50L9-9 0 0zM50 0L9 9 0 0zM0 50L-9 9 0 0zM-50 0L-9-9 0 0z" fill={brass} />
        <circle r="4" fill={white} />
      </g>
    </g>
  );
}

/** Sorted by `y`, so that nearer scenery occludes more distant scenery. */
function renderScenery(): VNode {
  const elements = [
    ...scatterPoints(REGIONS.pines, 16).map(([x, y]) => <Pine x={x} y={y} size={0.85 + (y % 4) / 10} />),
    ...scatterPoints(REGIONS.reeds, 33).map(([x, y]) => <Reeds x={x} y={y} size={0.8 + (y % 4) / 10} />),
    ...scatterPoints(REGIONS.peaks, 42).map(([x, y]) => <Peak x={x} y={y} size={0.85 + (x % 5) / 10} />),
    ...scatterPoints(REGIONS.palms, 24).map(([x, y]) => <Palm x={x} y={y} size={0.9 + (x % 4) / 10} />),
    ...scatterPoints(REGIONS.deadTrees, 31).map(([x, y]) => (
      <DeadTree x={x} y={y} size={0.85 + (x % 5) / 10} />
    )),
    <Keep x={165} y={232} size={0.62} />,
    <Windmill x={245} y={335} />,
    <Watchtower x={262} y={585} light={acid} />,
    <Watchtower x={742} y={715} light={ice} />,
    <Watchtower x={915} y={615} />,
    <Nest x={715} y={258} size={0.6} />,
    <Nest x={895} y={140} size={0.7} />,
    <Hive x={1040} y={292} size={1.15} />,
  ];
  return <g>{elements.sort((a, b) => a.props.y - b.props.y)}</g>;
}

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Random } from "../../planners/core/random.ts";
import { CREEP_ART } from "../../render/art/creep-art.ts";
import { PALETTE } from "../../render/art/palette.ts";
import type { CreepType } from "../../sim/content/creeps.ts";
import { Keep, Nest, Peak, Pine, Sprite, Watchtower } from "./scenery.tsx";

const { ink, slate, violet, plum, coral, gold, ice, white, pine, fir, grass, deep, shoal } = PALETTE;

/** Three routes from `Nest` to `Keep`, each curving around the ranges of `TOWERS`. */
const ROUTES: readonly (readonly [CreepType, string])[] = [
  ["grunt", "M690 800C800 790 790 690 880 650S1130 640 1200 560"],
  ["runner", "M690 800C830 830 900 810 1000 790S1130 690 1180 660 1200 600 1200 560"],
  ["shielded", "M690 800C860 900 1180 890 1350 810S1400 660 1290 630 1200 590 1200 560"],
];
const TOWERS = [
  [965, 725, gold],
  [1255, 755, ice],
] as const;
const CREEPS_PER_ROUTE = 5;

/** The title screen's background. It is cropped from the left, where the menu is. */
export function TitleArt(): VNode {
  return useMemo(renderTitleArt, []);
}

function renderTitleArt(): VNode {
  const random = new Random("title");
  const sampleInteger = (min: number, max: number): number =>
    Math.round(min + random.nextFloat() * (max - min));
  const renderPines = (
    count: number,
    [left, right]: number[],
    [top, bottom]: number[],
    size: number,
  ): VNode[] =>
    Array.from({ length: count }, (_, index) => (
      <Pine
        x={sampleInteger(left, right)}
        y={top + ((bottom - top) * index) / count}
        size={size * (0.8 + 0.4 * random.nextFloat())}
      />
    ));
  return (
    <svg class="title-art" viewBox="0 0 1600 900" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
      <linearGradient id="dusk" x2="0" y2="1">
        <stop stop-color={ink} />
        <stop offset=".42" stop-color={slate} />
        <stop offset=".68" stop-color={violet} />
        <stop offset=".85" stop-color={plum} />
        <stop offset="1" stop-color={coral} />
      </linearGradient>
      <radialGradient id="halo">
        <stop stop-color={gold} stop-opacity=".55" />
        <stop offset="1" stop-color={gold} stop-opacity="0" />
      </radialGradient>
      <linearGradient id="turf" x2="0" y2="1">
        <stop stop-color={grass} />
        <stop offset="1" stop-color={pine} />
      </linearGradient>
      <rect width="1600" height="580" fill="url(#dusk)" />
      {Array.from({ length: 110 }, () => (
        <circle
          cx={sampleInteger(0, 1600)}
          cy={sampleInteger(0, 360)}
          r={sampleInteger(6, 18) / 10}
          fill={white}
          opacity={random.nextFloat()}
        />
      ))}
      <circle cx="1200" cy="330" r="360" fill="url(#halo)" />
      <circle cx="1200" cy="330" r="175" fill={gold} opacity=".9" />
      <path
        d="M860 330q30-26 70-16 30-34 80-14 40-6 60 16 50 0 80 14zM1280 250q30-22 64-14 34-32 80-10 44-8 66 12 40 0 70 12z"
        fill={plum}
        opacity=".85"
      />
      <path
        d="M0 470l130-80 90 50 150-110 160 130 110-60 140 90 130-70 200 90 260-40 120-70 110 60v140H0z"
        fill={slate}
      />
      <rect y="560" width="1600" height="120" fill={deep} />
      <path d="M380 578h160M600 590h120M470 604h90" stroke={shoal} stroke-width="4" stroke-linecap="round" />
      {[60, 250, 830, 1560, 1440, 950].map((x, index) => (
        <Peak x={x} y={590} size={[3.4, 2.6, 2.3, 3.2, 2.2, 1.7][index]} />
      ))}
      <path
        d="M0 590q200-30 380 40t400-30q200-30 300-50t240 0 280 40v310H0z"
        fill={fir}
        stroke={ink}
        stroke-width="3"
      />
      <path d="M0 690q300-70 600-20t480-70q120-30 250 0t270 50v250H0z" fill="url(#turf)" />
      {renderPines(26, [800, 1010], [585, 612], 1.3)}
      {renderPines(30, [1400, 1600], [580, 690], 1.7)}
      {renderPines(50, [0, 640], [650, 760], 1.8)}
      <Keep x={1200} y={565} size={3.1} />
      {TOWERS.map(([x, y, light]) => (
        <ellipse
          cx={x}
          cy={y}
          rx="112"
          ry="46"
          fill={light}
          fill-opacity=".13"
          stroke={light}
          stroke-opacity=".6"
          stroke-width="2"
        />
      ))}
      {ROUTES.map(([type, path]) => (
        <g fill="none" stroke={PALETTE[CREEP_ART[type].colour]} stroke-linecap="round">
          <path d={path} stroke-width="16" opacity=".13" />
          <path d={path} stroke-width="4" stroke-dasharray="12 14" />
        </g>
      ))}
      {ROUTES.flatMap(([type, path], routeIndex) =>
        Array.from({ length: CREEPS_PER_ROUTE }, (_, index) => (
          <g
            class="title-creep"
            style={{
              offsetPath: `path("${path}")`,
              "--along": (index + 0.4 + routeIndex / 5) / (CREEPS_PER_ROUTE + 1),
            }}
          >
            <Sprite name={CREEP_ART[type].sprite} x={0} y={0} size={1.3} />
          </g>
        )),
      )}
      {TOWERS.map(([x, y, light]) => (
        <Watchtower x={x} y={y} size={2.3} light={light} />
      ))}
      <Nest x={680} y={815} size={2.4} />
      {renderPines(9, [1470, 1620], [830, 940], 4.2)}
      {renderPines(16, [0, 520], [860, 950], 4)}
    </svg>
  );
}

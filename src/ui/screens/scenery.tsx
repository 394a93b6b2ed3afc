// SVG scenery shared by the title screen and the campaign map. Each component is a side view, with its base at the
// origin.
import type { VNode } from "preact";
import { PALETTE } from "../../render/art/palette.ts";
import { SPRITE_URLS, type SpriteName } from "../../render/art/sprites.ts";

const { ink, slate, iron, stone, steel, white, pine, fir, leaf, gold, sky, plum, rose, rust } = PALETTE;

export interface SceneryPlacement {
  x: number;
  y: number;
  size?: number;
}

export const toSvgTransform = ({ x, y, size = 1 }: SceneryPlacement): string =>
  `translate(${x} ${y}) scale(${size})`;
export const OUTLINE = { stroke: ink, "stroke-width": 1.5, "stroke-linejoin": "round" } as const;

export function Pine(placement: SceneryPlacement): VNode {
  return (
    <g transform={toSvgTransform(placement)}>
      <ellipse cx="3" rx="12" ry="3.5" fill={ink} opacity=".3" />
      <path
        d="M0-34l7 13H4l7 10H7l6 9H2v3h-4v-3h-11l6-9h-4l7-10h-3z"
        fill={pine}
        {...OUTLINE}
        stroke-width="1"
      />
      <path d="M0-32l-5.5 10h3.5l-6 10h4l-6 9H0z" fill={placement.x % 3 < 1 ? leaf : fir} />
    </g>
  );
}

export function Peak(placement: SceneryPlacement): VNode {
  return (
    <g transform={toSvgTransform(placement)}>
      <path d="M-44 0l20-34 7 3L0-62l14 25 7 3L46 0Q0 9-44 0z" fill={stone} />
      <path d="M0-62l14 25 7 3L46 0Q25 4 6 4L-3-14l9-14-8-12z" fill={iron} />
      <path d="M0-62l14 25-7-4-4 7-6-8-10 4z" fill={white} />
      <path d="M0-62l14 25-7-4-4 7-5-8z" fill={steel} />
      <path d="M-44 0l20-34 7 3L0-62l14 25 7 3L46 0" fill="none" {...OUTLINE} />
    </g>
  );
}

function Turret({ x, height }: { x: number; height: number }): VNode {
  return (
    <g transform={`translate(${x} ${-height})`} {...OUTLINE} stroke-width="1">
      <path d={`M-9 0h18l1 ${height}h-20z`} fill={steel} />
      <path d={`M3 0h6l1 ${height}H3z`} fill={stone} stroke="none" />
      <path d="M-12-3h24v6h-24z" fill={steel} />
      <path d="M-13-3L0-26 13-3z" fill={sky} />
      <path d="M0-26L13-3H4z" fill={ink} opacity=".25" stroke="none" />
      <path d="M0-26v-12l12 3.5L0-31" fill={rust} />
      <path d="M-2.5 18v-6a2.5 2.5 0 0 1 5 0v6z" fill={gold} />
    </g>
  );
}

export function Keep(placement: SceneryPlacement): VNode {
  return (
    <g transform={toSvgTransform(placement)}>
      <ellipse cx="4" rx="62" ry="8" fill={ink} opacity=".35" />
      <Turret x={-19} height={58} />
      <Turret x={19} height={64} />
      <Turret x={0} height={82} />
      <g {...OUTLINE} stroke-width="1">
        <path d="M-38 0v-34h8v4h6v-4h8v4h6v-4h7v4h6v-4h7v4h6v-4h8v4h6v-4h8V0z" fill={steel} />
        <path d="M-38-23h76M-26-15h9M16-9h9M19-17h7M-23-7h7" stroke={stone} />
        <path d="M-9 0v-11a9 9 0 0 1 18 0V0z" fill={gold} />
        <path d="M-4.5 0v-18M0 0v-20M4.5 0v-18M-9-6H9M-9-12H9" stroke={slate} />
      </g>
      <Turret x={-43} height={42} />
      <Turret x={43} height={42} />
    </g>
  );
}

export function Watchtower({ light = gold, ...placement }: SceneryPlacement & { light?: string }): VNode {
  return (
    <g transform={toSvgTransform(placement)} {...OUTLINE} stroke-width="1">
      <ellipse cx="3" rx="19" ry="5" fill={ink} opacity=".35" stroke="none" />
      <path d="M-12 0l3-26H9l3 26Q0 4-12 0z" fill={stone} />
      <path d="M4-26h5l3 26-7 1.5z" fill={iron} stroke="none" />
      <path d="M-4-41l-16 3 1 4 16-2z" fill={white} />
      <circle cy="-37" r="8" fill={light} />
      <path d="M-13-25v-10h5v3h5v-3h6v3h5v-3h5v10z" fill={steel} />
      <path d="M-3 1v-7a3 3 0 0 1 6 0v7z" fill={ink} />
    </g>
  );
}

export function Nest(placement: SceneryPlacement): VNode {
  return (
    <g transform={toSvgTransform(placement)} {...OUTLINE}>
      <ellipse rx="40" ry="10" fill={plum} opacity=".4" stroke="none" />
      <path d="M-28 0l-6-22 12 7-1-22 12 12L-2-48l9 22 15-13-1 23 13-5-6 21Q0 7-28 0z" fill={plum} />
      <path d="M-15 2q0-24 15-24T15 2z" fill={ink} stroke={rose} stroke-width="2.5" />
      <path d="M-8-11l5 3M8-11l-5 3" stroke={gold} stroke-width="2.5" stroke-linecap="round" />
    </g>
  );
}

/** A game sprite, centred on `placement`. */
export function Sprite({
  name,
  rotationDegrees = 0,
  ...placement
}: SceneryPlacement & { name: SpriteName; rotationDegrees?: number }): VNode {
  return (
    <image
      href={SPRITE_URLS[name]}
      x="-16"
      y="-16"
      width="32"
      height="32"
      transform={`${toSvgTransform(placement)} rotate(${rotationDegrees})`}
    />
  );
}

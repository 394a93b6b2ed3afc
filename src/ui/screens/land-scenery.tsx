// SVG scenery for each chapter's land on the campaign map. Each component is a side view, with its base at the origin.
import type { VNode } from "preact";
import { PALETTE } from "../../render/art/palette.ts";
import { OUTLINE, type SceneryPlacement, toSvgTransform } from "./scenery.tsx";

const { ink, earth, leaf, fir, acid, brass, rust, steel, stone, white, plum, rose, violet, gold } = PALETTE;

export function Windmill(placement: SceneryPlacement): VNode {
  return (
    <g transform={toSvgTransform(placement)} {...OUTLINE} stroke-width="1">
      <ellipse cx="3" rx="17" ry="4" fill={ink} opacity=".3" stroke="none" />
      <path d="M-12 0l5-30H7l5 30Q0 3-12 0z" fill={steel} />
      <path d="M-9-29L0-41 9-29z" fill={rust} />
      <path d="M-3 1v-7a3 3 0 0 1 6 0v7z" fill={ink} />
      {[25, 115, 205, 295].map((degrees) => (
        <path d="M0 0v-25h7v18H0" fill={white} transform={`translate(0 -31) rotate(${degrees})`} />
      ))}
    </g>
  );
}

export function Reeds(placement: SceneryPlacement): VNode {
  return (
    <g transform={toSvgTransform(placement)} fill="none">
      <path d="M-4 0q-1-9-7-14M-2 0l-2-20M1 0l2-24M4 0q2-10 8-13" stroke={leaf} stroke-width="2" />
      <path d="M-4-19l-.5-5M3-23l.5-6" stroke={brass} stroke-width="3.5" />
    </g>
  );
}

export function Palm(placement: SceneryPlacement): VNode {
  return (
    <g transform={`${toSvgTransform(placement)} scale(${placement.x % 2 ? 1 : -1} 1)`}>
      <ellipse cx="3" rx="10" ry="3" fill={ink} opacity=".25" />
      <path d="M0 0q-2-13 4-24" fill="none" stroke={earth} stroke-width="3.5" />
      <path
        d="M4-24q-12-4-17 7 0-15 14-11-4-7-11-7 12-4 15 5 5-9 15-4-7 1-10 6 13-1 12 12-6-10-18-8z"
        fill={placement.y % 2 ? leaf : fir}
        {...OUTLINE}
        stroke-width="1"
      />
    </g>
  );
}

export function DeadTree(placement: SceneryPlacement): VNode {
  const branchPath = "M0 0l1-14-2-8 3-10M1-12l9-7 1-7M0-17l-9-5-1-6M10-19l5-1";
  return (
    <g transform={`${toSvgTransform(placement)} scale(${placement.x % 2 ? 1 : -1} 1)`} fill="none">
      <ellipse rx="9" ry="3" fill={ink} opacity=".4" />
      <path d={branchPath} stroke={ink} stroke-width="5" />
      <path d={branchPath} stroke={stone} stroke-width="2" />
    </g>
  );
}

/** The finale's citadel. */
export function Hive(placement: SceneryPlacement): VNode {
  return (
    <g transform={toSvgTransform(placement)} {...OUTLINE} stroke-width="2">
      <ellipse rx="84" ry="15" fill={ink} opacity=".5" stroke="none" />
      {[1, -1].map((side) => (
        <g transform={`scale(${side} 1)`}>
          <path d="M44 0q34-14 30-66 18 40-2 67z" fill={violet} />
          <path d="M24 0q-2-50 16-78l12-30q2 30 6 50t6 60z" fill={plum} />
          <path d="M42-44q5-14 10 0-5 7-10 0zM44-20q5-14 10 0-5 7-10 0z" fill={acid} stroke-width="1" />
        </g>
      ))}
      <path d="M-42 2q-4-60 22-104l-8-32 16 16L0-152l12 34 16-16-8 32Q46-58 42 2 0 10-42 2z" fill={plum} />
      <path d="M0-152l12 34 16-16-8 32Q46-58 42 2L20 5Q26-70 0-152z" fill={ink} opacity=".28" stroke="none" />
      <path d="M-22-98Q0-88 22-98M-38-54Q0-40 38-54" fill="none" stroke={rose} />
      <path d="M-16-72Q0-88 16-72 0-58-16-72z" fill={gold} />
      <path d="M0-79v13" stroke-width="4" />
      <path d="M-20 5q0-38 20-38T20 5z" fill={ink} stroke={rose} stroke-width="3" />
    </g>
  );
}

import { CHART_FRAME_COUNT, CHART_HEIGHT_PX } from "./chart.ts";

/**
 * The shadow root isolates these rules from the page's. Page rules can match only the host element, where an
 * `!important` rule from inside overrides even the page's `!important`. Sizes are in px, since `rem` depends on the
 * page.
 */
export const PROFILER_STYLES = `
:host { all: initial !important; display: contents !important; direction: ltr !important; }
:host::before, :host::after { display: none !important; }
* { box-sizing: border-box; margin: 0; }

section {
  position: fixed; z-index: 2147483647; width: ${CHART_FRAME_COUNT + 22}px; margin: 8px; padding: 6px 10px;
  border: 1px solid #ffffff24; border-radius: 8px; background: #11151ce8; color: #eef2f7;
  font: 11px/16px system-ui, sans-serif; font-variant-numeric: tabular-nums; white-space: nowrap;
  pointer-events: none; -webkit-user-select: none; user-select: none;
}
section.in-parent { position: absolute; }
section.top { top: 0; }
section.bottom { bottom: 0; }
section.left { left: 0; }
section.right { right: 0; }

header { display: flex; align-items: center; gap: 4px; margin-right: -4px; }
.title { overflow: hidden; text-overflow: ellipsis; font-size: 12px; font-weight: 600; }
.headline { flex: 1; padding-left: 2px; color: #8fd3ff; }
button {
  flex: none; min-width: 24px; height: 24px; padding: 0 6px; border: 0; border-radius: 5px;
  background: #ffffff1a; color: inherit; font: inherit; cursor: pointer; pointer-events: auto;
}
button:hover { background: #ffffff38; }
button:focus-visible { outline: 2px solid #8fd3ff; }

.chart { position: relative; margin: 6px 0 4px; }
canvas { display: block; width: ${CHART_FRAME_COUNT}px; height: ${CHART_HEIGHT_PX}px; background: #ffffff0d; }
.scale, .budget { position: absolute; left: 0; padding: 0 3px; background: #11151cb0; font-size: 10px; line-height: 13px; }
.scale { top: 0; }
.budget { bottom: 50%; }

.legend { display: grid; grid-template-columns: 1fr 1fr; gap: 0 8px; }
.legend i { display: inline-block; width: 7px; height: 7px; margin-right: 4px; border-radius: 2px; }
dl { display: grid; grid-template-columns: 98px 67px 67px; gap: 4px; margin: 6px 0 2px; padding-top: 6px; border-top: 1px solid #ffffff1a; }
dd { font-size: 13px; font-weight: 600; }
dt, .legend, .scale, .budget { color: #aeb9c8; }
`;

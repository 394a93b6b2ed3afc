import type { PlayerSession } from "../../../match/session/player-session.ts";
import type { TowerType } from "../../../sim/content/towers.ts";

/** The hotkeys of the build bar, from the left. The letters lie under the digits, and need no Shift on any layout. */
export const TOOL_KEYS = [..."1234567890QWER"];

export function getToolKey({ tools }: PlayerSession, type: TowerType): string | undefined {
  return TOOL_KEYS[tools.indexOf(type)];
}

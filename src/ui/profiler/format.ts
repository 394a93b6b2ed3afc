import { pluralize } from "../../formats/plural.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";

export const formatInteger = (value: number): string => Math.round(value).toLocaleString("en");

/** Such as "1 tick" and "1,200 rollouts". */
export const formatCount = (count: number, noun: string): string =>
  `${formatInteger(count)} ${pluralize(count, noun)}`;

/** Such as "1:05". */
export function formatClock(tick: number): string {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

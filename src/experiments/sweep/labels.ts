// The labels and the caption of a sweep's plot.
import { extent, sum } from "d3-array";
import { formatCount } from "../../formats/plural.ts";
import { PINNED_BUDGET_MS, PINNED_QUOTA } from "../../sim/world/time.ts";
import type { VariantSummary } from "./summary.ts";
import type { SettingValue, Sweep, VariedSetting } from "./sweep.ts";

const UNITS: Readonly<Record<string, string>> = {
  quota: `planning work a tick; ${PINNED_QUOTA.toLocaleString("en")} is about ${PINNED_BUDGET_MS} ms`,
  ticks: "at most",
};

const elideMiddle = (text: string): string => text.replace(/^(.{18}).{2,}(.{18})$/su, "$1…$2");

/** Numbers get separators. Paths lose their directories, unless two file names would collide. */
export function createValueFormatter(values: readonly SettingValue[]): (value: SettingValue) => string {
  const getFileName = (value: SettingValue): string => String(value).replace(/^.*[/\\]/s, "");
  const areDistinct = new Set(values.map(getFileName)).size === values.length;
  return (value) =>
    typeof value === "number" ? value.toLocaleString("en") : areDistinct ? getFileName(value) : String(value);
}

export function formatAxisLabel({ name }: VariedSetting, isLog: boolean): string {
  const notes = [UNITS[name], isLog && "log scale"].filter(Boolean);
  return notes.length > 0 ? `${name} (${notes.join("; ")})` : name;
}

/** What a reader needs to trust the figure without the command that made it. */
export function formatCaption(
  { levels, varied, seeds, fixed }: Sweep,
  summaries: readonly VariantSummary[],
  hasDots: boolean,
): string {
  const [minGameCount = 0, maxGameCount = 0] = extent(summaries, ({ results }) => results.length);
  const results = summaries.flatMap((summary) => summary.results);
  const plannedCount = varied.reduce(
    (count, { values }) => count * values.length,
    levels.length * seeds.length,
  );
  const isConsecutive = seeds.length > 2 && seeds.every((seed, index) => seed === seeds[0] + index);
  const settings = [
    ...fixed.map(
      ([name, value]) => `${name}\u00a0=\u00a0${elideMiddle(createValueFormatter([value])(value))}`,
    ),
    isConsecutive
      ? `seeds ${seeds[0]} to ${seeds.at(-1)}`
      : `${seeds.length > 1 ? "seeds" : "seed"} ${seeds.join(", ")}`,
  ];
  return [
    maxGameCount === 1
      ? "Each mark is one game, so there are no intervals."
      : `Each mark is the mean of ${minGameCount < maxGameCount ? `${minGameCount} to ` : ""}${maxGameCount} games, with its 95% interval if they support one.`,
    maxGameCount > 1 && hasDots && "Faint dots are single games.",
    `Played with ${settings.join("; ")}.`,
    ...formatUnfinishedNote(summaries),
    results.length < plannedCount && `Incomplete: ${results.length} of ${plannedCount} games were played.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A game that was cut short counts as not won, and keeps lives that it might have lost. */
export function formatUnfinishedNote(summaries: readonly VariantSummary[]): string[] {
  const results = summaries.flatMap((summary) => summary.results);
  const unfinished = sum(results, ({ outcome }) => Number(outcome === "unfinished"));
  return unfinished > 0
    ? [`${formatCount(unfinished, "game")} of ${results.length} reached the limit of ticks.`]
    : [];
}

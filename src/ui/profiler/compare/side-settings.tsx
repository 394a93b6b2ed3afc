import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Replay } from "../../../formats/saves/replay-file.ts";
import type { RerunSettings } from "../../../analysis/compare/rerun.ts";
import { getSeaPlannerName, isTuningValidFor, type Tuning } from "../../../sim/world/tuning.ts";
import { isSandbox, WAVE_PLANNER_CHOICES } from "../../../sim/world/level.ts";
import { getWavePlannerName } from "../../../sim/waves/assault.ts";
import { MAX_BUDGET_MS, MIN_BUDGET_MS, PINNED_BUDGET_MS, PINNED_QUOTA } from "../../../sim/world/time.ts";
import { Choice } from "../../lab/settings.tsx";
import { WAVE_PLANNER_NAMES } from "../../wave-planner-names.ts";
import { getPlannerChoices } from "../planner-choices.ts";
import type { Side } from "./sides.ts";

const BUDGETS_MS = [0.01, 0.03, MIN_BUDGET_MS, 0.5, 1, PINNED_BUDGET_MS, MAX_BUDGET_MS];

/** Converts `budgetMs` to its nominal quota, so that a comparison gives the same result on any machine. */
export const budgetToQuota = (budgetMs: number): number =>
  Math.round((budgetMs * PINNED_QUOTA) / PINNED_BUDGET_MS);

interface SideSettingsProps {
  side: Side;
  replay: Replay;
  settings: RerunSettings;
  onChange(settings: RerunSettings): void;
}

export function SideSettings({ side, replay, settings, onChange }: SideSettingsProps): VNode {
  const { level } = replay;
  const recordedSettings = useMemo(() => describeRecordedSettings(replay), [replay]);
  const renderMenu = (
    label: string,
    field: keyof RerunSettings,
    options: [string | number, string][],
  ): VNode => (
    <Choice
      label={label}
      value={settings[field]}
      options={[[undefined, `${recordedSettings[field]} (as played)`], ...options]}
      onChange={(value) => onChange({ ...settings, [field]: value })}
    />
  );
  return (
    <div class="side-settings" role="group" aria-label={`Side ${side.name}`}>
      <b class="side-name">{side.name}</b>
      {renderMenu(
        "Budget",
        "quota",
        BUDGETS_MS.map((ms) => [budgetToQuota(ms), `${ms} ms`]),
      )}
      {!isSandbox(level) &&
        renderMenu(
          "Wave planner",
          "waves",
          WAVE_PLANNER_CHOICES.map((name) => [name, WAVE_PLANNER_NAMES[name]]),
        )}
      {getPlannerChoices(level).map(({ label, field, names }) =>
        renderMenu(
          label,
          field,
          names.filter((name) => isTuningValidFor({ [field]: name }, level)).map((name) => [name, name]),
        ),
      )}
    </div>
  );
}

/** Each setting's value in the recorded game, or "several" if it changed during the game. */
function describeRecordedSettings({ level, commands }: Replay): Partial<Record<keyof RerunSettings, string>> {
  const describeSetting = <Value,>(
    changes: [tick: number, value: Value][],
    defaultValue: Value,
    formatValue: (value: Value) => string,
  ): string => {
    const initialValue = changes.findLast(([tick]) => tick === 0)?.[1] ?? defaultValue;
    return changes.every(([tick, value]) => tick === 0 || formatValue(value) === formatValue(initialValue))
      ? formatValue(initialValue)
      : "several";
  };
  const budgets = commands
    .filter((command) => command.type === "setQuota")
    .map(({ tick, quota, budgetMs }): [number, number] => [tick, budgetMs ?? quota / budgetToQuota(1)]);
  const tunings = commands
    .filter((command) => command.type === "setTuning")
    .map(({ tick, tuning }): [number, Tuning] => [tick, tuning]);
  const planners = getPlannerChoices(level).map(({ field, names }) => [
    field,
    describeSetting(tunings, {}, (tuning) =>
      field === "sea" ? getSeaPlannerName(level, tuning) : (tuning[field] ?? names[0]),
    ),
  ]);
  return {
    quota: describeSetting(budgets, PINNED_BUDGET_MS, (ms) => `${Number(ms.toPrecision(2))} ms`),
    waves: describeSetting(
      tunings,
      {},
      (tuning) => WAVE_PLANNER_NAMES[getWavePlannerName(level, { tuning }) ?? "off"],
    ),
    ...Object.fromEntries(planners),
  };
}

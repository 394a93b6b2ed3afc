// A sweep plays one game for each level, seed and combination of the varied settings.
import { cross } from "d3-array";
import type { Outcome } from "../../sim/world/world.ts";

export type SettingValue = string | number | boolean;

/** What `simulate --json` prints. */
export interface GameResult {
  readonly outcome: Outcome;
  readonly ticks: number;
  readonly lives: number;
  readonly gold: number;
  readonly hash: string;
  readonly rollouts: number;
}

export const RESULT_COLUMNS = [
  "outcome",
  "ticks",
  "lives",
  "gold",
  "hash",
  "rollouts",
] as const satisfies (keyof GameResult)[];

export interface VariedSetting {
  /** Its flag, without the dashes. */
  readonly name: string;
  readonly values: readonly SettingValue[];
}

export interface Sweep {
  readonly levels: readonly string[];
  readonly varied: readonly VariedSetting[];
  readonly seeds: readonly number[];
  /** The settings that were given one value for every game. */
  readonly fixed: readonly (readonly [name: string, value: SettingValue])[];
}

/** A level and one value of each varied setting, in the sweep's order. It is played once for each seed. */
export interface Variant {
  readonly level: string;
  readonly values: readonly SettingValue[];
}

export interface SweepGame {
  readonly variant: Variant;
  readonly seed: number;
  /** Absent until it has been played. */
  result?: GameResult;
  /** Why it could not be played to its end. */
  error?: string;
}

/** In the order of the rows: by level, then by each setting in turn, then by seed. */
export function listSweepGames({ levels, varied, seeds }: Sweep): SweepGame[] {
  const combinations = varied.reduce<SettingValue[][]>(
    (prefixes, { values }) => cross(prefixes, values, (prefix, value) => [...prefix, value]),
    [[]],
  );
  const variants = cross(levels, combinations, (level, values): Variant => ({ level, values }));
  return cross(variants, seeds, (variant, seed) => ({ variant, seed }));
}

/** A setting's column has its name, unless a result has that already: `--ticks` is a limit, and `ticks` what was played. */
function getColumnName({ name }: VariedSetting): string {
  return RESULT_COLUMNS.some((column) => column === name) ? `${name}-setting` : name;
}

export function buildSettingColumns({ varied }: Sweep, { values }: Variant): Record<string, SettingValue> {
  return Object.fromEntries(varied.map((setting, index) => [getColumnName(setting), values[index]]));
}

export function buildSweepRow(
  sweep: Sweep,
  { variant, seed, result }: SweepGame,
): Record<string, SettingValue> {
  return { level: variant.level, seed, ...buildSettingColumns(sweep, variant), ...result };
}

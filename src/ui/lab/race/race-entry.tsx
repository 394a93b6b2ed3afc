import type { VNode } from "preact";
import { HEIGHT_PLANNERS, LANE_PLANNERS, SEA_PLANNERS } from "../../../planners/core/planner-names.ts";
import type { Tuning } from "../../../sim/world/tuning.ts";
import { Choice } from "../settings.tsx";

/** The kinds of race, keyed by the `Tuning` field that names the planner. Each list of planners starts with our default and the paper's. */
export const TRACKS = {
  lanes: { name: "Lanes", level: "sandbox", planners: LANE_PLANNERS },
  sea: { name: "Sea", level: "headlands", planners: SEA_PLANNERS },
  heights: { name: "Heights", level: "high-passes", planners: HEIGHT_PLANNERS },
} as const;
export type Track = keyof typeof TRACKS;

export function createDefaultEntries(track: Track): Tuning[] {
  return TRACKS[track].planners.slice(0, 2).map((planner) => ({ [track]: planner }));
}

/** Formats the planner's name and any rate that `tuning` overrides. */
export function describeEntry(track: Track, tuning: Tuning): string {
  const rates = Object.entries({ crossover: tuning.crossoverRate, mutation: tuning.mutationRate }).flatMap(
    ([name, rate]) => (rate === undefined ? [] : [`${name} ${Math.round(100 * rate)}%`]),
  );
  return [tuning[track], ...rates].join(", ");
}

function createRateOptions(percents: number[]): [number | undefined, string][] {
  return [
    [undefined, "usual"],
    ...percents.map((percent): [number, string] => [percent / 100, `${percent}%`]),
  ];
}

interface RaceEntryProps {
  side: string;
  track: Track;
  tuning: Tuning;
  onChange(tuning: Tuning): void;
}

/** One side's planner and, if it is a lane GA, its rates. */
export function RaceEntry({ side, track, tuning, onChange }: RaceEntryProps): VNode {
  const planners = TRACKS[track].planners.map((name): [string, string] => [name, name]);
  return (
    <div class="tools">
      <Choice
        label={`Planner ${side}`}
        value={tuning[track]}
        options={planners}
        onChange={(name) => onChange({ [track]: name })}
      />
      {(tuning.lanes === "viral" || tuning.lanes === "paper") && (
        <>
          <Choice
            label="Crossover"
            value={tuning.crossoverRate}
            options={createRateOptions([0, 60, 80, 100])}
            onChange={(crossoverRate) => onChange({ ...tuning, crossoverRate })}
          />
          <Choice
            label="Mutation"
            value={tuning.mutationRate}
            options={createRateOptions([0, 5, 15, 40])}
            onChange={(mutationRate) => onChange({ ...tuning, mutationRate })}
          />
        </>
      )}
    </div>
  );
}

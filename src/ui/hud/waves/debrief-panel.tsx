import type { VNode } from "preact";
import { formatCount } from "../../../formats/plural.ts";
import type { WaveReport } from "../../../analysis/summaries/debrief.ts";
import { formatTraitName } from "../../../analysis/summaries/trait-text.ts";
import { CREEPS } from "../../../sim/content/creeps.ts";
import type { Level } from "../../../sim/world/level.ts";

export function formatWaveRange({ firstWave, lastWave }: WaveReport): string {
  return firstWave === lastWave ? `Wave ${lastWave}` : `Waves ${firstWave}–${lastWave}`;
}

export function formatLivesTaken({ livesTaken }: Pick<WaveReport, "livesTaken">): string {
  return formatCount(livesTaken, "life", "lives");
}

/** Who got through and why. The list's numbers match the numbers on the tracks drawn on the field. */
export function DebriefPanel({ report, level }: { report: WaveReport; level: Level }): VNode {
  return (
    <section class="debrief" data-testid="debrief">
      <h2>
        {formatWaveRange(report)}: leaks <small>cost {formatLivesTaken(report)}</small>
      </h2>
      <ol>
        {report.leaks.map(({ type, trait, lane, cause, tracks, explanation }) => (
          <li>
            <strong>
              {tracks.length} × {CREEPS[type].name}
            </strong>{" "}
            {trait && cause !== "armoured" && <small>in {formatTraitName(trait)} </small>}
            {level.lanes.length > 1 && <small>{level.lanes[lane].id}</small>}
            <p>{explanation}</p>
          </li>
        ))}
      </ol>
      {report.unseenLives > 0 && (
        <p>
          {formatLivesTaken({ livesTaken: report.unseenLives })} went before this game was opened, to creeps
          that are not listed.
        </p>
      )}
    </section>
  );
}

import type { VNode } from "preact";
import type { StrainTimeline, WaveRecord } from "../../../analysis/summaries/strain-history.ts";
import { Chart } from "../../controls/chart.tsx";
import { TraitMark } from "./harm-mark.tsx";

interface StrainBandProps {
  line: StrainTimeline;
  waves: readonly WaveRecord[];
  label: string;
}

/** One strain from its birth to its death, a column to a wave. */
export function StrainBand({ line, waves, label }: StrainBandProps): VNode {
  const { strain, death } = line;
  const findColumnIndex = (waveNumber: number): number =>
    Math.max(
      0,
      waves.findLastIndex(({ wave }) => wave <= waveNumber),
    );
  const [firstColumn, lastColumn] = [
    findColumnIndex(strain.bornWave),
    death ? findColumnIndex(death.wave) : waves.length - 1,
  ];
  const shares = line.waves.slice(firstColumn, lastColumn + 1).map(({ share }) => share);
  return (
    <div class="by-wave band" role="img" aria-label={label} title={label}>
      <Chart
        type="band"
        height={32}
        data={{ shares, firstColumn, columnCount: waves.length, isDead: Boolean(death) }}
      />
      {line.waves.map(({ trait, livesTaken }, columnIndex) => (
        <div>
          {trait && <TraitMark trait={trait} hasRank />}
          {livesTaken > 0 && <b class="lives">{livesTaken}</b>}
          {death && columnIndex === lastColumn && <b class="death">✕</b>}
        </div>
      ))}
    </div>
  );
}

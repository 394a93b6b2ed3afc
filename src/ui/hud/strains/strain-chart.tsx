import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount } from "../../../formats/plural.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import {
  buildStrainHistory,
  type StrainTimeline,
  type WaveRecord,
} from "../../../analysis/summaries/strain-history.ts";
import { describeStrain } from "../../../analysis/summaries/strain-text.ts";
import { DEATH_TEXT, formatPercent, formatTraitName } from "../../../analysis/summaries/trait-text.ts";
import { HARMS } from "../../../sim/content/creeps.ts";
import { TRAITS } from "../../../sim/content/traits.ts";
import type { Level } from "../../../sim/world/level.ts";
import { Modal } from "../../controls/modal.tsx";
import { formatLivesTaken } from "../waves/debrief-panel.tsx";
import { HarmChips, getHarmStyle, TraitMark } from "./harm-mark.tsx";
import { StrainBand } from "./strain-band.tsx";
import { getStrainStyle, StrainMark, getStrainName } from "./strain-mark.tsx";

/** Every strain of the game so far, against the waves and the defence that each wave met. */
export function StrainChart({ session }: { session: PlayerSession }): VNode {
  const { match, live } = session;
  const { level, world } = match.sim;
  const tick = live.sample(() => world.tick);
  const { waves, timelines } = useMemo(() => buildStrainHistory(match), [match, tick]);
  const closeChart = (): void => void (session.showsStrainChart = false);
  const groups = [
    ["With armour", timelines.filter(({ strain }) => strain.trait)],
    ["Route and timing only", timelines.filter(({ strain }) => !strain.trait)],
  ] as const;
  return (
    <Modal
      label="Strain chart"
      class="strain-chart"
      onClose={closeChart}
      onKeyDown={({ key, repeat, ctrlKey, metaKey }) =>
        key.toLowerCase() === "c" && !repeat && !ctrlKey && !metaKey && closeChart()
      }
    >
      <div class="chart-title">
        <h2>Strains of {level.name}</h2>
        <button onClick={closeChart}>Close</button>
      </div>
      {timelines.length === 0 ? (
        <p>No strain yet. One is born when a route, a timing or an armour helps a wave.</p>
      ) : (
        <>
          <p class="quiet">
            A band is as thick as the strain's share of each wave. <b class="lives">2</b> is the lives that it
            took, and <b>✕</b> its death.
          </p>
          <div
            class="chart-rows"
            style={{ "--waves": waves.length }}
            tabIndex={0}
            role="group"
            aria-label="Strains by wave"
          >
            <DefenceRow waves={waves} />
            {groups.map(
              ([title, groupLines]) =>
                groupLines.length > 0 && (
                  <>
                    <h3>{title}</h3>
                    {groupLines.map((line) => (
                      <StrainRow key={line.strain.id} level={level} line={line} waves={waves} />
                    ))}
                  </>
                ),
            )}
          </div>
        </>
      )}
    </Modal>
  );
}

function DefenceRow({ waves }: { waves: readonly WaveRecord[] }): VNode {
  return (
    <div class="chart-row defence">
      <strong>Your fire, by wave</strong>
      <div class="by-wave">
        {waves.map(({ wave, shares }) => {
          const harms = HARMS.filter((harm) => shares[harm] > 0);
          const label = `Wave ${wave}: ${harms.map((harm) => `${formatPercent(shares[harm])} ${harm}`).join(", ") || "none"}`;
          return (
            <div role="img" aria-label={label} title={label}>
              <small>{wave}</small>
              <div class="mix">
                {harms.map((harm) => (
                  <i style={{ ...getHarmStyle(harm), flexGrow: shares[harm] }} />
                ))}
              </div>
            </div>
          );
        })}
      </div>
      <p>
        <HarmChips harms={HARMS.filter((harm) => waves.some(({ shares }) => shares[harm] > 0))} />
      </p>
    </div>
  );
}

function StrainRow({
  level,
  line,
  waves,
}: {
  level: Level;
  line: StrainTimeline;
  waves: readonly WaveRecord[];
}): VNode {
  const { strain, death, livesTaken } = line;
  const { trait, bornWave } = strain;
  const share = trait && waves.find(({ wave }) => wave === bornWave)?.shares[trait.harm];
  const origin = trait
    ? `Bred in wave ${bornWave}${share ? `, when your fire was ${formatPercent(share)} ${trait.harm}` : ""}`
    : describeStrain(level, strain);
  const waveDescriptions = line.waves.flatMap(({ hostCount, trait: hostTrait, livesTaken }, waveIndex) =>
    hostCount > 0
      ? `Wave ${waves[waveIndex].wave}: ${formatCount(hostCount, "host")}${hostTrait ? ` in ${formatTraitName(hostTrait)}` : ""}, took ${formatLivesTaken({ livesTaken })}.`
      : [],
  );
  return (
    <div
      class={death ? "chart-row dead" : "chart-row"}
      style={getStrainStyle(strain)}
      data-testid="strain-line"
    >
      <strong>
        <StrainMark strain={strain} /> {getStrainName(strain.look)}{" "}
        {trait && (
          <small>
            <TraitMark trait={trait} /> {TRAITS[trait.harm].name}
          </small>
        )}
      </strong>
      <StrainBand line={line} waves={waves} label={waveDescriptions.join(" ") || "No host so far."} />
      <p>
        {origin}.{" "}
        <b>
          {livesTaken > 0 && `Took ${formatLivesTaken(line)}. `}
          {death ? `Died in wave ${death.wave}: ${DEATH_TEXT[death.cause]}.` : "Alive."}
        </b>
      </p>
    </div>
  );
}

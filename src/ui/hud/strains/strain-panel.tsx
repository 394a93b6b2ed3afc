import type { VNode } from "preact";
import { formatCount } from "../../../formats/plural.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { describeStrain } from "../../../analysis/summaries/strain-text.ts";
import { getStrainStyle, StrainMark, getStrainName } from "./strain-mark.tsx";

/** The living strains of the displayed plan. Those with hosts come first. */
export function StrainPanel({ session }: { session: PlayerSession }): VNode | null {
  const { plan, match, live } = session;
  const livingStrains = live.read(() => match.world.strains) ?? [];
  const strains = (plan?.sim.world.strains ?? livingStrains)
    .map((strain) => ({
      strain,
      hosts: plan?.squads.filter((shownSquad) => shownSquad.strain?.id === strain.id).length ?? 0,
    }))
    .sort((a, b) => Math.sign(b.hosts) - Math.sign(a.hosts));
  if (strains.length === 0 && !live.read(() => match.world.wave > 0 && session.hasStrains)) return null;
  return (
    <section class="strains" data-testid="living-strains">
      <h2>
        Strains <small title="A strain's chance to infect a plan. It dies at 0.">infectability</small>
      </h2>
      <ul>
        {strains.map(({ strain, hosts }) => (
          <li key={strain.id} class={hosts > 0 ? "" : "dormant"} style={getStrainStyle(strain)}>
            <StrainMark strain={strain} />
            <span>
              <strong>{getStrainName(strain.look)}</strong>{" "}
              <small>
                {plan && `· ${hosts === 0 ? "no host" : formatCount(hosts, "squad")}`}
                {strain.bornWave === plan?.sim.world.wave && " · new"}
              </small>
            </span>
            <span class="gauge" style={{ "--share": strain.infectability / 100 }} />
            <span>{strain.infectability}%</span>
            <p>{describeStrain(match.sim.level, strain)}</p>
          </li>
        ))}
      </ul>
      <button aria-haspopup="dialog" onClick={() => (session.showsStrainChart = true)}>
        Strain chart <kbd>C</kbd>
      </button>
    </section>
  );
}

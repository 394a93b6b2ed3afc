import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { formatCount } from "../../../formats/plural.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { findSquadStrain } from "../../../analysis/summaries/shown-plan.ts";
import type { LivingStrain } from "../../../sim/waves/state.ts";
import { getStrainStyle, StrainMark, getStrainName } from "../strains/strain-mark.tsx";

const SHOWN_MS = 2600;

interface Regrouping {
  readonly squadCount: number;
  /** The strain that infected most squads, and how many. */
  readonly strain: LivingStrain | undefined;
  readonly infectedCount: number;
}

/** A passing note that the wave has changed its orders in the field. */
export function RegroupNote({ session }: { session: PlayerSession }): VNode {
  const [note, setNote] = useState<Regrouping | null>(null);
  useLayoutEffect(
    () =>
      session.onEvent((event) => {
        if (event.type !== "ordersGiven" || event.isOpening) return;
        const { world } = session.match;
        const infectingStrains = event.infected.map((index) =>
          findSquadStrain(world, world.assault!.squads[index]),
        );
        const countInfections = (strain: LivingStrain | undefined): number =>
          infectingStrains.filter((candidate) => candidate === strain).length;
        const [strain] = infectingStrains.toSorted((a, b) => countInfections(b) - countInfections(a));
        setNote({ squadCount: event.squads.length, strain, infectedCount: countInfections(strain) });
      }),
    [session],
  );
  useLayoutEffect(() => {
    if (!note) return;
    const timer = setTimeout(() => setNote(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [note]);
  return (
    <div aria-live="polite">
      {note && (
        <div key={note} class="banner regroup" style={getStrainStyle(note.strain)} data-testid="regroup">
          <strong>They regroup</strong>{" "}
          {note.strain ? (
            <>
              <StrainMark strain={note.strain} /> {getStrainName(note.strain.look)} infects{" "}
              {formatCount(note.infectedCount, "squad")}
            </>
          ) : (
            `New orders for ${formatCount(note.squadCount, "squad")}`
          )}
        </div>
      )}
    </div>
  );
}

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { formatNumberRanges, placeRouteTags } from "../../../analysis/summaries/route-tags.ts";
import { TraitMark } from "../strains/harm-mark.tsx";
import { getStrainStyle, StrainMark } from "../strains/strain-mark.tsx";

/** The minimum distance between tags, as a share of the field's width. Compact tags are larger relative to the field. */
const GAP_SHARE = 0.085;
const COMPACT_GAP_SHARE = 0.13;

/** On a forecast's routes, the numbers of the squads that will take them. */
export function RouteTags({
  session,
  isCompact,
}: {
  session: PlayerSession;
  isCompact: boolean;
}): VNode | null {
  const { plan, highlightedSquad } = session;
  const { width, height } = session.match.sim.level;
  const tags = useMemo(
    () => (plan?.forecast ? placeRouteTags(plan, width * (isCompact ? COMPACT_GAP_SHARE : GAP_SHARE)) : []),
    [plan, isCompact],
  );
  if (!plan?.forecast) return null;
  // The plan's panel says the same in words.
  return (
    <div aria-hidden="true">
      {tags
        .filter(({ squads }) => squads.some(({ index }) => index === (highlightedSquad ?? index)))
        .map(({ position: [x, y], squads }) => (
          <div
            key={squads[0].index}
            class={plan.isSettled ? "route-tag" : "route-tag unsettled"}
            style={{
              ...getStrainStyle(squads[0].strain),
              left: `${(100 * x) / width}%`,
              top: `${(100 * y) / height}%`,
            }}
          >
            {squads[0].strain && <StrainMark strain={squads[0].strain} />}
            {formatNumberRanges(squads.map(({ number }) => number))}
            {squads[0].squad.trait && <TraitMark trait={squads[0].squad.trait} />}
          </div>
        ))}
    </div>
  );
}

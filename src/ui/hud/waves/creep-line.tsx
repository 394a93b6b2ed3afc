import type { VNode } from "preact";
import { formatTraitName } from "../../../analysis/summaries/trait-text.ts";
import { CREEP_ART } from "../../../render/art/creep-art.ts";
import { PALETTE } from "../../../render/art/palette.ts";
import { CREEPS, type CreepType, HARMS } from "../../../sim/content/creeps.ts";
import { getCreepRow, getTraitCostFactor, TRAITS } from "../../../sim/content/traits.ts";
import type { Squad } from "../../../sim/waves/state.ts";
import { CreepIcon } from "../../icons.tsx";
import { TraitMark } from "../strains/harm-mark.tsx";

interface CreepLineProps {
  type: CreepType;
  count: number;
  /** The minimum and the maximum among these creeps. */
  toughness: readonly [number, number];
  lanes?: string;
  /** False for creeps in squads, whose routes have their strain's look instead. */
  hasOwnRoute?: boolean;
  /** The squads of these creeps, if their plan is known. */
  squads?: readonly Squad[];
}

function formatDamageModifier(harm: string, share: number): string {
  return share === 0
    ? `no ${harm}`
    : `${harm} ${share < 1 ? "−" : "+"}${Math.round(100 * Math.abs(1 - share))}%`;
}

/** All of an enemy's figures, and the look of its route. */
export function CreepLine({
  type,
  count,
  toughness,
  lanes,
  hasOwnRoute = true,
  squads = [],
}: CreepLineProps): VNode {
  const { name, summary, life, shieldShare, cellsPerSecond, bounty, livesTaken, takes } = CREEPS[type];
  const formatRange = (base: number): string =>
    [...new Set(toughness.map((factor) => Math.round(base * factor)))].join("–");
  const figures = [
    `${formatRange(life)} life`,
    shieldShare > 0 && `${formatRange(life * shieldShare)} shield`,
    `speed ${cellsPerSecond}`,
    `pays ${bounty}`,
    `takes ${livesTaken} ${livesTaken > 1 ? "lives" : "life"}`,
  ];
  const damageModifiers = Object.entries(takes).filter(([, share]) => share !== 1);
  return (
    <div class="creep-line">
      <CreepIcon type={type} />
      <div>
        <div class="creep-name">
          <strong>
            {count} × {name}
          </strong>
          <small>{lanes}</small>
          {hasOwnRoute && (
            <svg
              viewBox="-4 -1.5 8 3"
              role="img"
              aria-label="Its route's mark"
              fill={PALETTE[CREEP_ART[type].colour]}
            >
              <rect x={-4} y={-0.16} width={8} height={0.32} />
              <polygon points={CREEP_ART[type].routeMark.join(" ")} />
            </svg>
          )}
        </div>
        <p class="figures">
          {figures.flatMap((figure) => (figure ? figure.replaceAll(" ", "\u00a0") : [])).join(" · ")}
        </p>
        <p>{summary}</p>
        {damageModifiers.map(([harm, share]) => (
          <span class={share < 1 ? "takes" : "takes more"}>{formatDamageModifier(harm, share)}</span>
        ))}
        {HARMS.map((harm) => {
          const armouredSquads = squads.filter(({ trait }) => trait?.harm === harm);
          const trait = armouredSquads[0]?.trait;
          if (!trait) return null;
          const row = getCreepRow({ type, trait });
          const price =
            TRAITS[harm].paidIn === "life"
              ? `${formatRange(life * getTraitCostFactor("life", trait))} life`
              : `speed\u00a0${Number(row.cellsPerSecond.toFixed(2))}`;
          return (
            <p class="figures">
              <TraitMark trait={trait} /> {armouredSquads.reduce((sum, squad) => sum + squad.count, 0)} in{" "}
              {formatTraitName(trait)}: {formatDamageModifier(harm, row.takes[harm])} · {price}
            </p>
          );
        })}
      </div>
    </div>
  );
}

import type { VNode } from "preact";
import { formatCount } from "../../../formats/plural.ts";
import { computeHarmShares } from "../../../analysis/summaries/harm-shares.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { formatNumberRanges } from "../../../analysis/summaries/route-tags.ts";
import {
  findCounterTowers,
  type UpcomingTrait,
  type ActiveTrait,
  getActiveTraits,
} from "../../../analysis/summaries/trait-outlook.ts";
import {
  DEATH_TEXT,
  formatPercent,
  describeTraitCost,
  describeTraitResistance,
  formatTraitName,
} from "../../../analysis/summaries/trait-text.ts";
import { TOWERS } from "../../../sim/content/towers.ts";
import type { Trait } from "../../../sim/content/traits.ts";
import { type Level, getOfferedTowers } from "../../../sim/world/level.ts";
import { TowerIcon } from "../../icons.tsx";
import { getHarmStyle, TraitMark } from "./harm-mark.tsx";
import { useOutlook } from "./use-outlook.ts";

/** The armour that the next wave may wear: what it does, why it was bred, and what gets round it. */
export function TraitPanel({ session }: { session: PlayerSession }): VNode | null {
  const outlook = useOutlook(session);
  const { level } = session.match.sim;
  if (!outlook) return null;
  const { wave, isBreeding } = outlook;
  const traits = outlook.traits.map(({ trait }) => trait);
  return (
    <section class="traits" data-testid="traits">
      <h2>
        Their armour: wave {wave}
        {isBreeding ? (
          <small class="settling">breeding…</small>
        ) : (
          <Purse traits={traits} size={level.traitPurse!} />
        )}
      </h2>
      {outlook.traits.map((comingTrait) => (
        <TraitCard key={formatTraitName(comingTrait.trait)} session={session} coming={comingTrait} />
      ))}
      {traits.length > 0 ? (
        <Answers level={level} traits={traits} />
      ) : (
        !isBreeding && (
          <p>{wave === 1 ? "None yet. They breed it against the harm that you lean on." : "None."}</p>
        )
      )}
    </section>
  );
}

/** A coin for each rank that the purse can buy, in the colour of the trait that it was spent on. */
function Purse({ traits, size }: { traits: readonly Trait[]; size: number }): VNode {
  const spent = traits.flatMap((trait) => Array<Trait>(trait.rank).fill(trait));
  return (
    <small class="purse" title="Each rank of armour takes one coin of their purse">
      purse {spent.length}/{size}
      {Array.from({ length: size }, (_, index) => (
        <i style={spent[index] && getHarmStyle(spent[index].harm)} />
      ))}
    </small>
  );
}

function TraitCard({ session, coming }: { session: PlayerSession; coming: UpcomingTrait }): VNode {
  const { trait, previousRank, bredShare } = coming;
  const { plan, live } = session;
  const { level, world } = session.match.sim;
  const bredPercent = formatPercent(bredShare);
  const currentPercent = live.sample(() => formatPercent(computeHarmShares(level, world.towers)[trait.harm]));
  const change =
    previousRank === 0 ? "new" : ["weaker", null, "stronger"][Math.sign(trait.rank - previousRank) + 1];
  const wearers =
    plan?.forecast &&
    plan.expectedLives !== null &&
    plan.squads.filter(({ squad }) => squad.trait?.harm === trait.harm);
  return (
    <div class="trait-card" style={getHarmStyle(trait.harm)}>
      <TraitMark trait={trait} />
      <div>
        <strong>{formatTraitName(trait)}</strong> {change && <span class="tag">{change}</span>}
        {wearers && (
          <small data-testid="wearers">
            {wearers.length === 0
              ? "on no squad"
              : `on squad${wearers.length > 1 ? "s" : ""} ${formatNumberRanges(wearers.map(({ number }) => number))}`}
          </small>
        )}
      </div>
      <p class="figures">
        Stops {describeTraitResistance(trait)}, but {describeTraitCost(trait)}
      </p>
      <p>
        {bredShare > 0
          ? `Bred when your fire was ${bredPercent} ${trait.harm}${currentPercent === bredPercent ? "" : `, now ${currentPercent}`}`
          : `Your fire is ${currentPercent} ${trait.harm}`}
      </p>
    </div>
  );
}

function Answers({ level, traits }: { level: Level; traits: readonly Trait[] }): VNode {
  const answers = findCounterTowers(level, traits);
  if (answers.length === 0) return <p>A squad wears only one of these, so mix your towers on every way.</p>;
  return (
    <p class="answers">
      Answer with{" "}
      {answers.map(({ type, level: towerLevel, isAlternative }) => {
        const { name, topForms } = TOWERS[type];
        return (
          <span title={isAlternative ? `A top form of the ${name.toLowerCase()}` : undefined}>
            <TowerIcon type={type} level={towerLevel} isAlternative={isAlternative} />
            {isAlternative ? `${name}: ${topForms!.alternative.name}` : name}{" "}
          </span>
        );
      })}
    </p>
  );
}

/** The armour that is on the field, and how near cures are to ending each strain. */
export function WornTraitPanel({ session }: { session: PlayerSession }): VNode | null {
  const { level, world } = session.match.sim;
  const canCure = getOfferedTowers(level).some((type) => TOWERS[type].cures);
  const describeWornTrait = ({ death, hostCount, curesLeft }: ActiveTrait): string =>
    death
      ? `Ended: ${DEATH_TEXT[death.cause]}.`
      : `On ${formatCount(hostCount, "creep")}.${canCure ? ` Cure ${curesLeft} more to end its strain.` : ""}`;
  session.live.sample(() =>
    getActiveTraits(world)
      .map((wornTrait) => formatTraitName(wornTrait.trait) + describeWornTrait(wornTrait))
      .join(),
  );
  const worn = getActiveTraits(world);
  if (worn.length === 0) return null;
  return (
    <section class="traits" data-testid="worn-traits">
      <h2>Their armour now</h2>
      {worn.map((wornTrait) => (
        <div
          class={wornTrait.death ? "trait-card ended" : "trait-card"}
          style={getHarmStyle(wornTrait.trait.harm)}
        >
          <TraitMark trait={wornTrait.trait} />
          <div>
            <strong>{formatTraitName(wornTrait.trait)}</strong>
            <small>stops {describeTraitResistance(wornTrait.trait)}</small>
          </div>
          <p>{describeWornTrait(wornTrait)}</p>
        </div>
      ))}
    </section>
  );
}

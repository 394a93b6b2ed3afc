import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { getTowerHarms } from "../../../analysis/summaries/harm-shares.ts";
import type { NewContent } from "../../../analysis/summaries/new-content.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { findCounterTowers } from "../../../analysis/summaries/trait-outlook.ts";
import {
  formatList,
  formatPercent,
  describeTraitResistance,
  formatTraitName,
} from "../../../analysis/summaries/trait-text.ts";
import { computePrice, getRushFactor } from "../../../sim/building/building.ts";
import { TOWERS, type TowerType } from "../../../sim/content/towers.ts";
import { RANKS, type Trait } from "../../../sim/content/traits.ts";
import { getTowerRange } from "../../../sim/combat/range.ts";
import type { Level } from "../../../sim/world/level.ts";
import { getLivingTraits } from "../../../sim/waves/traits.ts";
import { Glyph, TowerIcon } from "../../icons.tsx";
import { HarmChips, HarmMark, TraitMark } from "../strains/harm-mark.tsx";
import { getToolKey } from "./tool-keys.ts";
import { formatTowerStatsLine } from "./tower-stats.ts";

/** With more towers than this, the names do not fit beside the icons. */
const MAX_WIDE_TOOLS = 8;

export function BuildBar({ session, newContent }: { session: PlayerSession; newContent: NewContent }): VNode {
  const { sim } = session.match;
  const { level, world } = sim;
  const rush = session.live.read(() => getRushFactor(sim));
  const [hoveredType, setHoveredType] = useState<TowerType | null>(null);
  const describedType = hoveredType ?? session.tool;
  const cell = session.placement?.cell;
  const traits = getLivingTraits({ strains: session.live.read(() => world.strains) });
  const newTowers = session.live.read(() => world.wave === 0) ? newContent.towers : [];
  const findResistingTrait = (type: TowerType): Trait | undefined =>
    traits.find(({ harm }) => harm === getTowerHarms({ type, level: 1 })[0]);
  const armour = describedType && findResistingTrait(describedType);
  return (
    <footer>
      <div
        class={session.tools.length > MAX_WIDE_TOOLS ? "tools many" : "tools"}
        onPointerLeave={() => setHoveredType(null)}
      >
        {session.tools.map((type) => {
          const cost = computePrice(sim, type, 1);
          const [harm] = getTowerHarms({ type, level: 1 });
          const trait = findResistingTrait(type);
          return (
            <button
              class={session.live.read(() => cost > world.gold) ? "tool unaffordable" : "tool"}
              data-tower={type}
              aria-pressed={session.tool === type}
              onClick={() => session.toggleTool(type)}
              onPointerEnter={({ pointerType }) => setHoveredType(pointerType === "touch" ? null : type)}
              onFocus={() => setHoveredType(type)}
              onBlur={() => setHoveredType(null)}
            >
              <TowerIcon type={type} />
              <strong>{TOWERS[type].name}</strong>
              <small class={rush > 1 ? "rushed" : undefined}>
                {cost > 0 ? (
                  <>
                    <Glyph name="coins" />
                    {cost}
                    <span class="screen-reader-only"> gold</span>
                  </>
                ) : (
                  "free"
                )}
              </small>
              <kbd>{getToolKey(session, type)}</kbd>
              <span class="corner" aria-hidden="true">
                {trait ? <TraitMark trait={trait} /> : harm && <HarmMark harm={harm} />}
              </span>
              {trait && <span class="tag resisted">−{formatPercent(RANKS[trait.rank - 1].stops)}</span>}
              {newTowers.includes(type) && <span class="tag">new</span>}
            </button>
          );
        })}
      </div>
      {session.device === "touch" && session.placement && !session.placement.refusal && (
        <button class="primary confirm" onClick={() => session.tap(cell!)}>
          Build here, or tap again
        </button>
      )}
      <p class="hint">
        {describedType ? (
          <>
            <HarmChips harms={getTowerHarms({ type: describedType, level: 1 })} />
            {TOWERS[describedType].summary}
            {rush > 1 && ` Rush price: ${formatPercent(rush - 1)} more.`}
            {armour && ` ${formatTraitName(armour)} stops ${describeTraitResistance(armour)}.`}
            <br />
            <b>
              {formatTowerStatsLine(
                { type: describedType, level: 1 },
                cell && getTowerRange(level, { type: describedType, cell, level: 1 }),
              )}
            </b>
          </>
        ) : rush > 1 ? (
          `Rush prices: ${formatPercent(rush - 1)} more. Each purchase in a wave makes the next dearer, until the wave ends.`
        ) : (
          getIdleHint(level, traits, newTowers)
        )}
      </p>
    </footer>
  );
}

/** The hint while no tool is selected. On a phone the side panel is off screen, so this repeats its main points. */
function getIdleHint(level: Level, traits: readonly Trait[], newTowers: readonly TowerType[]): string {
  const formatTowerNames = (types: readonly TowerType[]): string =>
    formatList(types.map((type) => TOWERS[type].name.toLowerCase()));
  if (newTowers.length > 0)
    return `New here: ${formatTowerNames(newTowers)}. Take a tower to read what it does.`;
  if (traits.length === 0)
    return "The lines are the routes that enemies have chosen. Take a tower and pick a cell, to see how they would answer.";
  const answers = findCounterTowers(level, traits).flatMap(({ type, isAlternative }) =>
    isAlternative ? [] : type,
  );
  const stops = traits
    .map((trait) => `${formatTraitName(trait)} stops ${describeTraitResistance(trait)}.`)
    .join(" ");
  return answers.length > 0 ? `${stops} Answer with ${formatTowerNames(answers)}.` : stops;
}

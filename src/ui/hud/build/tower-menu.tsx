import type { ComponentChildren, VNode } from "preact";
import { getTowerHarms } from "../../../analysis/summaries/harm-shares.ts";
import type { PlayerSession, TowerAction } from "../../../match/session/player-session.ts";
import { getActiveTraits } from "../../../analysis/summaries/trait-outlook.ts";
import { describeTraitResistance, formatTraitName } from "../../../analysis/summaries/trait-text.ts";
import { computePrice, computeRefund } from "../../../sim/building/building.ts";
import { hasAlternative, TARGETINGS, TOP_LEVEL, TOWERS } from "../../../sim/content/towers.ts";
import { REFUSALS } from "../../../sim/building/refusals.ts";
import { getLivingTraits } from "../../../sim/waves/traits.ts";
import type { Tower, World } from "../../../sim/world/world.ts";
import { TowerIcon } from "../../icons.tsx";
import { HarmChips } from "../strains/harm-mark.tsx";
import { Figures, TopFormFigures } from "./tower-figures.tsx";
import { choosesTargets } from "./tower-stats.ts";

const ACTION_KEYS: Record<TowerAction, string> = { upgrade: "U", alternative: "Y", sell: "X" };

interface TowerProps {
  session: PlayerSession;
  tower: Tower;
}

const hasTopFormChoice = ({ type, level }: Tower): boolean => hasAlternative({ type, level: level + 1 });

export function TowerMenu({ session, tower }: TowerProps): VNode {
  const { name, isBuried, topForms } = TOWERS[tower.type];
  const { live } = session;
  const { level, world } = session.match.sim;
  const towerLevel = live.read(() => tower.level);
  const form = live.read(
    () => hasAlternative(tower) && topForms![tower.isAlternative ? "alternative" : "usual"],
  );
  const status = live.sample(() => describeTowerStatus(world, tower));
  const Table = hasTopFormChoice(tower) ? TopFormFigures : Figures;
  return (
    <section class="tower-menu" aria-label="Tower">
      <div class="tower-name">
        <TowerIcon type={tower.type} level={towerLevel} isAlternative={tower.isAlternative} />
        <strong>{form ? `${name}: ${form.name}` : `${name}, level ${towerLevel}`}</strong>
        {!hasTopFormChoice(tower) && <HarmChips harms={getTowerHarms(tower)} />}
        <button aria-label="Close the menu" onClick={() => session.closeMenu()}>
          ×
        </button>
      </div>
      {live.read(() => tower.sold) ? (
        <p>{isBuried ? "Sold" : REFUSALS.sold}</p>
      ) : (
        <>
          {status && <p data-testid="tower-status">{status}</p>}
          {/* The game changes a tower in place, and a component whose props are the same is not rendered again. */}
          <Table level={level} tower={{ ...tower }} />
          {choosesTargets(tower.type) && <Targetings session={session} tower={tower} />}
          <Actions session={session} tower={tower} />
        </>
      )}
    </section>
  );
}

/** What the enemy knows of a tower, or has bred against it. */
function describeTowerStatus(world: World, tower: Tower): string {
  const { isBuried, isDecoy, cures } = TOWERS[tower.type];
  if (isDecoy)
    return tower.isKnown ? "Seen through: ignored until the wave ends." : "Believed: they take it for real.";
  if (cures) {
    const worn = world.waveRunning ? getActiveTraits(world).filter(({ death }) => !death) : [];
    const goals = worn.map(
      ({ trait, curesLeft }) => `Cure ${curesLeft} more to end ${formatTraitName(trait)}.`,
    );
    return goals.join(" ") || "It fires only at creeps that wear armour.";
  }
  const secrecy = tower.isKnown ? "Known: shunned until the wave ends." : "Secret: no enemy knows of it.";
  const armour = getLivingTraits(world)
    .filter(({ harm }) => getTowerHarms(tower).includes(harm))
    .map((trait) => `${formatTraitName(trait)} stops ${describeTraitResistance(trait)}.`);
  return [...(isBuried ? [secrecy] : []), ...armour].join(" ");
}

function Targetings({ session, tower }: TowerProps): VNode {
  const { cell } = tower;
  const currentTargeting = session.live.read(() => tower.targeting ?? "first");
  return (
    <div class="targetings" role="group" aria-label="Aims at">
      <small>
        Aims at <kbd>T</kbd>
      </small>
      {TARGETINGS.map((targeting) => (
        <button
          aria-pressed={targeting === currentTargeting}
          disabled={session.isWatching}
          onClick={() => session.issue({ type: "setTargeting", cell, targeting })}
        >
          {targeting}
        </button>
      ))}
    </div>
  );
}

function Actions({ session, tower }: TowerProps): VNode {
  const { sim, world } = session.match;
  const { live } = session;
  const towerLevel = live.read(() => tower.level);
  const canUpgrade = towerLevel < TOP_LEVEL;
  const cost = live.read(() => (canUpgrade ? computePrice(sim, tower.type, towerLevel + 1) : 0));
  const isAffordable = live.read(() => cost <= world.gold);
  const refund = live.read(() => computeRefund(world, tower));
  const formatPriceSuffix = (gold: number): string => (gold > 0 ? ` for ${gold}` : "");
  const renderAction = (type: TowerAction, label: string, detail?: ComponentChildren): VNode => (
    <button
      key={type}
      class={type === "sell" ? "sell" : "primary"}
      disabled={session.isWatching || (type !== "sell" && !(canUpgrade && isAffordable))}
      // An upgrade can move the buttons, and the second half of a double-click must not then sell the tower.
      onClick={({ detail: clickCount }) => (type !== "sell" || clickCount < 2) && session.actOnSelected(type)}
      onPointerEnter={() => (session.hoveredAction = type)}
      onPointerLeave={() => (session.hoveredAction = null)}
      onFocus={() => (session.hoveredAction = type)}
      onBlur={() => (session.hoveredAction = null)}
    >
      {label} <kbd>{ACTION_KEYS[type]}</kbd>
      {detail && <small>{detail}</small>}
    </button>
  );
  const forms = hasTopFormChoice(tower) && TOWERS[tower.type].topForms;
  return (
    <div class={forms ? "tower-actions two-forms" : "tower-actions"}>
      {forms
        ? [
            renderAction("upgrade", forms.usual.name + formatPriceSuffix(cost), forms.usual.summary),
            renderAction(
              "alternative",
              forms.alternative.name + formatPriceSuffix(cost),
              forms.alternative.summary,
            ),
          ]
        : renderAction("upgrade", canUpgrade ? `Upgrade${formatPriceSuffix(cost)}` : "Top level")}
      {renderAction("sell", `Sell${formatPriceSuffix(refund)}`)}
    </div>
  );
}

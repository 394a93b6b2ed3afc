import { sort } from "d3-array";
import type { VNode } from "preact";
import type { SearchRecord } from "../../match/loop/search-log.ts";
import type { Strain, WavePlanner } from "../../planners/waves/problem.ts";
import { getFounder } from "../../planners/waves/strains.ts";
import type { LivingStrain } from "../../sim/waves/state.ts";
import { StrainMark, getStrainName } from "../hud/strains/strain-mark.tsx";
import { formatCount } from "./format.ts";

interface SearchProps {
  record: SearchRecord;
  planner: WavePlanner;
}

/** Each plan's score, and a mark for each of its squads that shows the strain it carries. */
export function Population({ record, planner }: SearchProps): VNode {
  const plans = planner.population.toSorted((a, b) => b.score - a.score);
  const hasStrains = record.search.setup.planner === "viral";
  const renderStrainMark = (strain: Strain | null): VNode => {
    const livingStrain = strain && record.livingStrains.get(getFounder(strain));
    return livingStrain ? (
      <StrainMark strain={livingStrain} />
    ) : (
      <i class={strain ? "squad-dot infected" : "squad-dot"} />
    );
  };
  return (
    <>
      <h3>
        Population{" "}
        <small>
          each plan's score{hasStrains && " and its squads' strains"}
          {planner.generations > 0 && `, after ${formatCount(planner.generations, "generation")}`}
        </small>
      </h3>
      <ol class="chips" data-testid="plans">
        {plans.map(({ plan, score }) => (
          <li>
            {score.toFixed(2)} {hasStrains && plan.map(({ strain }) => renderStrainMark(strain))}
          </li>
        ))}
      </ol>
    </>
  );
}

/**
 * A search evaluates copies of the game's strains, and new ones, by rollouts. The game evaluates its strains by their
 * hosts' real outcomes. A strain therefore has two infectabilities, and can die in a search but survive in the game.
 */
export function Strains({
  record,
  planner,
  gameStrains,
}: SearchProps & { gameStrains: readonly LivingStrain[] }): VNode {
  const strains = planner.strains.toSorted((a, b) => b.infectability - a.infectability);
  const variantsByStrain = Map.groupBy(strains, (strain) => record.livingStrains.get(getFounder(strain)));
  // Those that have died out in the search come last.
  const namedStrains = sort(record.livingStrains.values(), (livingStrain) =>
    Number(!variantsByStrain.has(livingStrain)),
  );
  const formatSearchInfectability = (livingStrain?: LivingStrain): string =>
    variantsByStrain
      .get(livingStrain)
      ?.map(({ infectability }) => `${infectability}%`)
      .join(", ") ?? "died out";
  // `record` holds a snapshot of each strain, and the game updates infectability at the end of each wave.
  const formatGameInfectability = ({ id }: LivingStrain): string => {
    const livingStrain = gameStrains.find((strain) => strain.id === id);
    return livingStrain ? `${livingStrain.infectability}%` : "died out";
  };
  return (
    <table class="strain-table" data-testid="search-strains">
      <thead>
        <tr>
          <th>Infectability</th>
          <th>in the game now</th>
          <th>variants in this search</th>
        </tr>
      </thead>
      <tbody>
        {namedStrains.map((livingStrain) => (
          <tr>
            <th>
              <StrainMark strain={livingStrain} /> {getStrainName(livingStrain.look)}
            </th>
            <td>{formatGameInfectability(livingStrain)}</td>
            <td>{formatSearchInfectability(livingStrain)}</td>
          </tr>
        ))}
        {variantsByStrain.has(undefined) && (
          <tr>
            <th>
              <i class="squad-dot infected" /> unnamed
            </th>
            <td>–</td>
            <td>{formatSearchInfectability()}</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

import type { VNode } from "preact";
import { getTowerHarms } from "../../../analysis/summaries/harm-shares.ts";
import { TOP_LEVEL, type TowerForm, TOWERS } from "../../../sim/content/towers.ts";
import { getTowerRange } from "../../../sim/combat/range.ts";
import type { Cell, Level } from "../../../sim/world/level.ts";
import { HarmChips } from "../strains/harm-mark.tsx";
import { formatTowerStats } from "./tower-stats.ts";

interface FiguresProps {
  level: Level;
  tower: TowerForm & { readonly cell: Cell };
}

const formatFigures = ({ level, tower }: FiguresProps): Map<string, string> =>
  formatTowerStats(tower, getTowerRange(level, tower));

/** Each figure now, and after an upgrade if that changes it. */
export function Figures({ level, tower }: FiguresProps): VNode {
  const upgraded = { ...tower, level: Math.min(TOP_LEVEL, tower.level + 1) };
  const [currentStats, upgradedStats] = [tower, upgraded].map((form) =>
    formatFigures({ level, tower: form }),
  );
  return (
    <dl>
      {[...upgradedStats].map(([label, value]) => (
        <>
          <dt>{label}</dt>
          <dd>
            {currentStats.get(label) ?? "none"} {value !== currentStats.get(label) && <b>› {value}</b>}
          </dd>
        </>
      ))}
    </dl>
  );
}

/** A tower's figures beside those of its two top forms. A figure in which the forms differ is picked out. */
export function TopFormFigures({ level, tower }: FiguresProps): VNode {
  const { usual, alternative } = TOWERS[tower.type].topForms!;
  const forms = [
    tower,
    ...[false, true].map((isAlternative) => ({ ...tower, level: TOP_LEVEL, isAlternative })),
  ];
  const columns = forms.map((form) => formatFigures({ level, tower: form }));
  const labels = [...new Set(columns.flatMap((column) => [...column.keys()]))];
  return (
    <table class="top-forms">
      <thead>
        <tr>
          <td />
          <th>now</th>
          <th>{usual.name}</th>
          <th>{alternative.name}</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th>Harm</th>
          {forms.map((form) => (
            <td>
              <HarmChips harms={getTowerHarms(form)} />
            </td>
          ))}
        </tr>
        {labels.map((label) => (
          <tr class={columns[1].get(label) === columns[2].get(label) ? "" : "differs"}>
            <th>{label}</th>
            {columns.map((column) => (
              <td>{column.get(label) ?? "–"}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

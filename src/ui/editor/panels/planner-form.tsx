import type { VNode } from "preact";
import type { EditorSession } from "../../../editor/editor-session.ts";
import { MAX_PURSE } from "../../../sim/content/traits.ts";
import {
  type Level,
  MAX_RUSH_MARKUP,
  MAX_SEARCH_EFFORT,
  WAVE_PLANNER_CHOICES,
  type WavePlannerChoice,
} from "../../../sim/world/level.ts";
import { NumberField } from "../../controls/fields.tsx";
import { Menu } from "./form-controls.tsx";

const WAVE_PLANNER_LABELS: Record<WavePlannerChoice, string> = {
  viral: "GA with viruses",
  genetic: "GA without viruses",
  climb: "Hill climber",
  "climb-viral": "Hill climber with viruses",
  random: "Random plans",
  off: "Off: each enemy for itself",
};

/** The wave planner's settings. A field that is set to its default is omitted from the level. */
export function PlannerForm({ session }: { session: EditorSession }): VNode {
  const { wavePlanner = "off", traitPurse = 0, searchEffort = 1, rushMarkup = 0 } = session.level;
  const updateLevel = (fieldLabel: string, changes: Partial<Level>, merges: boolean): void =>
    session.edit(`change the ${fieldLabel}`, (current) => ({ ...current, ...changes }), merges);
  return (
    <section>
      <Menu
        label="Wave planner"
        options={WAVE_PLANNER_CHOICES}
        value={wavePlanner}
        formatOption={(choice) => WAVE_PLANNER_LABELS[choice]}
        onPick={(choice) => updateLevel("wave planner", { wavePlanner: choice }, false)}
      />
      {wavePlanner !== "off" && (
        <div class="form-row">
          <NumberField
            label="Trait purse"
            value={traitPurse}
            min={0}
            max={MAX_PURSE}
            onCommit={(ranks) => updateLevel("trait purse", { traitPurse: ranks || undefined }, true)}
          />
          <NumberField
            label="Search effort"
            value={searchEffort}
            min={0}
            max={MAX_SEARCH_EFFORT}
            step={0.05}
            onCommit={(effort) =>
              updateLevel("search effort", { searchEffort: effort === 1 ? undefined : effort }, true)
            }
          />
        </div>
      )}
      <NumberField
        label="Rush markup"
        value={rushMarkup}
        min={0}
        max={MAX_RUSH_MARKUP}
        step={0.05}
        onCommit={(markup) => updateLevel("rush markup", { rushMarkup: markup || undefined }, true)}
      />
      <p class="quiet">
        {wavePlanner !== "off" && "The purse is how many ranks of armour the strains may breed in all. "}
        The markup is what each purchase in mid-wave adds to the next. Planned waves are far more dangerous,
        so test them again after a change.
      </p>
    </section>
  );
}

import type { VNode } from "preact";
import { formatCount } from "../../../formats/plural.ts";
import { listKeepableParts } from "../../../import/keep-details.ts";
import type { KeptPart } from "../../../import/report.ts";
import type { Level } from "../../../sim/world/level.ts";
import { Checkbox } from "../panels/form-controls.tsx";

interface KeepProps {
  previous: Level;
  isKept(part: KeptPart): boolean;
  onToggle(part: KeptPart, isKept: boolean): void;
}

/** Asks which parts of an earlier draft an import should keep. */
export function KeepChoices({ previous, isKept, onToggle }: KeepProps): VNode {
  const { name, towers, waves } = previous;
  const labels: Record<KeptPart, string> = {
    name: "Name",
    description: "Description",
    land: "Land",
    backdrop: "Backdrop",
    towers: towers.length > 0 ? formatCount(towers.length, "tower") : "Towers on offer",
    genome: "The ships' genome",
    "trait purse": "Trait purse",
    "rush markup": "Rush markup",
    "search effort": "Search effort",
    waves: formatCount(waves.length, "wave"),
  };
  return (
    <fieldset class="keep-choices">
      <legend>Keep from “{name}”</legend>
      {listKeepableParts(previous).map((part) => (
        <Checkbox key={part} isChecked={isKept(part)} onToggle={(isOn) => onToggle(part, isOn)}>
          {labels[part]}
        </Checkbox>
      ))}
    </fieldset>
  );
}

import type { VNode } from "preact";
import { listTowerForms } from "../../../editor/tower-forms.ts";
import { hasAlternative, type TopForm, type TowerForm, TOWERS } from "../../../sim/content/towers.ts";
import { ButtonGroup } from "./form-controls.tsx";

function getTopForm(form: TowerForm): TopForm | undefined {
  if (!hasAlternative(form)) return undefined;
  return TOWERS[form.type].topForms![form.isAlternative ? "alternative" : "usual"];
}

function describeTowerForm(form: TowerForm): string {
  const topForm = getTopForm(form);
  return topForm ? `Level ${form.level}, ${topForm.name}. ${topForm.summary}` : `Level ${form.level}`;
}

/** Selects a tower's level. If the top level has two forms, each has a button labelled with its name. */
export function TowerFormChoice({ form, onPick }: { form: TowerForm; onPick(form: TowerForm): void }): VNode {
  const forms = listTowerForms(form.type);
  return (
    <ButtonGroup
      label="Tower's level"
      options={forms}
      value={forms.find(
        (option) => option.level === form.level && !option.isAlternative === !form.isAlternative,
      )!}
      renderOption={(option) => getTopForm(option)?.name ?? "I".repeat(option.level)}
      describeOption={describeTowerForm}
      onPick={onPick}
    />
  );
}

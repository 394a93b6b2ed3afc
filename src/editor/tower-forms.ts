import { hasAlternative, TOP_LEVEL, type TowerForm, TOWERS, type TowerType } from "../sim/content/towers.ts";
import type { ToolSettings } from "./tool-settings.ts";

/** Every form that a tower of this type can be placed in: each level, and then its alternative top form if it has one. */
export function listTowerForms(type: TowerType): TowerForm[] {
  const levels = Array.from({ length: TOP_LEVEL }, (_, index) => ({ type, level: index + 1 }));
  return TOWERS[type].topForms ? [...levels, { type, level: TOP_LEVEL, isAlternative: true }] : levels;
}

/** The form that the tower tool places. `isAlternative` is ignored for a type or level that has no alternative form. */
export function getSelectedTowerForm({ tower, towerLevel, isAlternative }: ToolSettings): TowerForm {
  const form = { type: tower, level: towerLevel };
  return isAlternative && hasAlternative(form) ? { ...form, isAlternative } : form;
}

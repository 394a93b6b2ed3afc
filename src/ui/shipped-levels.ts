import { parseLevel } from "../formats/level/file.ts";
import type { Origin } from "../formats/saves/game-file.ts";
import { applyDifficulty, CAMPAIGN } from "../levels/campaign/campaign.ts";
import { generateEndlessLevel } from "../levels/endless/endless.ts";
import type { Level } from "../sim/world/level.ts";
import { ENDLESS_ID } from "./storage/progress.ts";

const files = import.meta.glob("../../levels/*.json", { eager: true, import: "default" });

/** The menu's order. Any other file in levels/ comes after these. */
const ORDERED_IDS = [...CAMPAIGN, "sandbox", "proving-ground"];

const ids = Object.keys(files).map((path) => path.replace(/^.*\/|\.json$/g, ""));

/** By ID: the file's name without `.json`. */
export const LEVELS: ReadonlyMap<string, Level> = new Map(
  [...new Set([...ORDERED_IDS, ...ids])].map((id) => [id, parseLevel(files[`../../levels/${id}.json`])]),
);

/** The sandboxes, then any other file. */
export const OUTSIDE_CAMPAIGN = [...LEVELS.keys()].slice(CAMPAIGN.length);

export function resolveLevel({ id, difficulty }: Origin, seed: number): Level | null {
  const level = id === ENDLESS_ID ? generateEndlessLevel(seed) : LEVELS.get(id);
  return level ? applyDifficulty(level, difficulty) : null;
}

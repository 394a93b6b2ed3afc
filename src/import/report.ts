import type { Level } from "../sim/world/level.ts";
import type { ExportProvenance } from "../levels/export/marks.ts";
import type { FieldDigests } from "../levels/level-fields.ts";
import type { LevelChoice, MapView } from "./questions.ts";

/** What an importer tells the designer, a sentence at a time. */
export interface Report {
  readonly read: string[];
  /** What the file does not say. A guess that decides where enemies walk is among the warnings too, word for word. */
  readonly guessed: string[];
  readonly leftOut: string[];
  readonly warnings: string[];
  /** Of a tile map, so that the designer can overrule the importer by pointing. */
  view?: MapView;
  /** Of a tile map: the width in cells that applies where `ImportOptions.roadWidth` is not given. */
  roadWidth?: number;
  /** Of a file that holds several. */
  levels?: LevelChoice;
  provenance?: ExportProvenance;
  /** Set if the waves are the importer's estimate, which `tuneWaves` should be given with these options. */
  tuning?: { readonly keepsLives: boolean };
}

export function createEmptyReport(): Report {
  return { read: [], guessed: [], leftOut: [], warnings: [] };
}

/** The parts of a level that can outlast an import over it. `towers` includes those on offer, and `waves` the gold and lives. */
export const PART_FIELDS = {
  name: ["name"],
  description: ["description"],
  land: ["land"],
  backdrop: ["backdrop"],
  towers: ["towers", "tools"],
  genome: ["genome"],
  "trait purse": ["traitPurse"],
  "search effort": ["searchEffort"],
  "rush markup": ["rushMarkup"],
  waves: ["waves"],
} as const;
export type KeptPart = keyof typeof PART_FIELDS;
export const KEPT_PARTS = Object.keys(PART_FIELDS) as KeptPart[];

/** An import over an earlier level. */
export interface Replacement {
  readonly previous: Level;
  readonly digests?: FieldDigests;
  /** The designer's choices. The importer decides any part that is not named. */
  readonly keep: Partial<Record<KeptPart, boolean>>;
  /** Collects the parts that were taken from `previous`. */
  readonly kept: KeptPart[];
}

/** For a guess that decides where enemies walk, or where towers may stand. */
export function warnOfGuess(report: Report, guess: string): void {
  report.guessed.push(guess);
  report.warnings.push(guess);
}

const MAX_LISTED = 8;

export function formatTruncatedList(items: readonly string[]): string {
  const suffix = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "";
  return items.slice(0, MAX_LISTED).join(", ") + suffix;
}

import { FormatError } from "../formats/reading.ts";
import { suggestBalance } from "../levels/tuning/suggested-waves.ts";
import type { Level } from "../sim/world/level.ts";
import { findDraftErrors } from "./diagnostics.ts";

/**
 * Returns the waves and gold that the map importer would generate for `draft`. Throws a `FormatError` if it has no
 * lane, or an invalid lane or tower.
 */
export function suggestWaves(draft: Level): Pick<Level, "waves" | "gold" | "crowd"> {
  // Errors in the existing waves are ignored, because those waves are replaced.
  const baseLevel = { ...draft, waves: [], crowd: 0 };
  if (baseLevel.lanes.length === 0) throw new FormatError("draw a lane first");
  if (findDraftErrors(baseLevel).length > 0) throw new FormatError("mend the faults on the field first");
  const { waves, gold } = suggestBalance({
    ...baseLevel,
    lanes: baseLevel.lanes.map((lane) => ({ ...lane })),
  });
  return { waves, gold, crowd: 0 };
}

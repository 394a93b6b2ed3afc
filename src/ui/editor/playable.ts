import { parseLevel } from "../../formats/level/file.ts";
import { FormatError } from "../../formats/reading.ts";
import type { Level } from "../../sim/world/level.ts";

/** Validates `draft` as a level file. Throws a `FormatError` for the first error. */
export function toPlayableLevel(draft: Level): Level {
  if (draft.lanes.length === 0) throw new FormatError("it has no lane");
  return parseLevel(draft);
}

/** Runs `operation`, and returns a thrown `FormatError` as a value. Other errors are rethrown. */
export function catchFormatError<Result>(operation: () => Result): Result | FormatError {
  try {
    return operation();
  } catch (error) {
    if (error instanceof FormatError) return error;
    throw error;
  }
}

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { FormatError } from "../../src/formats/reading.ts";
import { READERS } from "./readers.ts";
import { runWithTimeout } from "./timeout.ts";

const MAX_MESSAGE_LENGTH = 400;
/** Matches text that reveals an engine error or a missing value inside one of our messages. */
const INTERNAL_ERROR_PATTERN =
  /Cannot read|is not (a function|iterable)|out of bounds|outside the bounds|\[object /;

/** Gives one damaged file to one reader, both chosen by the seed. Throws unless it is read or clearly refused. */
export async function fuzzFile(
  seed: number,
  countEvent: (eventName: string) => void = () => {},
  readers = READERS,
): Promise<void> {
  const names = Object.keys(readers);
  const name = names[seed % names.length];
  const [bytes] = await fc.sample(readers[name].inputs, { seed, numRuns: 1, unbiased: true });
  try {
    runWithTimeout(() => readers[name].read(bytes));
    countEvent(`read ${name}`);
  } catch (error) {
    if (!(error instanceof FormatError)) throw new Error(`the ${name} reader crashed`, { cause: error });
    const { message } = error;
    const isClear =
      /^\P{Cc}+$/u.test(message) &&
      message.length <= MAX_MESSAGE_LENGTH &&
      !INTERNAL_ERROR_PATTERN.test(message);
    assert(isClear, `the ${name} reader's message is unclear: ${message}`);
    countEvent(`refused ${name}`);
  }
}

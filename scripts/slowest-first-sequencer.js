import { BaseSequencer } from "vitest/node";

const SLOWEST_FILES = /tests\/(levels\/(balance|campaign)|migrations\/corpus-v1)\.test\.ts$/;

/**
 * Starts `SLOWEST_FILES` first. Without cached durations Vitest starts small files last, and these small files would
 * then run alone while the other cores are idle.
 */
export class SlowestFirstSequencer extends BaseSequencer {
  async sort(files) {
    const getPriority = ({ moduleId }) => Number(SLOWEST_FILES.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => getPriority(b) - getPriority(a));
  }
}

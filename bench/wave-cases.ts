// The 72 waves of `experiment waves` at seed 1, stored so that the planners can be compared without the bots' games.
// Run this file to draw them again.
import { readFileSync, writeFileSync } from "node:fs";
import { createCaseLevel } from "../src/experiments/waves/cases.ts";
import { sampleJobCases, createWaveJobs } from "../src/experiments/waves/trials.ts";
import { loadShippedLevel } from "../tests/fixtures/games.ts";

const CASES_FILE = new URL("wave-cases.jsonl", import.meta.url);
export const RUN_COUNT = 4;

export function readWaveCases() {
  return readFileSync(CASES_FILE, "utf8")
    .trim()
    .split("\n")
    .map((line) => {
      const { id, seed, ...fields } = JSON.parse(line);
      return { seed, level: { ...createCaseLevel(loadShippedLevel(id)), ...fields } };
    });
}

if (import.meta.main) {
  const lines = createWaveJobs(loadShippedLevel, RUN_COUNT, 1).flatMap((job) =>
    sampleJobCases(job).map(({ seed, level: { gold, towers, waves } }) =>
      JSON.stringify({ id: job.id, seed, gold, towers, waves }),
    ),
  );
  writeFileSync(CASES_FILE, `${lines.join("\n")}\n`);
}

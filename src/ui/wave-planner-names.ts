import type { WavePlannerChoice } from "../sim/world/level.ts";

/** What the page calls each choice of wave planner. */
export const WAVE_PLANNER_NAMES: Record<WavePlannerChoice, string> = {
  viral: "Viral GA",
  genetic: "GA without viruses",
  climb: "Hill climber",
  "climb-viral": "Hill climber with viruses",
  random: "Random plans",
  off: "Off",
};

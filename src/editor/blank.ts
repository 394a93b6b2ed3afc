import { DEFAULT_CROWD } from "../formats/level/file.ts";
import type { Level } from "../sim/world/level.ts";

const [WIDTH, HEIGHT] = [24, 15];

/** The initial level of a new draft: all grass, with no lanes. */
export const BLANK_LEVEL: Level = {
  version: 1,
  name: "Untitled",
  description: "",
  width: WIDTH,
  height: HEIGHT,
  terrain: Array<string>(HEIGHT).fill(".".repeat(WIDTH)),
  lanes: [],
  towers: [],
  gold: 300,
  lives: 20,
  waves: [],
  wavePlanner: "viral",
  crowd: DEFAULT_CROWD,
};

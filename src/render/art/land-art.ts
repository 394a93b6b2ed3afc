// Each land's appearance. Ground and roads are always dark and low in contrast, so that routes and creeps stand out.
import type { Land, Level } from "../../sim/world/level.ts";
import type { Colour } from "./palette.ts";
import type { SpriteName } from "./sprites.ts";

export interface LandArt {
  /** The two colours of the faint chequer that shows the cells. */
  readonly ground: readonly [Colour, Colour];
  /** Soft patches over the ground take these colours at random. */
  readonly patches: readonly Colour[];
  readonly blades: readonly Colour[];
  /** Wavy lines on the ground. `bend` is their maximum vertical deviation, in cells. */
  readonly streaks?: { readonly colour: Colour; readonly widthCells: number; readonly bend: number };
  /** Small decorative sprites on open ground, most frequent first. */
  readonly litter: readonly [SpriteName, SpriteName, SpriteName];
  /** The fill of a buildable cell on a level where those are scarce. */
  readonly plot: Colour;
  readonly road: {
    readonly surface: "cobbles" | "track" | "planks" | "flags" | "cracks";
    readonly verge: Colour;
    readonly bed: Colour;
    /** The colours of the stones or planks drawn on `bed`, most frequent first. */
    readonly pieces: readonly [Colour, Colour, Colour];
  };
  readonly forest: {
    readonly floor: Colour;
    readonly common: SpriteName;
    readonly rare: SpriteName;
    /** Replaces some trees in the forest's interior. */
    readonly clearing?: SpriteName;
  };
  readonly rock: SpriteName;
  readonly bridge: SpriteName;
  readonly water: readonly [beach: Colour, shallows: Colour, open: Colour, depths: Colour];
  readonly surf: Colour;
  /** On a level with heights, the ground's colour at evenly spaced heights from 0 to 1. */
  readonly slopes: readonly Colour[];
}

/** The art for a level without a `land`. */
export const DEFAULT_LAND_ART: LandArt = {
  ground: ["grass", "meadow"],
  patches: ["leaf", "leaf", "moor", "pine"],
  blades: ["leaf", "pine"],
  litter: ["tuft", "flowers", "pebbles"],
  plot: "leaf",
  road: { surface: "cobbles", verge: "moor", bed: "earth", pieces: ["paving", "cobble", "moor"] },
  forest: { floor: "pine", common: "tree", rare: "oak" },
  rock: "rock",
  bridge: "bridge",
  surf: "ice",
  water: ["sand", "shoal", "sea", "deep"],
  slopes: ["pine", "grass", "meadow", "moor", "scree", "snow"],
};

export const LAND_ART: Readonly<Record<Land, LandArt>> = {
  meadow: {
    ...DEFAULT_LAND_ART,
    ground: ["lawn", "clover"],
    patches: ["sprout", "leaf", "moss", "fir"],
    blades: ["sprout", "fir"],
    litter: ["daisies", "flowers", "pebbles"],
    road: { surface: "track", verge: "fir", bed: "dirt", pieces: ["mud", "sand", "stone"] },
    forest: { floor: "pine", common: "oak", rare: "tree" },
    bridge: "trestle",
    slopes: ["fir", "lawn", "clover", "moor", "scree", "snow"],
  },
  marsh: {
    ground: ["bog", "sedge"],
    patches: ["moss", "pond", "pond", "mire"],
    blades: ["moss", "mire"],
    streaks: { colour: "pond", widthCells: 0.26, bend: 0.12 },
    litter: ["reeds", "toadstools", "pebbles"],
    plot: "moss",
    road: { surface: "planks", verge: "mire", bed: "night", pieces: ["plank", "mud", "moor"] },
    forest: { floor: "mire", common: "willow", rare: "snag", clearing: "lilies" },
    rock: "boulder",
    bridge: "trestle",
    surf: "moss",
    water: ["mud", "shoal", "pond", "mire"],
    slopes: ["mire", "bog", "sedge", "moor", "scree", "snow"],
  },
  coast: {
    ground: ["dune", "straw"],
    patches: ["sand", "moor", "moss", "dirt"],
    blades: ["sand", "fir"],
    streaks: { colour: "sand", widthCells: 0.04, bend: 0.14 },
    litter: ["marram", "shells", "pebbles"],
    plot: "moss",
    road: { surface: "flags", verge: "sand", bed: "shale", pieces: ["flagstone", "paving", "scree"] },
    forest: { floor: "fir", common: "palm", rare: "oak" },
    rock: "crag",
    bridge: "trestle",
    surf: "white",
    water: ["sand", "lagoon", "shoal", "sea"],
    slopes: ["moor", "dune", "straw", "dirt", "scree", "bone"],
  },
  blight: {
    ground: ["ash", "cinder"],
    patches: ["bruise", "bruise", "gloom", "iron"],
    blades: ["iron", "gloom"],
    streaks: { colour: "gloom", widthCells: 0.05, bend: 0.5 },
    litter: ["pods", "bones", "pebbles"],
    plot: "iron",
    road: { surface: "cracks", verge: "bruise", bed: "gloom", pieces: ["basalt", "slag", "rust"] },
    forest: { floor: "gloom", common: "fungus", rare: "thorn", clearing: "pods" },
    rock: "shard",
    bridge: "trestle",
    surf: "acid",
    water: ["basalt", "lagoon", "pond", "mire"],
    slopes: ["ash", "cinder", "iron", "flagstone", "stone", "snow"],
  },
};

export function getLandArt({ land }: Pick<Level, "land">): LandArt {
  return land ? LAND_ART[land] : DEFAULT_LAND_ART;
}

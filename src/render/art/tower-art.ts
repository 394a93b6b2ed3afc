// Each tower type's appearance and sound. Its rules are the row of the same name in sim/content/towers.ts.
import type { ForkedTowerType, TowerForm, TowerType } from "../../sim/content/towers.ts";
import type { Colour } from "./palette.ts";
import type { SoundName } from "./sounds.ts";
import type { SpriteName } from "./sprites.ts";

/** A tower at one of its levels. Each sprite is a file in assets/sprites, without `.svg`. */
export interface FormArt {
  /** The part that stays still. */
  readonly base: SpriteName;
  /** The upper sprite, which rotates towards the target or scales up with each pulse. */
  readonly turret?: SpriteName;
  /** The patrol boat of a tower that launches one. */
  readonly boat?: SpriteName;
  /** How its pulse or its splash is shown, if not as a plain ring or blast. */
  readonly effect?: "shrapnel" | "cloud" | "hail";
}

export interface TowerArt {
  /** As built, and after each upgrade. */
  readonly levels: readonly [FormArt, FormArt, FormArt];
  /** Its alternative top form. */
  readonly alternative?: FormArt;
  /** The colour of its range, shots, beam, pulses and jamming field. */
  readonly colour: Colour;
  readonly fireSound?: SoundName;
  /** Played when its shot lands. */
  readonly impactSound?: SoundName;
}

/** A timber deck, a stone drum and a gilded fort, so that a tower's level can be read from its base alone. */
function onBases(first: SpriteName, second: SpriteName, top: SpriteName): TowerArt["levels"] {
  return [
    { base: "base", turret: first },
    { base: "base-2", turret: second },
    { base: "base-3", turret: top },
  ];
}

export const TOWER_ART: Readonly<
  Record<TowerType, TowerArt> & Record<ForkedTowerType, { readonly alternative: FormArt }>
> = {
  gun: {
    levels: onBases("gun", "gun-2", "gatling"),
    alternative: { base: "base-3", turret: "rifle" },
    colour: "gold",
    fireSound: "gun",
  },
  cannon: {
    levels: onBases("cannon", "cannon-2", "mortar"),
    alternative: { base: "base-3", turret: "flak", effect: "shrapnel" },
    colour: "coral",
    fireSound: "cannon",
    impactSound: "blast",
  },
  frost: {
    levels: onBases("frost", "frost-2", "glacier"),
    alternative: { base: "base-3", turret: "hail", effect: "hail" },
    colour: "ice",
    fireSound: "frost",
  },
  venom: {
    levels: onBases("venom", "venom-2", "viper"),
    alternative: { base: "base-3", turret: "gas", effect: "cloud" },
    colour: "acid",
    fireSound: "venom",
  },
  beam: {
    levels: onBases("beam", "beam-2", "lance"),
    alternative: { base: "base-3", turret: "lens" },
    colour: "mint",
  },
  wall: {
    levels: [{ base: "wall" }, { base: "wall", turret: "spikes" }, { base: "wall-3", turret: "spikes-3" }],
    colour: "steel",
  },
  mine: {
    levels: [{ base: "mine" }, { base: "mine-2" }, { base: "mine-3" }],
    colour: "gold",
    fireSound: "mine",
  },
  jammer: { levels: onBases("jammer", "jammer-2", "jammer-3"), colour: "lilac" },
  harbour: {
    levels: [
      { base: "harbour", boat: "boat" },
      { base: "harbour-2", boat: "boat-2" },
      { base: "harbour-3", boat: "boat-3" },
    ],
    colour: "sky",
    fireSound: "gun",
  },
  coil: { levels: onBases("coil", "coil-2", "coil-3"), colour: "lilac", fireSound: "coil" },
  decoy: { levels: onBases("decoy", "decoy-2", "decoy-3"), colour: "bone" },
  cure: { levels: onBases("cure", "cure-2", "cure-3"), colour: "rose", fireSound: "cure" },
};

export function getTowerFormArt({ type, level, isAlternative }: TowerForm): FormArt {
  const { levels, alternative } = TOWER_ART[type];
  return isAlternative ? alternative! : levels[level - 1];
}

/** The sprites drawn on a tower's cell, from the bottom up. */
export function getTowerSpriteNames(form: TowerForm): SpriteName[] {
  const { base, turret } = getTowerFormArt(form);
  return turret ? [base, turret] : [base];
}

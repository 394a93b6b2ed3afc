// Maps each game event to its transient effects.
import type { SessionEvent } from "../../../match/session/player-session.ts";
import { CREEPS } from "../../../sim/content/creeps.ts";
import { MAX_ARCS, SPOTTING_CELLS, getTowerStats, TOWERS } from "../../../sim/content/towers.ts";
import { getTowerRange } from "../../../sim/combat/range.ts";
import type { Point } from "../../../sim/world/level.ts";
import type { Simulation } from "../../../sim/simulation.ts";
import { isWithin } from "../../../sim/combat/spatial-grid.ts";
import type { Creep, Shot, Tower } from "../../../sim/world/world.ts";
import { CREEP_ART } from "../../art/creep-art.ts";
import type { Colour } from "../../art/palette.ts";
import { getTowerFormArt, TOWER_ART } from "../../art/tower-art.ts";
import { TRAIT_ART } from "../../art/trait-art.ts";
import type { EFFECT_SHAPES } from "./effect-shapes.ts";
import { toCellCentre } from "../../../sim/navigation/geometry.ts";

type FieldState = Pick<Simulation, "level" | "world">;

/** An effect that expands from `position`, which is in cells, and fades. */
export interface Effect {
  readonly shape: keyof typeof EFFECT_SHAPES;
  readonly position: Point;
  readonly radiusCells: number;
  readonly colour: Colour;
  readonly durationMs: number;
  /** The creeps that its arcs or sight cones connect to and follow. */
  readonly targets?: readonly Creep[];
}

export function createEventEffects(event: SessionEvent, field: FieldState): Effect[] {
  switch (event.type) {
    case "fired":
      return TOWERS[event.tower.type].delivery === "pulse" ? [createPulseEffect(event.tower, field)] : [];
    case "towerChanged":
      return [createRangeRingEffect(event.tower, field)];
    case "landed":
      return [createImpactEffect(event.shot)];
    case "died": {
      const { creep } = event;
      const { sizeCells, colour } = CREEP_ART[creep.type];
      const deathSparks = createCreepEffect(creep, "sparks", 1.2 * sizeCells, colour, 480);
      return CREEPS[creep.type].isQueen
        ? [createCreepEffect(creep, "shockwave", 7, "gold", 1300), deathSparks]
        : [deathSparks];
    }
    case "cured":
      // Its armour flies off in pieces.
      return [
        createCreepEffect(event.creep, "sparks", 1.1, TRAIT_ART[event.creep.trait!.harm].colour, 700),
        createCreepEffect(event.creep, "ring", 0.7, "white", 500),
      ];
    case "infected":
      return [createCreepEffect(event.creep, "ring", 0.7, "acid", 400)];
    case "leaked":
      return [createCreepEffect(event.creep, "blast", 1.4, "alarm", 420)];
    default:
      return [];
  }
}

/**
 * The effect for a mine or decoy that the enemy has just detected. If a spotter detected it, its line of sight is
 * shown.
 */
export function createSightingEffect(tower: Tower, { world }: FieldState): Effect {
  const position = toCellCentre(tower.cell);
  const targets = world.creeps
    .filter((creep) => CREEPS[creep.type].isSpotter && isWithin(creep, ...position, SPOTTING_CELLS))
    .slice(0, 1);
  return { shape: "sighting", position, radiusCells: 0.6, colour: "sky", durationMs: 1000, targets };
}

function createPulseEffect(tower: Tower, field: FieldState): Effect {
  const ring = createRangeRingEffect(tower, field);
  if (getTowerStats(tower).arcDamage === 0)
    return { ...ring, shape: getTowerFormArt(tower).effect ?? "ring" };
  const creepsInRange = field.world.creeps.filter((creep) =>
    isWithin(creep, ...ring.position, ring.radiusCells),
  );
  // Targets are evenly spaced in `creepsInRange`, so that the arcs fan out.
  const arcCount = Math.min(MAX_ARCS, creepsInRange.length);
  const targets = Array.from(
    { length: arcCount },
    (_, arcIndex) => creepsInRange[Math.floor((arcIndex * creepsInRange.length) / arcCount)],
  );
  return { ...ring, shape: "arcs", durationMs: 200, targets };
}

function createRangeRingEffect(tower: Tower, { level }: FieldState): Effect {
  const radiusCells = tower.boat ? 1 : Math.max(1, getTowerRange(level, tower));
  const { colour } = TOWER_ART[tower.type];
  return { shape: "ring", position: toCellCentre(tower.cell), radiusCells, colour, durationMs: 420 };
}

function createImpactEffect(shot: Shot): Effect {
  const { splashCells } = getTowerStats(shot);
  const commonFields = { position: [shot.x, shot.y], colour: TOWER_ART[shot.type].colour } as const;
  if (splashCells === 0) return { ...commonFields, shape: "sparks", radiusCells: 0.32, durationMs: 180 };
  const shape = getTowerFormArt(shot).effect ?? "blast";
  return { ...commonFields, shape, radiusCells: splashCells, durationMs: shape === "cloud" ? 900 : 320 };
}

function createCreepEffect(
  { x, y }: Creep,
  shape: Effect["shape"],
  radiusCells: number,
  colour: Colour,
  durationMs: number,
): Effect {
  return { shape, position: [x, y], radiusCells, colour, durationMs };
}

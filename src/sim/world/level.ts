import type { Genome, PaperGenome } from "../../planners/sea/genome.ts";
import { type PaperPreset, WAVE_PLANNERS } from "../../planners/core/planner-names.ts";
import type { CreepType } from "../content/creeps.ts";
import { TOWER_TYPES, type TowerForm, TOWERS, type TowerType } from "../content/towers.ts";
import type { LaneKind } from "../navigation/lane-kind.ts";

/** In cells, from the top left, y down. */
export type Point = readonly [x: number, y: number];
/** Integers. Cell [0, 0] has its centre at the point [0.5, 0.5]. */
export type Cell = readonly [column: number, row: number];

export const GROUNDS = {
  ".": { name: "grass", walkable: true, buildable: true },
  "=": { name: "paving", walkable: true, buildable: false },
  "+": { name: "bridge", walkable: true, buildable: false },
  "#": { name: "rock", walkable: false, buildable: false },
  "^": { name: "forest", walkable: false, buildable: false },
  "~": { name: "water", walkable: false, buildable: false },
  ":": { name: "fog", walkable: true, buildable: true },
} as const;

export type Ground = (typeof GROUNDS)[keyof typeof GROUNDS];

export interface Lane {
  readonly id: string;
  readonly kind: LaneKind;
  readonly start: Point;
  readonly goal: Point;
  /** Rows of waypoints across the lane. A route takes one waypoint of each, in order. Only a land lane has any. */
  readonly lines: readonly (readonly Point[])[];
}

/** Creeps of one type that enter a lane one after another. */
export interface WaveGroup {
  readonly creep: CreepType;
  readonly count: number;
  /** A lane's id. */
  readonly lane: string;
  readonly delaySeconds: number;
  readonly spacingSeconds: number;
  /** Multiplies the type's life and shield. */
  readonly toughness: number;
}

export interface Wave {
  readonly groups: readonly WaveGroup[];
  /** Gold paid when the wave ends. */
  readonly reward: number;
}

/** With `off`, each creep plans for itself and enters as the level lists it. */
export const WAVE_PLANNER_CHOICES = [...WAVE_PLANNERS, "off"] as const;
export type WavePlannerChoice = (typeof WAVE_PLANNER_CHOICES)[number];

/** The visual theme of a level's ground and scenery. It does not affect the rules. */
export const LANDS = ["meadow", "marsh", "coast", "blight"] as const;
export type Land = (typeof LANDS)[number];

/** The maximum `searchEffort`. */
export const MAX_SEARCH_EFFORT = 2;
/** The maximum `rushMarkup`: each purchase during a wave adds one list price to the next. */
export const MAX_RUSH_MARKUP = 1;

/** The designer's own image, drawn instead of the game's ground. It does not affect the rules. */
export interface Backdrop {
  /** The cells that the image covers. After a resize, they may differ from the field. */
  readonly box: readonly [left: number, top: number, width: number, height: number];
  /** The terrain that the image depicts. The image is not drawn where `level.terrain` differs. */
  readonly terrain?: readonly string[];
  /** A PNG or JPEG file, in Base64. */
  readonly picture: string;
}

/** A level that has been checked, with every default filled in. */
export interface Level {
  readonly version: 1;
  readonly name: string;
  readonly description: string;
  readonly width: number;
  readonly height: number;
  /** One string a row, one key of `GROUNDS` a cell. */
  readonly terrain: readonly string[];
  /** A finer grid over the terrain, with an integer number of characters per cell side: "~" for water, "." for none. */
  readonly water?: readonly string[];
  /** Rows of heights from 0 to 1, stretched from corner to corner of the field. */
  readonly heights?: readonly (readonly number[])[];
  /** The genes of the search that its ships use, in place of the shipped ones, and the planner that they are for. */
  readonly genome?: { readonly planner?: PaperPreset; readonly genes: PaperGenome | Genome };
  readonly lanes: readonly Lane[];
  readonly towers: readonly (TowerForm & { readonly cell: Cell })[];
  /** The towers that the player may build. All, if absent. */
  readonly tools?: readonly TowerType[];
  readonly gold: number;
  readonly lives: number;
  readonly waves: readonly Wave[];
  /**
   * The digest of the waves, and the gold and lives, as the bots tuned them. An import uses them to detect edits. They
   * do not affect the rules.
   */
  readonly tuned?: { readonly digest: string; readonly gold: number; readonly lives: number };
  /** What plans each wave as a whole; "off" if absent. */
  readonly wavePlanner?: WavePlannerChoice;
  /** Multiplies the work that each of the wave planner's searches may take; 1 if absent. */
  readonly searchEffort?: number;
  /** The most that the ranks of all living traits may add up to; 0 if absent. */
  readonly traitPurse?: number;
  /** The share of its list price that each purchase during a wave adds to the next ones in that wave; 0 if absent. */
  readonly rushMarkup?: number;
  /** If absent, the level is drawn as plain grass and cobbles. */
  readonly land?: Land;
  readonly backdrop?: Backdrop;
  /** The size of a sandbox's crowd at the start. */
  readonly crowd: number;
}

/** A level without waves is a sandbox: towers are free, creeps spawn without end, and the game cannot be won. */
export function isSandbox(level: Level): boolean {
  return level.waves.length === 0;
}

export function isOnField(level: Level, [column, row]: Cell): boolean {
  const isInteger = Number.isInteger(column) && Number.isInteger(row);
  return isInteger && column >= 0 && row >= 0 && column < level.width && row < level.height;
}

export function getOfferedTowers(level: Level): readonly TowerType[] {
  const isUsable = (type: TowerType): boolean =>
    (!TOWERS[type].launchesBoat || hasSea(level)) && (!TOWERS[type].cures || Boolean(level.traitPurse));
  return level.tools ?? TOWER_TYPES.filter(isUsable);
}

export function hasSea(level: Level): boolean {
  return level.lanes.some((lane) => lane.kind === "sea");
}

/** How many characters of `water` lie along one side of a cell. */
export function getWaterDetail({ water, height }: Level): number {
  return water ? water.length / height : 1;
}

export function isWaterAt(level: Level, x: number, y: number): boolean {
  const detail = getWaterDetail(level);
  const isFineWater = level.water?.[Math.floor(y * detail)][Math.floor(x * detail)] === "~";
  return isFineWater || level.terrain[Math.floor(y)][Math.floor(x)] === "~";
}

/** A cell with any water in it is water. */
export function getGroundAt(level: Level, [column, row]: Cell): Ground {
  const detail = getWaterDetail(level);
  const hasWater = level.water
    ?.slice(row * detail, (row + 1) * detail)
    .some((waterRow) => waterRow.slice(column * detail, (column + 1) * detail).includes("~"));
  return GROUNDS[hasWater ? "~" : (level.terrain[row][column] as keyof typeof GROUNDS)];
}

export function isSameCell(a: Cell, b: Cell): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

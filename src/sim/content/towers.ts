// Every tower type, one row each. Schemas, the build bar, menus and bots all derive from these rows. A type's image and
// sound are the row of the same name in render/art/tower-art.ts.

/** What a tower does at one of its levels. The rules and the planners both read these rows. */
export interface TowerStats {
  /** Gold to build it, or to upgrade to it. */
  readonly cost: number;
  readonly rangeCells: number;
  readonly cooldownTicks: number;
  readonly pierceDamage: number;
  readonly blastDamage: number;
  readonly splashCells: number;
  /** The share of its speed that a creep loses. */
  readonly chill: number;
  readonly poisonDps: number;
  /** How long chill or poison lasts after the last hit. */
  readonly lingerTicks: number;
  /** A beam's damage rate before it ramps up. */
  readonly beamDps: number;
  /** Beam damage to each creep that a pulse hits, multiplied by the number of creeps hit, up to `MAX_ARCS`. */
  readonly arcDamage: number;
}

/** One of the two forms that a tower can take at its last upgrade. Both cost the same. */
export interface TopForm {
  readonly name: string;
  readonly summary: string;
}

/** Which stats a tower or a shot has. */
export interface TowerForm {
  readonly type: TowerType;
  /** From 1 to `TOP_LEVEL`. */
  readonly level: number;
  /** It took the alternative form at its last upgrade. */
  readonly isAlternative?: boolean;
}

export interface TowerRow {
  readonly name: string;
  readonly summary: string;
  /** A shot flies at one creep, a pulse strikes all in range, and a beam stays on one creep. */
  readonly delivery: "shot" | "pulse" | "beam";
  readonly flightTicks: number;
  /** It blocks nothing, may be built on paving, and is hidden from planners until it is revealed. */
  readonly isBuried?: true;
  /** It never fires. Planners treat its stats as real until it is revealed. */
  readonly isDecoy?: true;
  /** It aims only at creeps that have a trait, and its shot takes away their armour. */
  readonly cures?: true;
  /** No unit in its range can plan. */
  readonly jams?: true;
  /** Its weapon is on a patrol boat, which needs open water beside the tower and fires only at ships. */
  readonly launchesBoat?: true;
  /** Neither high ground nor fog changes its range. */
  readonly ignoresGround?: true;
  /** As built, and after each upgrade. */
  readonly levels: readonly TowerStats[];
  /** The choice at its last upgrade, if it has one. The usual form has the last of `levels`. */
  readonly topForms?: {
    readonly usual: TopForm;
    readonly alternative: TopForm & { readonly stats: TowerStats };
  };
}

/** Which creep a tower aims at: the one nearest to its goal, furthest from it, with the most life and shield, or nearest to the tower. */
export const TARGETINGS = ["first", "last", "strongest", "nearest"] as const;
export type Targeting = (typeof TARGETINGS)[number];
/** Added to the target rank of a recently poisoned creep, so that a poison tower prefers other targets. */
export const ALREADY_POISONED_RANK = 1e10;
/** Among creeps in squads, target ranks that differ by less than this rounding tolerance are tied. */
export const RANK_TOLERANCE = 1e-9;

export const TOP_LEVEL = 3;
/** Selling a tower returns this share of the gold spent on it. */
export const REFUND_SHARE = 0.7;
/** A beam that stays on one creep for `BEAM_RAMP_SECONDS` does `BEAM_PEAK` times its first damage. */
export const BEAM_PEAK = 5;
export const BEAM_RAMP_SECONDS = 2.5;
/** A patrol boat's guns cover what lies within 60° of its bow. This is the cosine. */
export const BOAT_ARC_COSINE = 0.5;
export const MAX_ARCS = 8;
/** The distance from which a spotter reveals a mine or decoy, and from which any creep reveals a decoy. */
export const SPOTTING_CELLS = 3;
export const UNMASKING_CELLS = 1.3;

const DEFAULT_STATS: TowerStats = {
  cost: 0,
  rangeCells: 0,
  cooldownTicks: 1,
  pierceDamage: 0,
  blastDamage: 0,
  splashCells: 0,
  chill: 0,
  poisonDps: 0,
  lingerTicks: 0,
  beamDps: 0,
  arcDamage: 0,
};

function createLevels(shared: Partial<TowerStats>, levelStats: Partial<TowerStats>[]): TowerStats[] {
  return levelStats.map((overrides) => ({ ...DEFAULT_STATS, ...shared, ...overrides }));
}

function createAlternative(
  name: string,
  summary: string,
  stats: Partial<TowerStats>,
): TopForm & { stats: TowerStats } {
  return { name, summary, stats: { ...DEFAULT_STATS, ...stats } };
}

// The build bar shows these in order.
const ROWS = {
  gun: {
    name: "Gun",
    summary: "Cheap, quick shots at one creep.",
    delivery: "shot",
    flightTicks: 6,
    levels: createLevels({ cooldownTicks: 18 }, [
      { cost: 50, rangeCells: 2.4, pierceDamage: 6 },
      { cost: 55, rangeCells: 2.7, pierceDamage: 11 },
      { cost: 90, rangeCells: 3, pierceDamage: 19 },
    ]),
    topForms: {
      usual: { name: "Gatling", summary: "The most damage for its gold." },
      alternative: createAlternative("Rifle", "Slow, heavy shots that reach the next road too.", {
        cost: 90,
        rangeCells: 4.2,
        cooldownTicks: 60,
        pierceDamage: 40,
      }),
    },
  },
  cannon: {
    name: "Cannon",
    summary: "Slow shells that splash a whole pack.",
    delivery: "shot",
    flightTicks: 20,
    levels: createLevels({ cooldownTicks: 66 }, [
      { cost: 80, rangeCells: 2.6, blastDamage: 20, splashCells: 1 },
      { cost: 85, rangeCells: 2.8, blastDamage: 38, splashCells: 1.1 },
      { cost: 130, rangeCells: 3, blastDamage: 66, splashCells: 1.25 },
    ]),
    topForms: {
      usual: { name: "Mortar", summary: "The heaviest blast." },
      alternative: createAlternative("Flak", "Wide shrapnel. It pierces, so padding is no help.", {
        cost: 130,
        rangeCells: 3,
        cooldownTicks: 66,
        pierceDamage: 52,
        splashCells: 1.45,
      }),
    },
  },
  frost: {
    name: "Frost",
    summary: "Slows all in range. The chill lingers.",
    delivery: "pulse",
    flightTicks: 0,
    levels: createLevels({ cooldownTicks: 30 }, [
      { cost: 60, rangeCells: 1.8, chill: 0.35, lingerTicks: 150 },
      { cost: 50, rangeCells: 2.1, chill: 0.45, lingerTicks: 180 },
      { cost: 80, rangeCells: 2.4, chill: 0.55, lingerTicks: 210 },
    ]),
    topForms: {
      usual: { name: "Glacier", summary: "The deepest chill." },
      alternative: createAlternative("Hail", "Chills less, and batters all in range.", {
        cost: 80,
        rangeCells: 2.4,
        cooldownTicks: 30,
        chill: 0.35,
        lingerTicks: 150,
        blastDamage: 7,
      }),
    },
  },
  venom: {
    name: "Venom",
    summary: "Poison that ignores shields. It lingers, but does not stack.",
    delivery: "shot",
    flightTicks: 10,
    levels: createLevels({ cooldownTicks: 42, lingerTicks: 240 }, [
      { cost: 70, rangeCells: 2.4, poisonDps: 7 },
      { cost: 75, rangeCells: 2.6, poisonDps: 13 },
      { cost: 115, rangeCells: 2.8, poisonDps: 22 },
    ]),
    topForms: {
      usual: { name: "Viper", summary: "The strongest poison, one creep at a time." },
      alternative: createAlternative("Gas", "Weaker poison, for a whole pack at once.", {
        cost: 115,
        rangeCells: 2.8,
        cooldownTicks: 60,
        lingerTicks: 240,
        poisonDps: 14,
        splashCells: 1.2,
      }),
    },
  },
  beam: {
    name: "Beam",
    summary: `Holds one creep, and ramps up to ${BEAM_PEAK}× damage.`,
    delivery: "beam",
    flightTicks: 0,
    levels: createLevels({}, [
      { cost: 100, rangeCells: 2.4, beamDps: 11 },
      { cost: 100, rangeCells: 2.6, beamDps: 21 },
      { cost: 150, rangeCells: 2.8, beamDps: 36 },
    ]),
    topForms: {
      usual: { name: "Lance", summary: "The hottest beam." },
      alternative: createAlternative("Lens", "Cooler, but holds its creep from much further off.", {
        cost: 150,
        rangeCells: 4,
        beamDps: 23,
      }),
    },
  },
  wall: {
    name: "Wall",
    summary: "Cuts the legs that cross it. Upgrades add spikes.",
    delivery: "pulse",
    flightTicks: 0,
    ignoresGround: true,
    levels: createLevels({ cooldownTicks: 20 }, [
      { cost: 10 },
      { cost: 30, rangeCells: 1.2, pierceDamage: 3 },
      { cost: 50, rangeCells: 1.3, pierceDamage: 7 },
    ]),
  },
  mine: {
    name: "Mine",
    summary: "Unseen until it goes off, then shunned for that wave. It blocks nothing, and may go on paving.",
    delivery: "shot",
    flightTicks: 1,
    isBuried: true,
    ignoresGround: true,
    levels: createLevels({ cooldownTicks: 300, rangeCells: 0.7 }, [
      { cost: 35, blastDamage: 55, splashCells: 1.1 },
      { cost: 45, blastDamage: 110, splashCells: 1.25 },
      { cost: 70, blastDamage: 200, splashCells: 1.4 },
    ]),
  },
  jammer: {
    name: "Jammer",
    summary: "Units in range cannot replan, and mines that go off there stay secret.",
    delivery: "pulse",
    flightTicks: 0,
    jams: true,
    levels: createLevels({}, [
      { cost: 60, rangeCells: 2.2 },
      { cost: 40, rangeCells: 2.6 },
      { cost: 60, rangeCells: 3 },
    ]),
  },
  harbour: {
    name: "Harbour",
    summary: "Keeps a patrol boat out. Its guns bear forward, on ships only.",
    delivery: "shot",
    flightTicks: 8,
    launchesBoat: true,
    ignoresGround: true,
    levels: createLevels({ cooldownTicks: 20 }, [
      { cost: 90, rangeCells: 2.6, pierceDamage: 8, blastDamage: 5 },
      { cost: 90, rangeCells: 2.8, pierceDamage: 15, blastDamage: 9 },
      { cost: 140, rangeCells: 3, pierceDamage: 26, blastDamage: 16 },
    ]),
  },
  coil: {
    name: "Coil",
    summary: "Shocks all in range, and the more they are, the harder. It makes a wave spread out.",
    delivery: "pulse",
    flightTicks: 0,
    levels: createLevels({ cooldownTicks: 45 }, [
      { cost: 90, rangeCells: 2, arcDamage: 2.5 },
      { cost: 90, rangeCells: 2.2, arcDamage: 4.5 },
      { cost: 135, rangeCells: 2.4, arcDamage: 7.5 },
    ]),
  },
  decoy: {
    name: "Decoy",
    summary: "Harmless, but the enemy takes it for a top gun, until a creep walks right past it.",
    delivery: "shot",
    flightTicks: 6,
    isDecoy: true,
    levels: createLevels({ cooldownTicks: 18 }, [
      { cost: 25, rangeCells: 2.6, pierceDamage: 19 },
      { cost: 20, rangeCells: 2.8, pierceDamage: 19, blastDamage: 10, splashCells: 1 },
      { cost: 30, rangeCells: 3, pierceDamage: 38, blastDamage: 20, splashCells: 1.25 },
    ]),
  },
  cure: {
    name: "Cure",
    summary: "Strips the armour from one creep at a time. Cure half of a strain's hosts, and it dies.",
    delivery: "shot",
    flightTicks: 8,
    cures: true,
    levels: createLevels({}, [
      { cost: 70, rangeCells: 2.4, cooldownTicks: 54 },
      { cost: 60, rangeCells: 2.7, cooldownTicks: 32 },
      { cost: 80, rangeCells: 3, cooldownTicks: 18 },
    ]),
  },
} satisfies Record<string, TowerRow>;

export type TowerType = keyof typeof ROWS;
/** The towers that have a choice of two top forms. */
export type ForkedTowerType = {
  [Type in TowerType]: (typeof ROWS)[Type] extends { topForms: object } ? Type : never;
}[TowerType];
export const TOWERS: Readonly<Record<TowerType, TowerRow>> = ROWS;
export const TOWER_TYPES = Object.keys(ROWS) as readonly TowerType[];

/** A fixed set of plain towers, so that a new row changes no measurement. */
export const BENCHMARK_TOWERS = [
  "gun",
  "cannon",
  "frost",
  "venom",
  "beam",
  "wall",
] as const satisfies TowerType[];

/**
 * Nothing can be built within this distance of a start or a goal: all routes meet there, so no creep could avoid it. It
 * equals the longest range of the original towers, and is constant so that a new row cannot invalidate an old replay's
 * commands.
 */
export const KEEP_OUT_CELLS = 3;

export function getTowerStats({ type, level, isAlternative }: TowerForm): TowerStats {
  return isAlternative ? TOWERS[type].topForms!.alternative.stats : TOWERS[type].levels[level - 1];
}

/** Whether a tower of this type and level may have the alternative form. */
export function hasAlternative({ type, level }: TowerForm): boolean {
  return level === TOP_LEVEL && TOWERS[type].topForms !== undefined;
}

/** The stats of every form of every tower. */
export const ALL_STATS: readonly TowerStats[] = Object.values(TOWERS).flatMap(({ levels, topForms }) =>
  topForms ? [...levels, topForms.alternative.stats] : levels,
);

/** The cells of the `towers` that block movement. */
export function getBlockedCells<Cell>(
  towers: readonly { readonly type: TowerType; readonly cell: Cell }[],
): Cell[] {
  return towers.filter(({ type }) => !TOWERS[type].isBuried).map(({ cell }) => cell);
}

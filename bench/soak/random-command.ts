import * as z from "zod";
import { commandSchema } from "../../src/formats/saves/replay-file.ts";
import { findGroundRefusal } from "../../src/sim/building/building.ts";
import type { Command } from "../../src/sim/commands.ts";
import { CREEP_TYPES_BY_LANE_KIND } from "../../src/sim/content/creeps.ts";
import type { Simulation } from "../../src/sim/simulation.ts";
import type { SoakRandom } from "./soak-random.ts";

/** Every command that a replay can hold, as JSON Schema, so a new command or tower is played without being named here. */
const SHAPES = z.toJSONSchema(commandSchema).oneOf.flatMap((shape) => {
  const { type } = shape.properties;
  return (type.enum ?? [type.const]).map((name) => ({ name, shape }));
});
export const COMMAND_TYPES = SHAPES.map(({ name }) => name);

/** How much more often than the others these commands are drawn. */
const WEIGHTS = { build: 8, upgrade: 5, sell: 2, undo: 2 };
const WEIGHTED_SHAPES = SHAPES.flatMap((entry) => Array(WEIGHTS[entry.name] ?? 1).fill(entry));

/** Planning is most of a game's cost, so quotas are small. With 0, every creep keeps to its fallback route. */
export const QUOTAS = [0, 50, 200, 200, 500, 2000];

/** Enough for the wave planner to try some hundreds of plans on a small level. */
export const SEARCH_QUOTA = 4000;

/** The number of random cells that a build command samples to find a buildable one. */
const CELL_ATTEMPTS = 10;

/** Fields whose whole range would be mostly refused, or too slow to play. */
const FIELDS = {
  cell: pickRandomCell,
  quota: (random) => random.pick([...QUOTAS, SEARCH_QUOTA]),
  budgetMs: (random) => random.pick([0.1, 2, 8]),
  isAlternative: (random) => random.nextBoolean(0.8),
  size: (random) => random.between(0, 8),
  lane: (random, { level }) =>
    random.nextBoolean(0.1) ? level.lanes.length : random.nextInt(level.lanes.length),
  creep: (random, { level }) => random.pick(CREEP_TYPES_BY_LANE_KIND[random.pick(level.lanes).kind]),
  life: (random) => random.pick([0.001, 30, 300, 1e9]),
};

/** A well-formed command, which the rules may well refuse. */
export function createRandomCommand(random: SoakRandom, sim: Simulation): Command {
  const { name: type, shape: commandShape } = random.pick(WEIGHTED_SHAPES);
  const generateValue = (shape, field = "", earlierFields = {}) => {
    if (field in FIELDS) return FIELDS[field](random, sim, earlierFields);
    if ("const" in shape) return shape.const;
    if (shape.enum) return random.pick(shape.enum);
    if (shape.type === "boolean") return random.nextBoolean(0.3);
    if (shape.type === "number" || shape.type === "integer") {
      const { minimum = 0, maximum = minimum + 10 } = shape;
      const inside = minimum + random.nextFloat() * Math.min(10, maximum - minimum);
      return random.pick([minimum, maximum, shape.type === "number" ? inside : Math.floor(inside)]);
    }
    if (shape.type !== "object") throw new Error(`add a command's "${field}" to FIELDS`);
    const names = Object.keys(shape.properties).filter(
      (name) => name !== "tick" && (shape.required?.includes(name) || random.nextBoolean(0.4)),
    );
    return names.reduce(
      (fields, name) => ({ ...fields, [name]: generateValue(shape.properties[name], name, fields) }),
      {},
    );
  };
  return { ...generateValue(commandShape), type };
}

/** Usually a cell where the command may succeed. Otherwise any cell, up to one outside the field. */
function pickRandomCell(random: SoakRandom, { level, world, navigators }: Simulation, { tower: newTower }) {
  const pickNearbyCell = (point) => point.map((coordinate) => Math.floor(coordinate) + random.between(-1, 1));
  const pickAnyCell = () => [random.between(-1, level.width), random.between(-1, level.height)];
  if (random.nextBoolean(0.15)) return pickAnyCell();
  if (!newTower) return random.pick(world.towers)?.cell ?? pickAnyCell();
  const cells = random.list(CELL_ATTEMPTS, CELL_ATTEMPTS, () => {
    const [tower, creep] = [random.pick(world.towers), random.pick(world.creeps)];
    if (tower && random.nextBoolean(0.3)) return pickNearbyCell(tower.cell);
    if (!creep || random.nextBoolean(0.3)) return pickAnyCell();
    return pickNearbyCell(
      random.nextBoolean(0.5)
        ? [creep.x, creep.y]
        : navigators[creep.lane].getWaypointPosition(random.pick(creep.route)),
    );
  });
  return cells.find((cell) => !findGroundRefusal(level, cell, newTower)) ?? cells[0];
}

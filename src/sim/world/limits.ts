/** Far above any real level. They bound the cost of the worst valid file to seconds and megabytes. */
export const LIMITS = {
  /** Of a level's name, and of a lane's. */
  nameCharacters: 100,
  descriptionCharacters: 500,
  sideCells: 128,
  /** Characters of a level's `water` along a cell's side, and along the field's. */
  waterDetail: 8,
  waterSide: 512,
  heightsSide: 513,
  lanes: 16,
  linesPerLane: 64,
  waypointsPerLine: 32,
  /** Over all lanes. */
  legs: 30_000,
  towers: 1000,
  waves: 200,
  groupsPerWave: 50,
  creepsPerWave: 2000,
  crowd: 2000,
  /** Six hours. */
  ticks: 1_296_000,
} as const;

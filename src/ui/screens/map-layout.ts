// The layout of the campaign map.
import { CAMPAIGN } from "../../levels/campaign/campaign.ts";
import { type LevelId, getUnlockingLevels } from "../../levels/campaign/progress.ts";
import { Random } from "../../planners/core/random.ts";
import type { Land, Point } from "../../sim/world/level.ts";
import { lerpPoint, getPointDistance } from "../../sim/navigation/polyline.ts";

export const [MAP_WIDTH, MAP_HEIGHT] = [1200, 860];

/** Each level's position, which is inside its chapter's land. */
// prettier-ignore
export const LEVEL_POSITIONS: Readonly<Record<LevelId, Point>> = {
  "first-light": [165, 295], "open-field": [305, 205], "thick-skin": [455, 265], "winding-road": [320, 380],
  "slow-poison": [155, 520], "three-gates": [175, 690], "false-front": [335, 690], "two-lanes": [440, 565],
  headlands: [675, 735], "two-fronts": [860, 585], "high-passes": [700, 525], "the-ravine": [605, 395],
  "shield-wall": [630, 190], "plague-road": [805, 180], "last-stand": [865, 345], "the-hive": [1040, 335],
};

/** The position of each chapter's name, on the sea beside its land. */
export const CHAPTER_LABEL_POSITIONS: Readonly<Record<Land, Point>> = {
  meadow: [215, 75],
  marsh: [400, 822],
  coast: [900, 770],
  blight: [1050, 48],
};

// prettier-ignore
const COAST_POINTS: readonly Point[] = [
  [70, 740], [75, 600], [45, 470], [80, 330], [130, 190], [270, 130], [400, 150], [500, 70], [680, 50],
  [830, 85], [980, 90], [1100, 170], [1150, 310], [1115, 450], [1000, 480], [935, 520], [940, 620],
  [850, 665], [775, 610], [745, 650], [775, 770], [660, 805], [585, 725], [520, 715], [420, 770], [290, 750], [180, 805],
];

const random = new Random("campaign map");

function roughenPolygon(polygon: readonly Point[]): Point[] {
  return polygon.flatMap((point, index) => {
    const next = polygon[(index + 1) % polygon.length];
    const [x, y] = lerpPoint(point, next, 0.5);
    const sampleJitter = (): number => (random.nextFloat() - 0.5) * 0.36 * getPointDistance(point, next);
    return [point, [x + sampleJitter(), y + sampleJitter()] as const];
  });
}

export const COAST_PATH = `M${roughenPolygon(roughenPolygon(COAST_POINTS)).join("L")}z`;

/**
 * The outlines of the lands that are drawn over the meadow. They extend into the sea, and are clipped to `COAST_PATH`.
 */
// prettier-ignore
export const LAND_OUTLINES = Object.entries({
  marsh: [[0, 430], [130, 425], [260, 490], [400, 470], [520, 450], [620, 600], [600, 860], [0, 860]],
  coast: [[530, 300], [700, 250], [1200, 420], [1200, 860], [540, 860], [535, 700], [555, 580], [505, 450]],
  blight: [[520, 0], [1200, 0], [1200, 560], [960, 500], [850, 460], [770, 370], [700, 290], [570, 265], [540, 150]],
} as const).map(([land, polygon]) => ({ land: land as Land, outline: `M${roughenPolygon(roughenPolygon(polygon)).join("L")}z` }));

/**
 * A quadratic Bézier curve to each level from every level that unlocks it. Main roads alternate their direction of
 * curvature.
 */
const ROAD_CURVES = CAMPAIGN.flatMap((to, levelIndex) =>
  getUnlockingLevels(to).map((from, prerequisiteIndex) => {
    const [start, end] = [LEVEL_POSITIONS[from], LEVEL_POSITIONS[to]];
    const [x, y] = lerpPoint(start, end, 0.5);
    const isShortcut = prerequisiteIndex > 0;
    const curvature = isShortcut ? 0.1 : levelIndex % 2 ? -0.2 : 0.2;
    const controlPoint: Point = [x + curvature * (end[1] - start[1]), y - curvature * (end[0] - start[0])];
    return { from, isShortcut, curve: [start, controlPoint, end] };
  }),
);

export const ROADS = ROAD_CURVES.map(({ from, isShortcut, curve: [start, controlPoint, end] }) => ({
  from,
  isShortcut,
  path: `M${start}Q${controlPoint} ${end}`,
}));

const ROAD_SAMPLES = ROAD_CURVES.flatMap(({ curve: [from, controlPoint, to] }) =>
  Array.from({ length: 12 }, (_, step) =>
    lerpPoint(lerpPoint(from, controlPoint, step / 12), lerpPoint(controlPoint, to, step / 12), step / 12),
  ),
);

/** An ellipse. */
export type Region = readonly [x: number, y: number, halfWidth: number, halfHeight: number];

/**
 * Returns random points in `regions` that are more than `spacing` apart, and clear of `ROAD_SAMPLES` and
 * `LEVEL_POSITIONS`.
 */
export function scatterPoints(regions: readonly Region[], spacing: number): Point[] {
  const scatterRandom = new Random(`scatter ${spacing}`);
  const points: Point[] = [];
  for (const [x, y, halfWidth, halfHeight] of regions) {
    for (
      let remainingAttempts = (8 * halfWidth * halfHeight) / spacing ** 2;
      remainingAttempts > 0;
      remainingAttempts--
    ) {
      const [angle, radius] = [2 * Math.PI * scatterRandom.nextFloat(), Math.sqrt(scatterRandom.nextFloat())];
      const candidate: Point = [
        Math.round(x + Math.cos(angle) * radius * halfWidth),
        Math.round(y + Math.sin(angle) * radius * halfHeight),
      ];
      const centre: Point = [candidate[0], candidate[1] - spacing / 2];
      const isClear = (obstacles: readonly Point[], clearance: number): boolean =>
        obstacles.every((obstacle) => getPointDistance(obstacle, centre) > clearance);
      if (
        isClear(ROAD_SAMPLES, 12 + 0.7 * spacing) &&
        isClear(Object.values(LEVEL_POSITIONS), 52) &&
        points.every((point) => getPointDistance(point, candidate) > spacing)
      )
        points.push(candidate);
    }
  }
  return points;
}

/**
 * A lane joins a start to a goal. On a `land` lane creeps walk from waypoint to waypoint, on a `sea` lane
 * ships sail any open water, and on a `heights` lane climbers cross any dry ground.
 */
export const LANE_KINDS = ["land", "sea", "heights"] as const;
export type LaneKind = (typeof LANE_KINDS)[number];

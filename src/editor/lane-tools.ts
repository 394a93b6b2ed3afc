// Editor settings for each lane kind. The rules for each kind are in `LANE_MODULES`.
import type { LaneKind } from "../sim/navigation/lane-kind.ts";

/** The tool that draws one kind of lane. */
export interface LaneTool {
  readonly name: string;
  readonly key: string;
  readonly hint: string;
  /** Names the edit in the undo button's tooltip. */
  readonly undoLabel: string;
  /** Completes "Drag across the field to …". */
  readonly purpose: string;
  /** New lanes are given ids such as "road-1". */
  readonly idPrefix: string;
  /** The plural noun for the lane's creeps. */
  readonly travellers: string;
  /** The label of the option that paints the ground under a new lane. Null if the lane kind needs no painted ground. */
  readonly groundOption: string | null;
  /** Whether the editor suggests raising hills when the level has no `heights`. */
  readonly needsHills: boolean;
}

export const LANE_TOOLS: Readonly<Record<LaneKind, LaneTool>> = {
  land: {
    name: "Road",
    key: "r",
    hint: "Drag from where creeps start to their goal. Lines of waypoints are laid across the road.",
    undoLabel: "draw a road",
    purpose: "draw a road",
    idPrefix: "road",
    travellers: "Creeps",
    groundOption: "Pave it",
    needsHills: false,
  },
  sea: {
    name: "Sea lane",
    key: "s",
    hint: "Drag from where ships start to their goal. They may sail any water between.",
    undoLabel: "draw a sea lane",
    purpose: "dig a way for ships",
    idPrefix: "sea",
    travellers: "Ships",
    groundOption: "Dig a channel",
    needsHills: false,
  },
  heights: {
    name: "Climb",
    key: "c",
    hint: "Drag from where climbers start to their goal. They cross any dry ground, and shun slopes.",
    undoLabel: "draw a climb",
    purpose: "mark a way for climbers",
    idPrefix: "climb",
    travellers: "Climbers",
    groundOption: null,
    needsHills: true,
  },
};

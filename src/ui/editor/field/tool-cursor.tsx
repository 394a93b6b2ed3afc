import type { VNode } from "preact";
import type { EditorSession } from "../../../editor/editor-session.ts";
import {
  alignBrush,
  findCellsUnderBrush,
  getNearestCell,
  snapToHalfCell,
} from "../../../editor/field-geometry.ts";
import { findPartAt } from "../../../editor/parts.ts";
import { isPaint, getEffectivePaintMode, getWidthSettingKey } from "../../../editor/tool-settings.ts";
import { getSelectedTowerForm } from "../../../editor/tower-forms.ts";
import type { Point } from "../../../sim/world/level.ts";
import { PartMark, RangeMark, TowerMark } from "./marks.tsx";

/** Outlines what the selected tool would change if it were used at `position`. */
export function ToolCursor({
  session,
  position,
  hitRadiusCells,
}: {
  session: EditorSession;
  position: Point;
  hitRadiusCells: number;
}): VNode {
  const { level, settings } = session;
  const { tool } = settings;
  const widthKey = getWidthSettingKey(settings);
  const width = widthKey ? settings[widthKey] : 1;
  const renderRing = ([x, y]: Point, radius: number): VNode => (
    <circle class="aim" cx={x} cy={y} r={radius} />
  );

  if (tool === "move" || tool === "erase") {
    const part = session.isStroking ? null : findPartAt(level, position, hitRadiusCells, session.lane);
    if (part) return <PartMark level={level} part={part} variant="aimed" />;
    return renderRing(position, 0.1);
  }
  if (tool === "line" || tool === "waypoint") return renderRing(snapToHalfCell(level, position), 0.2);
  if (tool === "tower") {
    const tower = { ...getSelectedTowerForm(settings), cell: getNearestCell(level, position) };
    return (
      <g opacity={0.75}>
        <RangeMark level={level} tower={tower} />
        <TowerMark tower={tower} />
      </g>
    );
  }
  if (!isPaint(tool) || getEffectivePaintMode(settings) === "coast") return renderRing(position, width / 2);
  const centre = alignBrush(position, width);
  const squares = findCellsUnderBrush(level, centre, centre, width / 2).map((cell) => `M${cell}h1v1h-1z`);
  return <path class="aim" d={squares.join("")} />;
}

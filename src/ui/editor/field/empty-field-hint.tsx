import type { VNode } from "preact";
import type { EditorSession } from "../../../editor/editor-session.ts";
import { LANE_TOOLS } from "../../../editor/lane-tools.ts";
import { isLaneTool } from "../../../editor/tool-settings.ts";

/** Shown over a field that has no lane, while a tool that draws lanes is selected. */
export function EmptyFieldHint({ session }: { session: EditorSession }): VNode | null {
  const { tool } = session.settings;
  if (!isLaneTool(tool) || session.level.lanes.length > 0 || session.isStroking) return null;
  return (
    <p class="empty-hint">
      Drag across the field to {LANE_TOOLS[tool].purpose}
      <small>Or import a Tiled map, a heightmap or a sea map.</small>
    </p>
  );
}

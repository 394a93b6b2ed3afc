import type { VNode } from "preact";
import type { EditorSession } from "../../editor/editor-session.ts";
import { isPaint, type Tool } from "../../editor/tool-settings.ts";
import { PALETTE } from "../../render/art/palette.ts";
import { SPRITE_URLS } from "../../render/art/sprites.ts";
import { LANE_KINDS } from "../../sim/navigation/lane-kind.ts";
import { TowerIcon } from "../icons.tsx";
import { EditorIcon } from "./editor-icons.tsx";
import { PAINT_COLOURS, TOOL_INFO } from "./tool-info.ts";

const TOOL_GROUPS: Record<string, readonly Tool[]> = {
  Arrange: ["move", "erase", "tower"],
  Lanes: [...LANE_KINDS, "line", "waypoint"],
  Ground: ["grass", "paving", "bridge", "rock", "forest", "water", "fog", "height"],
};
const SPRITES = { grass: "flowers", bridge: "bridge", rock: "rock", forest: "tree" } as const;

export function Toolbar({ session }: { session: EditorSession }): VNode {
  const renderToolIcon = (tool: Tool): VNode => {
    if (tool === "tower") return <TowerIcon type={session.settings.tower} />;
    if (tool === "grass" || tool === "bridge" || tool === "rock" || tool === "forest")
      return <img src={SPRITE_URLS[SPRITES[tool]]} alt="" />;
    return <EditorIcon name={tool} />;
  };
  return (
    <div class="toolbar">
      {Object.entries(TOOL_GROUPS).map(([name, tools]) => (
        <div role="group" aria-label={name}>
          <small aria-hidden="true">{name}</small>
          {tools.map((tool) => (
            <button
              aria-pressed={session.settings.tool === tool}
              aria-keyshortcuts={TOOL_INFO[tool].key}
              title={TOOL_INFO[tool].hint}
              onClick={() => session.changeSettings({ tool })}
            >
              <span
                class="tool-icon"
                style={{ background: isPaint(tool) ? PALETTE[PAINT_COLOURS[tool]] : "" }}
              >
                {renderToolIcon(tool)}
              </span>
              {TOOL_INFO[tool].name}
              <kbd aria-hidden="true">{TOOL_INFO[tool].key.toUpperCase()}</kbd>
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}

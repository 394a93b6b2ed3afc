import type { VNode } from "preact";
import type { EditorSession } from "../../editor/editor-session.ts";
import { SCULPT_MODES } from "../../editor/heights.ts";
import { LANE_TOOLS } from "../../editor/lane-tools.ts";
import type { Part } from "../../editor/parts.ts";
import {
  isLaneTool,
  isPaint,
  MAX_BRUSH_CELLS,
  getEffectivePaintMode,
  listPaintModes,
  getWidthSettingKey,
} from "../../editor/tool-settings.ts";
import { getSelectedTowerForm } from "../../editor/tower-forms.ts";
import { pluralize } from "../../formats/plural.ts";
import { TOWER_TYPES, TOWERS } from "../../sim/content/towers.ts";
import type { Level } from "../../sim/world/level.ts";
import { TowerIcon } from "../icons.tsx";
import { EditorIcon } from "./editor-icons.tsx";
import { TowerFormChoice } from "./panels/tower-form-choice.tsx";
import { ButtonGroup, Checkbox } from "./panels/form-controls.tsx";
import { TOOL_INFO } from "./tool-info.ts";

const PAINT_MODE_NAMES = { cells: "Brush", coast: "Fine coast", fill: "Fill" };

/** The selected tool's settings, or the selected part and a button that removes it. */
export function ToolSettingsBar({ session }: { session: EditorSession }): VNode {
  const { settings, part } = session;
  const { tool } = settings;
  const groundOption = isLaneTool(tool) ? LANE_TOOLS[tool].groundOption : null;
  const widthKey = getWidthSettingKey(settings);
  return (
    <div class="settings" role="group" aria-label="Tool settings">
      <b class={part ? "" : "tool-name"}>{part ? describePart(session.level, part) : TOOL_INFO[tool].name}</b>
      {part?.kind === "tower" && (
        <TowerFormChoice
          form={session.level.towers[part.index]}
          onPick={(form) => session.changeSelectedTower(form)}
        />
      )}
      {part && (
        <button onClick={() => session.removeSelected()}>
          <EditorIcon name="remove" />{" "}
          {part.kind === "start" || part.kind === "goal" ? "Remove the lane" : "Remove"}
        </button>
      )}
      {isPaint(tool) && (
        <ButtonGroup
          label="Paint mode"
          options={listPaintModes(tool)}
          value={getEffectivePaintMode(settings)}
          renderOption={(paintMode) => PAINT_MODE_NAMES[paintMode]}
          onPick={(paintMode) => session.changeSettings({ paintMode })}
        />
      )}
      {tool === "height" && (
        <ButtonGroup
          label="Sculpting"
          options={SCULPT_MODES}
          value={settings.sculpt}
          renderOption={(sculpt) => sculpt[0].toUpperCase() + sculpt.slice(1)}
          onPick={(sculpt) => session.changeSettings({ sculpt })}
        />
      )}
      {groundOption && (
        <Checkbox
          isChecked={settings.laysGround}
          onToggle={(laysGround) => session.changeSettings({ laysGround })}
        >
          {groundOption}
        </Checkbox>
      )}
      {widthKey && (
        <label class="width" title="[ and ]">
          Width
          <input
            type="range"
            min={1}
            max={MAX_BRUSH_CELLS}
            value={settings[widthKey]}
            onInput={(event) => session.changeSettings({ [widthKey]: event.currentTarget.valueAsNumber })}
          />
          <span aria-hidden="true">
            {settings[widthKey]}
            <span class="unit"> {pluralize(settings[widthKey], "cell")}</span>
          </span>
        </label>
      )}
      {tool === "tower" && (
        <>
          <ButtonGroup
            label="Type"
            options={TOWER_TYPES}
            value={settings.tower}
            renderOption={(type) => <TowerIcon type={type} />}
            describeOption={(type) => TOWERS[type].name}
            onPick={(tower) => session.changeSettings({ tower })}
          />
          <TowerFormChoice
            form={getSelectedTowerForm(settings)}
            onPick={({ level, isAlternative = false }) =>
              session.changeSettings({ towerLevel: level, isAlternative })
            }
          />
        </>
      )}
    </div>
  );
}

function describePart({ lanes, towers }: Level, part: Part): string {
  if (part.kind === "tower") return TOWERS[towers[part.index].type].name;
  const { id } = lanes[part.lane];
  if (part.kind === "line") return `Line ${part.line + 1} of ${id}`;
  if (part.kind === "waypoint") return `A waypoint on line ${part.line + 1} of ${id}`;
  return `The ${part.kind} of ${id}`;
}

import type { VNode } from "preact";
import type { EditorSession } from "../../../editor/editor-session.ts";
import { LANE_TOOLS } from "../../../editor/lane-tools.ts";
import { changeLane, removeLane, renameLane, reverseLane } from "../../../editor/lanes.ts";
import { formatCount } from "../../../formats/plural.ts";
import { LANE_KINDS } from "../../../sim/navigation/lane-kind.ts";
import { LANE_MODULES } from "../../../sim/navigation/lanes.ts";
import type { Lane } from "../../../sim/world/level.ts";
import { LIMITS } from "../../../sim/world/limits.ts";
import { NumberField, TextField } from "../../controls/fields.tsx";
import { EditorIcon } from "../editor-icons.tsx";
import { TOOL_INFO } from "../tool-info.ts";

const AXES = ["x", "y"];

function describeLane({ kind, lines }: Lane): string {
  if (!LANE_MODULES[kind].hasLines) return `for ${LANE_TOOLS[kind].travellers.toLowerCase()}`;
  return `${formatCount(lines.length, "line")}, ${formatCount(lines.flat().length, "waypoint")}`;
}

export function LanesPanel({ session }: { session: EditorSession }): VNode {
  return (
    <>
      {session.level.lanes.map((lane, index) => (
        <section class="collapsible" key={index}>
          <button
            aria-expanded={session.lane === index}
            onClick={() => session.select(session.lane === index ? null : index)}
          >
            <EditorIcon name={lane.kind} /> <b>{lane.id}</b> <small>{describeLane(lane)}</small>
          </button>
          {session.lane === index && <LaneForm session={session} index={index} />}
        </section>
      ))}
      <section>
        <p class="quiet">To add a lane, take its tool and drag on the field from start to goal.</p>
        <div class="form-row">
          {LANE_KINDS.map((tool) => (
            <button
              aria-label={`New ${TOOL_INFO[tool].name.toLowerCase()}`}
              onClick={() => session.changeSettings({ tool })}
            >
              {TOOL_INFO[tool].name}
            </button>
          ))}
        </div>
      </section>
    </>
  );
}

function LaneForm({ session, index }: { session: EditorSession; index: number }): VNode {
  const { level } = session;
  const lane = level.lanes[index];
  const setEndpointCoordinate = (endpoint: "start" | "goal", axis: number, value: number): void =>
    session.edit(
      `move a ${endpoint}`,
      (current) => changeLane(current, index, { [endpoint]: lane[endpoint].with(axis, value) }),
      true,
    );
  const handleRemove = (): void => {
    session.select(null);
    session.edit("remove a lane", (current) => removeLane(current, index));
  };
  return (
    <>
      <TextField
        label="Lane's name"
        value={lane.id}
        maxCharacters={LIMITS.nameCharacters}
        usedNames={level.lanes.filter((otherLane) => otherLane !== lane).map(({ id }) => id)}
        onCommit={(id) => session.edit("rename a lane", (current) => renameLane(current, index, id))}
      />
      <div class="form-row">
        {(["start", "goal"] as const).flatMap((endpoint) =>
          AXES.map((name, axis) => (
            <NumberField
              label={`${endpoint === "start" ? "Start" : "Goal"} ${name}`}
              value={lane[endpoint][axis]}
              min={0}
              max={axis === 0 ? level.width : level.height}
              step={0.5}
              onCommit={(value) => setEndpointCoordinate(endpoint, axis, value)}
            />
          )),
        )}
      </div>
      <div class="form-row">
        <button onClick={() => session.edit("reverse a lane", (current) => reverseLane(current, index))}>
          Reverse
        </button>
        <button onClick={handleRemove}>Remove lane</button>
      </div>
    </>
  );
}

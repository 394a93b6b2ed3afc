import type { VNode } from "preact";
import type { EditorSession } from "../../../editor/editor-session.ts";
import { changeGroup, MAX_TOUGHNESS, removeGroup } from "../../../editor/waves.ts";
import {
  CREEP_TYPES,
  CREEPS,
  type CreepType,
  CREEP_TYPES_BY_LANE_KIND,
} from "../../../sim/content/creeps.ts";
import type { WaveGroup } from "../../../sim/world/level.ts";
import { LIMITS } from "../../../sim/world/limits.ts";
import { NumberField } from "../../controls/fields.tsx";
import { IconButton } from "../editor-icons.tsx";

const NUMBER_FIELDS = [
  { field: "count", label: "Count", min: 1, max: LIMITS.creepsPerWave },
  { field: "toughness", label: "Life ×", min: 0.01, max: MAX_TOUGHNESS, step: 0.05 },
  { field: "delaySeconds", label: "Delay, s", min: 0, max: 600, step: 0.5 },
  { field: "spacingSeconds", label: "Gap, s", min: 0, max: 60, step: 0.1 },
] as const;

interface GroupFormProps {
  session: EditorSession;
  waveIndex: number;
  groupIndex: number;
  isInvalid: boolean;
}

/** The form for one wave group: creeps of one type that enter one lane in sequence. */
export function GroupForm({ session, waveIndex, groupIndex, isInvalid }: GroupFormProps): VNode {
  const { lanes, waves } = session.level;
  const group = waves[waveIndex].groups[groupIndex];
  const updateGroup = (changes: Partial<WaveGroup>): void =>
    session.edit("change a wave", (current) => changeGroup(current, waveIndex, groupIndex, changes), true);
  const hasLane = (type: CreepType): boolean =>
    lanes.some(({ kind }) => CREEP_TYPES_BY_LANE_KIND[kind].includes(type));
  return (
    <div class={isInvalid ? "group invalid" : "group"} role="group" aria-label={`Group ${groupIndex + 1}`}>
      <div class="form-row">
        <label class="form-field">
          Enemy
          <select
            value={group.creep}
            onChange={(event) => updateGroup({ creep: event.currentTarget.value as CreepType })}
          >
            {CREEP_TYPES.filter((type) => type === group.creep || hasLane(type)).map((type) => (
              <option key={type} value={type}>
                {CREEPS[type].name}
              </option>
            ))}
          </select>
        </label>
        <label class="form-field">
          Lane
          <select value={group.lane} onChange={(event) => updateGroup({ lane: event.currentTarget.value })}>
            {lanes.every(({ id }) => id !== group.lane) && (
              <option value={group.lane}>{group.lane} (lost)</option>
            )}
            {lanes.map(({ id }) => (
              <option key={id} value={id}>
                {id}
              </option>
            ))}
          </select>
        </label>
        <IconButton
          icon="close"
          label="Remove the group"
          onPress={() =>
            session.edit("remove a group", (current) => removeGroup(current, waveIndex, groupIndex))
          }
        />
      </div>
      <div class="form-row">
        {NUMBER_FIELDS.map(({ field, ...bounds }) => (
          <NumberField
            {...bounds}
            value={group[field]}
            onCommit={(value) => updateGroup({ [field]: value })}
          />
        ))}
      </div>
    </div>
  );
}

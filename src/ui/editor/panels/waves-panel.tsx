import type { VNode } from "preact";
import type { EditorSession } from "../../../editor/editor-session.ts";
import type { Diagnostic } from "../../../editor/diagnostics.ts";
import type { WaveSuggester } from "../../../editor/wave-suggester.ts";
import { addGroup, addWave, changeWave, moveWave, removeWave } from "../../../editor/waves.ts";
import { isSandbox, type Wave } from "../../../sim/world/level.ts";
import { LIMITS } from "../../../sim/world/limits.ts";
import { NumberField } from "../../controls/fields.tsx";
import { CreepIcon } from "../../icons.tsx";
import { EditorIcon, IconButton } from "../editor-icons.tsx";
import { GroupForm } from "./group-form.tsx";
import { SuggestButton } from "./suggest-button.tsx";

const MAX_ICONS = 4;

interface WavesPanelProps {
  session: EditorSession;
  suggester: WaveSuggester;
  diagnostics: readonly Diagnostic[];
  /** The index of the expanded wave, whose routes the field shows. */
  expandedWave: number | null;
  onExpand(wave: number | null): void;
}

export function WavesPanel(props: WavesPanelProps): VNode {
  const { session, suggester, diagnostics, expandedWave, onExpand } = props;
  const { level } = session;
  const handleAdd = (): void => {
    session.edit("add a wave", addWave);
    onExpand(level.waves.length);
  };
  return (
    <>
      {level.waves.map((wave, index) => (
        <section
          class={
            diagnostics.some((diagnostic) => diagnostic.wave === index)
              ? "collapsible invalid"
              : "collapsible"
          }
          key={index}
        >
          <button
            aria-expanded={expandedWave === index}
            onClick={() => onExpand(expandedWave === index ? null : index)}
          >
            <b>Wave {index + 1}</b> <WaveContents wave={wave} />
          </button>
          {expandedWave === index && <WaveForm {...props} expandedWave={index} />}
        </section>
      ))}
      <section>
        {isSandbox(level) && (
          <>
            <p class="quiet">
              Without waves, a level is a sandbox: towers are free, and a crowd never stops coming.
            </p>
            <NumberField
              label="Crowd"
              value={level.crowd}
              min={0}
              max={LIMITS.crowd}
              onCommit={(crowd) =>
                session.edit("change the crowd", (current) => ({ ...current, crowd }), true)
              }
            />
          </>
        )}
        <button onClick={handleAdd}>
          <EditorIcon name="add" /> Add a wave
        </button>
        <SuggestButton session={session} suggester={suggester} onRequest={() => onExpand(null)} />
      </section>
    </>
  );
}

function WaveContents({ wave: { groups } }: { wave: Wave }): VNode {
  const types = [...new Set(groups.map(({ creep }) => creep))];
  return (
    <small class="wave-contents">
      {types.slice(0, MAX_ICONS).map((type) => (
        <>
          <CreepIcon type={type} />
          {groups.reduce((sum, { creep, count }) => sum + (creep === type ? count : 0), 0)}
          <span class="screen-reader-only">{type}</span>
        </>
      ))}
      {types.length > MAX_ICONS && "…"}
    </small>
  );
}

function WaveForm({
  session,
  diagnostics,
  expandedWave: wave,
  onExpand,
}: WavesPanelProps & { expandedWave: number }): VNode {
  const { waves } = session.level;
  const handleMove = (targetIndex: number): void => {
    session.edit("move a wave", (current) => moveWave(current, wave, targetIndex));
    onExpand(targetIndex);
  };
  const handleRemove = (): void => {
    session.edit("remove a wave", (current) => removeWave(current, wave));
    onExpand(null);
  };
  return (
    <>
      {waves[wave].groups.map((_, group) => (
        <GroupForm
          // Removing a group shifts the later indices. The count in the key remounts the forms, so that invalid text
          // does not move to another group.
          key={`${group} of ${waves[wave].groups.length}`}
          session={session}
          waveIndex={wave}
          groupIndex={group}
          isInvalid={diagnostics.some((diagnostic) => diagnostic.wave === wave && diagnostic.group === group)}
        />
      ))}
      <button onClick={() => session.edit("add a group", (current) => addGroup(current, wave))}>
        <EditorIcon name="add" /> Add a group
      </button>
      <div class="form-row">
        <NumberField
          label="Reward in gold"
          value={waves[wave].reward}
          min={0}
          max={1e9}
          onCommit={(reward) =>
            session.edit("change a reward", (current) => changeWave(current, wave, { reward }), true)
          }
        />
        <IconButton
          icon="up"
          label="Make it earlier"
          disabled={wave === 0}
          onPress={() => handleMove(wave - 1)}
        />
        <IconButton
          icon="down"
          label="Make it later"
          disabled={wave === waves.length - 1}
          onPress={() => handleMove(wave + 1)}
        />
        <IconButton icon="remove" label="Remove the wave" onPress={handleRemove} />
      </div>
    </>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EditorSession } from "../../../editor/editor-session.ts";
import { type Anchor, listResizeLosses, resizeLevel } from "../../../editor/resize.ts";
import { TOWER_TYPES, TOWERS, type TowerType } from "../../../sim/content/towers.ts";
import { type Land, LANDS, type Level, getOfferedTowers } from "../../../sim/world/level.ts";
import { LIMITS } from "../../../sim/world/limits.ts";
import { NumberField, TextField } from "../../controls/fields.tsx";
import { usePage } from "../../screens/page.ts";
import { BackdropForm } from "./backdrop-form.tsx";
import { ButtonGroup, Checkbox, Menu } from "./form-controls.tsx";
import { PlannerForm } from "./planner-form.tsx";

const ANCHORS = [0, 0.5, 1].flatMap((y) => [0, 0.5, 1].map((x): Anchor => [x, y]));

const describeAnchor = ([x, y]: Anchor): string =>
  `Keep the ${["top", "middle", "bottom"][2 * y]} ${["left", "centre", "right"][2 * x]}`;

export function LevelPanel({ session }: { session: EditorSession }): VNode {
  const { level } = session;
  const updateLevel = (changes: Partial<Level>): void =>
    session.edit(`change the ${Object.keys(changes)}`, (current) => ({ ...current, ...changes }), true);
  const removeField = (field: "heights" | "genome"): void =>
    session.edit(`remove the ${field}`, (current) => ({ ...current, [field]: undefined }));
  const setLand = (land: Land | "plain"): void =>
    session.edit("change the land", (current) => ({ ...current, land: land === "plain" ? undefined : land }));
  const availableTowers = getOfferedTowers(level);
  const setTowerAvailable = (tower: TowerType, isAvailable: boolean): void => {
    const tools = TOWER_TYPES.filter((towerType) =>
      towerType === tower ? isAvailable : availableTowers.includes(towerType),
    );
    const isDefault = tools.join() === getOfferedTowers({ ...level, tools: undefined }).join();
    session.edit("change the towers on offer", (current) => ({
      ...current,
      tools: isDefault ? undefined : tools,
    }));
  };
  return (
    <>
      <section>
        <TextField
          label="Name"
          value={level.name}
          maxCharacters={LIMITS.nameCharacters}
          onCommit={(name) => updateLevel({ name })}
        />
        <TextField
          label="Description"
          value={level.description}
          rows={2}
          maxCharacters={LIMITS.descriptionCharacters}
          allowsEmpty
          onCommit={(description) => updateLevel({ description })}
        />
        <div class="form-row">
          <NumberField
            label="Gold"
            value={level.gold}
            min={0}
            max={1e9}
            onCommit={(gold) => updateLevel({ gold })}
          />
          <NumberField
            label="Lives"
            value={level.lives}
            min={1}
            max={1e6}
            onCommit={(lives) => updateLevel({ lives })}
          />
          <Menu
            label="Land"
            options={["plain", ...LANDS] as const}
            value={level.land ?? "plain"}
            formatOption={(land) => land[0].toUpperCase() + land.slice(1)}
            onPick={setLand}
          />
        </div>
      </section>
      <BackdropForm session={session} />
      <PlannerForm session={session} />
      <SizeForm key={`${level.width} ${level.height}`} session={session} />
      <section>
        <h2>Towers on offer</h2>
        <div class="checkboxes">
          {TOWER_TYPES.map((tower) => (
            <Checkbox
              isChecked={availableTowers.includes(tower)}
              disabled={availableTowers.length === 1 && availableTowers[0] === tower}
              onToggle={(isAvailable) => setTowerAvailable(tower, isAvailable)}
            >
              {TOWERS[tower].name}
            </Checkbox>
          ))}
        </div>
      </section>
      {(level.heights || level.genome) && (
        <section>
          {level.heights && <button onClick={() => removeField("heights")}>Remove all heights</button>}
          {level.genome && (
            <button onClick={() => removeField("genome")}>Remove the ships' own genome</button>
          )}
        </section>
      )}
    </>
  );
}

/** The size is applied only on submit, because shrinking crops the field and `anchor` determines which part. */
function SizeForm({ session }: { session: EditorSession }): VNode {
  const { level } = session;
  const { confirm } = usePage();
  const [width, setWidth] = useState(level.width);
  const [height, setHeight] = useState(level.height);
  const [anchor, setAnchor] = useState(ANCHORS[0]);
  const handleSubmit = (event: Event): void => {
    event.preventDefault();
    if (width === level.width && height === level.height)
      return session.showNotice("The field is that size already.");
    const applySize = (): void =>
      session.edit("resize", (current) => resizeLevel(current, { width, height }, anchor));
    const losses = listResizeLosses(level, { width, height }, anchor);
    if (losses.length === 0) return applySize();
    confirm({
      title: `Resize the field to ${width} × ${height}?`,
      detail: `This would ${new Intl.ListFormat("en-GB").format(losses)}.`,
      action: "Resize",
      onConfirm: applySize,
    });
  };
  return (
    <section>
      <form class="size" aria-label="Size" onSubmit={handleSubmit}>
        <NumberField label="Columns" value={width} min={1} max={LIMITS.sideCells} onCommit={setWidth} />
        <NumberField label="Rows" value={height} min={1} max={LIMITS.sideCells} onCommit={setHeight} />
        <ButtonGroup
          label="Anchor"
          options={ANCHORS}
          value={anchor}
          renderOption={() => ""}
          describeOption={describeAnchor}
          onPick={setAnchor}
        />
        <button>Resize</button>
      </form>
      <p class="quiet">The lit square is the part of the field that stays put.</p>
    </section>
  );
}

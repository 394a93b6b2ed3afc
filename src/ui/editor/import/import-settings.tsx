import type { VNode } from "preact";
import { type Imported, type ImportOptions } from "../../../import/import-file.ts";
import { ROAD_WIDTH } from "../../../import/tiled/road.ts";
import { NumberField } from "../../controls/fields.tsx";
import { ButtonGroup } from "../panels/form-controls.tsx";
import { KeepChoices } from "./keep-choices.tsx";

type ContentKind = NonNullable<ImportOptions["picture"]>;
type FileKind = Imported["kind"];

const CONTENT_NAMES: Record<ContentKind, string> = { tiles: "Tiles", heights: "Mountains", sea: "A sea" };
const CONTENT_KINDS: Partial<Record<FileKind, ContentKind[]>> = {
  picture: ["heights", "sea"],
  grid: ["tiles", "heights"],
};

interface SettingsProps {
  kind: FileKind;
  /** The latest reading that made a level, if any has. */
  imported: Imported | undefined;
  options: ImportOptions;
  onChange(changes: ImportOptions): void;
}

/** Those of the importer's settings that bear on this kind of file. */
export function ImportSettings({ kind, imported, options, onChange }: SettingsProps): VNode {
  const { roadWidth = imported?.roadWidth ?? ROAD_WIDTH.default, picture, previous, keep } = options;
  const contentKinds = CONTENT_KINDS[kind];
  return (
    <>
      {imported?.view && imported.level.lanes.some(({ lines }) => lines.length > 0) && (
        <NumberField
          label="Road width in cells, where the map paints no wide road"
          value={roadWidth}
          min={ROAD_WIDTH.min}
          max={ROAD_WIDTH.max}
          step={1}
          onCommit={(roadWidth) => onChange({ roadWidth })}
        />
      )}
      {contentKinds && (
        <ButtonGroup<ContentKind>
          label={`What the ${kind} shows`}
          options={contentKinds}
          value={
            picture ??
            (imported?.level.heights
              ? "heights"
              : contentKinds.find((contentKind) => contentKind !== "heights")!)
          }
          renderOption={(contentKind) => CONTENT_NAMES[contentKind]}
          onPick={(picture) => onChange({ picture })}
        />
      )}
      {previous && imported && (
        <KeepChoices
          previous={previous}
          isKept={(part) => keep?.[part] ?? imported.kept.includes(part)}
          onToggle={(part, isKept) => onChange({ keep: { ...keep, [part]: isKept } })}
        />
      )}
    </>
  );
}

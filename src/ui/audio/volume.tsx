import type { VNode } from "preact";
import { type Settings, VOLUMES } from "../../match/session/settings.ts";
import { Glyph } from "../icons.tsx";

/** A slider for the sound effects, and one for the music. */
export function Volume({
  settings,
  onSettings,
}: {
  settings: Settings;
  onSettings(changes: Partial<Settings>): void;
}): VNode {
  return (
    <>
      {VOLUMES.map(({ field, label }) => (
        <label class={settings[field] > 0 ? "volume" : "volume off"} title={label}>
          <Glyph name={field === "musicVolume" ? "music" : settings[field] > 0 ? "volume" : "muted"} />
          <input
            type="range"
            aria-label={label}
            min={0}
            max={1}
            step={0.05}
            value={settings[field]}
            onInput={(event) => onSettings({ [field]: event.currentTarget.valueAsNumber })}
          />
        </label>
      ))}
    </>
  );
}

import type { ComponentChildren, VNode } from "preact";
import type { ResultFile } from "../../experiments/result-file.ts";
import { formatExperimentCommand } from "../../experiments/settings.ts";
import { Glyph } from "../icons.tsx";
import { downloadFile } from "../storage/download.ts";

interface ResultSettingsProps {
  file: ResultFile;
  /** The output of the experiment's command with `--json`. */
  result: object;
  /** A description of the settings. */
  children: ComponentChildren;
}

/** Shows the settings that produced `result`, which may differ from the current menus, and offers both as a download. */
export function ResultSettings({ file, result, children }: ResultSettingsProps): VNode {
  const settings = { experiment: file.experiment, ...file.settings };
  const downloadResult = (): void =>
    downloadFile(
      `${settings.experiment}-seed-${settings.seed}.json`,
      JSON.stringify({ settings, ...result }),
    );
  return (
    <div class="result-settings card">
      <p data-testid="settings">
        {children}{" "}
        {Number.isInteger(settings.runs) && (
          <small class="below">
            To repeat it: <code>{formatExperimentCommand(settings)}</code>
          </small>
        )}
      </p>
      <button onClick={downloadResult}>
        <Glyph name="download" /> Download the results
      </button>
    </div>
  );
}

import type { VNode } from "preact";
import { getFileName } from "../../../formats/referenced-files.ts";
import { formatTruncatedList, type Report } from "../../../import/report.ts";
import { type PickedFiles, pickFiles } from "../../storage/picked-file.ts";

/** What was read comes last, since it is the longest and the least surprising. */
export function ImportReport({ report: { warnings, guessed, leftOut, read } }: { report: Report }): VNode {
  const parts = Object.entries({
    Warnings: warnings.filter((line) => !guessed.includes(line)),
    Guessed: guessed,
    "Left out": leftOut,
    Read: read,
  });
  return (
    <div class="report" tabIndex={0} role="group" aria-label="What was found">
      {parts
        .filter(([, lines]) => lines.length > 0)
        .map(([title, lines]) => (
          <>
            <h3>{title}</h3>
            <ul aria-label={title}>
              {lines.map((line) => (
                <li>{line}</li>
              ))}
            </ul>
          </>
        ))}
    </div>
  );
}

export function MissingFiles(props: { paths: readonly string[]; onAdd(files: PickedFiles): void }): VNode {
  const names = [...new Set(props.paths.map(getFileName))];
  return (
    <div class="warning missing" role="group" aria-label="Missing files">
      <p>
        The map also uses <b>{formatTruncatedList(names)}</b>. Drop {names.length > 1 ? "them" : "it"} here.
      </p>
      <div class="cluster">
        <button onClick={() => pickFiles("files", props.onAdd)}>Add files</button>
        <button onClick={() => pickFiles("folder", props.onAdd)}>Add a folder</button>
      </div>
    </div>
  );
}

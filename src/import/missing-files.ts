import { type ReferencedFiles, type ReferencedFileKind, getFileName } from "../formats/referenced-files.ts";
import { formatCount } from "../formats/plural.ts";
import { FormatError, escapeControlCharacters, quoteText } from "../formats/reading.ts";
import { formatTruncatedList, type Report } from "./report.ts";

const LOSS_BY_KIND: Record<ReferencedFileKind, string> = {
  tileset: "the art, classes, properties and alignment of the tiles",
  template: "the shape, class and properties of the objects",
  picture: "the art",
  level: "the layers",
};
const MAX_BROKEN_LISTED = 8;

/** Says which of the files beside a map were read, and what was lost with each of the others. */
export function reportReferencedFiles(
  { openedPaths, failedFiles, aliasedPaths }: ReferencedFiles,
  report: Report,
): void {
  if (openedPaths.length > 0)
    report.read.push(`${formatCount(openedPaths.length, "other file")}: ${formatFileNames(openedPaths)}`);
  for (const [kind, loss] of Object.entries(LOSS_BY_KIND)) {
    const missing = failedFiles.filter((file) => file.kind === kind && !file.cause).map(({ path }) => path);
    if (missing.length > 0)
      report.leftOut.push(
        `${loss} in ${formatCount(missing.length, `missing ${kind}`)}: ${formatFileNames(missing)}`,
      );
  }
  if (aliasedPaths.length > 0)
    report.warnings.push(
      `the map uses files of the same name from different folders, and one file stood in for each of ${formatFileNames(aliasedPaths)}; give the whole folder`,
    );
  const broken = failedFiles.filter(({ cause }) => cause);
  for (const { kind, path, cause } of broken.slice(0, MAX_BROKEN_LISTED))
    report.warnings.push(
      `the ${kind} ${formatFileNames([path])} cannot be used (${cause}), so the level lacks ${LOSS_BY_KIND[kind]} in it`,
    );
  const unlisted = broken.slice(MAX_BROKEN_LISTED).map(({ path }) => path);
  if (unlisted.length > 0) report.warnings.push(`nor can ${formatFileNames(unlisted)} be used`);
}

/**
 * Appends the unopened files to a `FormatError` from `read`, since they may hold the paths or classes that the map
 * lacks.
 */
export function withMissingFileContext<Value>({ failedFiles }: ReferencedFiles, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const paths = failedFiles.filter(({ kind }) => kind !== "picture").map(({ path }) => path);
    if (error instanceof FormatError && paths.length > 0)
      error.message += escapeControlCharacters(
        `; it was read without ${formatFileNames(paths)}, which could not be opened`,
      );
    throw error;
  }
}

function formatFileNames(paths: readonly string[]): string {
  return formatTruncatedList(paths.map((path) => quoteText(getFileName(path))));
}

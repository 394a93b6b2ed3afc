// Which of a file's levels to import.
import { FormatError, quoteText } from "../formats/reading.ts";
import type { Level } from "../sim/world/level.ts";
import { type Answers, QuestionError } from "./questions.ts";
import { createEmptyReport, formatTruncatedList, type Report } from "./report.ts";

/** Levels that are tried for a road, in case the first is a menu or a title screen. */
const MAX_TRIED_LEVELS = 8;

export interface LevelSource {
  readonly name: string;
  build(answers: Answers, report: Report): Level;
}

/** Builds the level that `answers.level` names, or else the first that has a road. */
export function buildSelectedLevel(sources: readonly LevelSource[], answers: Answers, report: Report): Level {
  const levelNames = sources.map(({ name }) => name);
  const chosen = answers.level ? findSource(sources, answers.level) : findFirstWithRoad(sources);
  if (sources.length === 1) return chosen.build(answers, report);
  report.levels = { all: levelNames, chosen: chosen.name };
  const otherNames = formatTruncatedList(levelNames.filter((name) => name !== chosen.name).map(quoteText));
  if (!answers.level)
    report.guessed.push(
      `of the file's ${levelNames.length} levels, ${quoteText(chosen.name)} is the one to import`,
    );
  report.leftOut.push(`the file's other levels: ${otherNames}`);
  try {
    return chosen.build(answers, report);
  } catch (error) {
    if (error instanceof QuestionError) error.question.levels = report.levels;
    if (error instanceof FormatError)
      error.message = `level ${quoteText(chosen.name)} (the file also has ${otherNames}): ${error.message}`;
    throw error;
  }
}

function findSource(sources: readonly LevelSource[], query: string): LevelSource {
  const normalize = (name: string): string => name.toLowerCase().replace(/[\s_]+/g, "");
  const source =
    sources.find(({ name }) => name === query) ??
    sources.find(({ name }) => `/${normalize(name)}`.endsWith(`/${normalize(query)}`)) ??
    (/^\d+$/.test(query) ? sources[Number(query) - 1] : undefined);
  if (source) return source;
  const names = formatTruncatedList(sources.map(({ name }) => quoteText(name)));
  throw new FormatError(`it has no level ${quoteText(query)}, only ${names}`);
}

/** Builds each source with empty answers, so that an answer cannot change which level it applies to. */
function findFirstWithRoad(sources: readonly LevelSource[]): LevelSource {
  if (sources.length === 1) return sources[0];
  let firstAmbiguous: LevelSource | undefined;
  for (const source of sources.slice(0, MAX_TRIED_LEVELS)) {
    try {
      source.build({}, createEmptyReport());
      return source;
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      if (!(error instanceof QuestionError)) continue;
      if (error.question.asks !== "road") return source;
      firstAmbiguous ??= source;
    }
  }
  return firstAmbiguous ?? sources[0];
}

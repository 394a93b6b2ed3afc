import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { BLANK_LEVEL } from "../../../editor/blank.ts";
import { type Draft, isSameLevel } from "../../../editor/editor-session.ts";
import type { MapOptions } from "../../../editor/read-map.ts";
import { getFileName } from "../../../formats/referenced-files.ts";
import { findDraftId } from "../../../levels/export/marks.ts";
import type { Imported, ImportOptions } from "../../../import/import-file.ts";
import { describeAnswers, hasAnswers } from "../../../import/kept-answers.ts";
import type { Answers, Question } from "../../../import/questions.ts";
import { KEPT_PARTS } from "../../../import/report.ts";
import { computeSuppliedDigests } from "../../../levels/level-fields.ts";
import { usePage } from "../../screens/page.ts";
import { createDraftId } from "../../storage/draft-autosave.ts";
import type { MapFiles } from "../../storage/map-files.ts";
import type { OpenMap } from "../../storage/open-map.ts";
import { Dialog } from "../dialog.tsx";
import { Menu } from "../panels/form-controls.tsx";
import { capitaliseMessage, TuningStatus, TuningVerdict } from "../panels/tuning-status.tsx";
import { ImportActions } from "./import-actions.tsx";
import { ImportReport, MissingFiles } from "./import-report.tsx";
import { ImportSettings } from "./import-settings.tsx";
import { MapPreview } from "./map-preview.tsx";
import { useImport, useTuning } from "./use-import.ts";
import { useStoredAnswers } from "./use-stored-answers.ts";

const KEEP_NOTHING = Object.fromEntries(KEPT_PARTS.map((part) => [part, false]));

interface ImportProps {
  openMap: OpenMap;
  /** Whether the file came to the editor, where it takes the open draft's place. */
  isInEditor: boolean;
}

/** Shows what a level or a map would become, and asks what the importer cannot tell. No draft changes until the designer says so. */
export function ImportDialog(props: ImportProps): VNode {
  const { openMap } = props;
  const { maps } = openMap.files!;
  const [path, setPath] = useState(maps[0]);
  return (
    <Dialog title={getFileName(path)} class="import-dialog" onClose={() => openMap.show(null)}>
      {maps.length > 1 && (
        <Menu
          label={`Which of the ${maps.length} maps`}
          options={maps}
          value={path}
          formatOption={String}
          onPick={setPath}
        />
      )}
      {openMap.error && (
        <p class="warning" role="alert">
          {openMap.error}
        </p>
      )}
      <MapImport key={path} path={path} map={openMap.files!} {...props} />
    </Dialog>
  );
}

function MapImport({
  path,
  map,
  openMap,
  isInEditor,
}: ImportProps & { path: string; map: MapFiles }): ComponentChildren {
  const { draftAutosave, showMessage } = usePage();
  const fileName = getFileName(path);
  const storedAnswers = useStoredAnswers(path, map.files);
  const [openLevel] = useState(() => (isInEditor ? draftAutosave.resume(null).history.present.level : null));
  const replaced = openLevel && !isSameLevel(openLevel, BLANK_LEVEL) ? openLevel : undefined;
  const [draftId] = useState(() => findDraftId(map.files.get(path)!));
  const [previousDraft] = useState(() => draftAutosave.findDraft(fileName, draftId));
  const [options, setOptions] = useState((): MapOptions => {
    const answers = { level: storedAnswers.file?.answers[0]?.level };
    // A draft that has nothing to do with this file gives only what the designer asks for.
    if (!previousDraft)
      return { previous: replaced, keep: KEEP_NOTHING, wavePlanner: openLevel?.wavePlanner, answers };
    const fallback = { keep: KEEP_NOTHING, wavePlanner: openLevel?.wavePlanner ?? "off" };
    return {
      previous: previousDraft.level,
      previousDigests: previousDraft.digests,
      answers,
      ...(!draftId && { fallback }),
    };
  });
  const updateOptions = (changes: ImportOptions): void => setOptions({ ...options, ...changes });
  /** Once the designer answers, `options` holds every answer, and `storedAnswers` is ignored. */
  const [hasAnswered, setAnswered] = useState(false);
  const { reading, isReading } = useImport(
    path,
    map.files,
    options,
    hasAnswered ? undefined : storedAnswers.file,
  );
  const imported = reading && "imported" in reading ? reading.imported : null;
  const { error, question } = reading && "error" in reading ? reading : {};
  const tuning = useTuning(isReading ? null : imported);
  /** After a setting that gives only an error, the map stays on show so that it can be changed back. */
  const lastValid = useRef<{ imported?: Imported; result?: Imported | Question; kind?: Imported["kind"] }>(
    {},
  ).current;
  lastValid.imported = imported ?? lastValid.imported;
  lastValid.kind = reading?.kind ?? lastValid.kind;
  lastValid.result = imported ?? question ?? lastValid.result;

  useEffect(() => {
    if (!reading) return;
    openMap.referencedPaths = reading.referencedPaths;
    if (hasAnswered && (imported || !hasAnswers(reading.answers))) storedAnswers.save(reading.answers);
    if (lastValid.result) return;
    // The level that was chosen last time may be gone.
    if (options.answers?.level) return updateOptions({ answers: {} });
    // Another file, or another of the maps, may yet do.
    if (reading.referencedPaths.length > 0 || map.maps.length > 1) return;
    openMap.show(null);
    showMessage(`${fileName}: ${error}`);
  }, [reading]);
  if (!reading) return <p role="status">Reading…</p>;

  const answers = hasAnswered ? options.answers! : reading.answers;
  const applyAnswers = (answers: Answers, isAnswered = true): void => {
    setAnswered(isAnswered);
    updateOptions({ answers });
  };
  const { view, levels } = lastValid.result ?? {};
  const candidate =
    view && !hasAnswered && !hasAnswers(answers) && storedAnswers.findCandidate(answers.level);
  const level = imported && !isReading ? { ...imported.level, ...tuning.tuned?.changes } : null;
  const relatedDraft = reading.isDifferentMap ? undefined : previousDraft;
  const createDraft = (): Draft => ({
    level: level!,
    source: fileName,
    id: relatedDraft?.id ?? draftId ?? createDraftId(),
    digests: computeSuppliedDigests(level!, options.previous, relatedDraft?.digests),
  });
  return (
    <>
      {levels && (
        <Menu
          label={`Which of the ${levels.all.length} levels`}
          options={levels.all}
          value={options.answers?.level ?? levels.chosen}
          formatOption={String}
          onPick={(level) => applyAnswers({ level }, false)}
        />
      )}
      <div class="import" aria-busy={isReading}>
        {lastValid.result && (
          <MapPreview
            level={imported?.level ?? null}
            {...{ view, question, answers }}
            onAnswer={applyAnswers}
          />
        )}
        <div>
          {error !== undefined && (
            <p class="warning" role={question ? "status" : "alert"}>
              {lastValid.imported && !question
                ? `It cannot be read that way: ${error}`
                : capitaliseMessage(error)}
            </p>
          )}
          {candidate && (
            <p>
              An earlier file of this name had these answers: {describeAnswers(candidate)}.{" "}
              <button onClick={() => applyAnswers(candidate)}>Use those answers</button>
            </p>
          )}
          {reading.missingPaths.length > 0 && (
            <MissingFiles paths={reading.missingPaths} onAdd={(files) => openMap.add(files)} />
          )}
          {tuning.isRunning ? (
            <TuningStatus
              progress={tuning.progress}
              waveCount={imported!.level.waves.length}
              onStop={tuning.stop}
            />
          ) : (
            tuning.tuned && <TuningVerdict verdict={tuning.tuned} />
          )}
          {imported && <ImportReport report={imported} />}
          {lastValid.kind && (
            <ImportSettings
              kind={lastValid.kind}
              imported={lastValid.imported}
              options={options}
              onChange={updateOptions}
            />
          )}
        </div>
      </div>
      <ImportActions
        {...{ level, createDraft, fileName, isInEditor, replaced }}
        isEstimate={tuning.isRunning && !tuning.tuned}
        onAccept={() => {
          storedAnswers.save(reading.answers);
          openMap.show(null);
        }}
      />
    </>
  );
}

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { hasAnswers } from "../../../import/kept-answers.ts";
import type { Answers, MapView, Question } from "../../../import/questions.ts";
import type { Level } from "../../../sim/world/level.ts";
import { computeFittingCellPx, Thumbnail } from "../../screens/level-card.tsx";
import { ButtonGroup } from "../panels/form-controls.tsx";
import { AnswerChoices } from "./answer-choices.tsx";
import { LaneArrows, computeMarkerRadius } from "./lane-arrows.tsx";
import { MapBoard } from "./map-board.tsx";
import { toggleAnswerAtCell, type Topic, TOPICS } from "./pointing.ts";

const THUMBNAIL_PX = 560;
const TAB_NAMES = { level: "Level", road: "Road", starts: "Way in", goals: "Way out", build: "Towers" };
const QUESTIONS: Record<Topic, readonly [question: string, hint: string]> = {
  road: [
    "Which tiles are road?",
    "Point at the road. One tile is usually enough; point again to take it back.",
  ],
  starts: ["Where do enemies enter?", "Point at each entrance. Point again to take it back."],
  goals: ["Where do enemies go?", "Point at each place that they should head for."],
  build: ["Which tiles may towers stand on?", "Point at each kind. No other tile will take a tower."],
};

interface PreviewProps {
  /** Null while the map yields no level. */
  level: Level | null;
  /** Only a map of tiles has one. */
  view: MapView | undefined;
  /** What the importer must be told, if anything. */
  question: Question | undefined;
  answers: Answers;
  onAnswer(answers: Answers): void;
}

/** The level that a map makes, or else the map itself, to answer a question on or to overrule a guess. */
export function MapPreview({ level, view, question, answers, onAnswer }: PreviewProps): VNode {
  const [tab, setTab] = useState<Topic | "level">(question?.asks ?? "level");
  const preview = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!question || question.asks === tab) return;
    // If it was a button that answered the last question, that button goes, and the focus must not go with it.
    if (document.activeElement?.closest(".choices"))
      preview.current!.querySelector<SVGElement>(".map-board")?.focus();
    setTab(question.asks);
  }, [question]);
  const topic = tab !== "level" ? tab : level ? null : (question?.asks ?? "road");
  return (
    <div class="import-preview" ref={preview}>
      {view && (
        <ButtonGroup<Topic | "level">
          label="Show, or correct by pointing"
          options={level ? ["level", ...TOPICS] : TOPICS}
          value={topic ?? "level"}
          renderOption={(option) => TAB_NAMES[option]}
          onPick={setTab}
        />
      )}
      {view && topic ? (
        <>
          <div class={question?.asks === topic ? "question open" : "question"} aria-live="polite">
            <h3>{QUESTIONS[topic][0]}</h3>
            <small>{QUESTIONS[topic][1]}</small>
          </div>
          <MapBoard
            {...{ view, topic, answers }}
            lanes={level?.lanes ?? []}
            label={QUESTIONS[topic][0]}
            onPoint={(cell, isTouch) => onAnswer(toggleAnswerAtCell(answers, topic, view, cell, isTouch))}
          />
          <AnswerChoices {...{ view, topic, answers, onAnswer }} />
        </>
      ) : (
        level && <LevelImage level={level} />
      )}
      {hasAnswers(answers) ? (
        <button class="link" onClick={() => onAnswer({ level: answers.level })}>
          Forget my answers
        </button>
      ) : (
        view && !topic && <small>Not as you meant it? Choose a part above, and point at the map.</small>
      )}
    </div>
  );
}

function LevelImage({ level }: { level: Level }): VNode {
  const { width, height, lanes } = level;
  return (
    <div class="level-picture" style={{ "--shape": width / height }}>
      <Thumbnail level={level} cellPx={computeFittingCellPx(level, THUMBNAIL_PX)} />
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <LaneArrows lanes={lanes} radius={computeMarkerRadius(level)} />
      </svg>
    </div>
  );
}

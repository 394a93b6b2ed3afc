import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { toBackdropDataUrl } from "../../../formats/level/backdrop.ts";
import type { Answers, MapView } from "../../../import/questions.ts";
import { isSameCell } from "../../../sim/world/level.ts";
import { getTileColour } from "./map-board.tsx";
import { describeEnd, isTileTopic, toggleAnswerAtCell, toggleTile, type Topic } from "./pointing.ts";

const MAX_CHOICES = 12;

interface ChoicesProps {
  view: MapView;
  topic: Topic;
  answers: Answers;
  onAnswer(answers: Answers): void;
}

/** The likeliest answers as buttons, since a cell of a large map is too small for a finger. */
export function AnswerChoices({ view, topic, answers, onAnswer }: ChoicesProps): VNode {
  const backdropHref = useMemo(() => view.backdrop && toBackdropDataUrl(view.backdrop), [view]);
  if (!isTileTopic(topic)) {
    return (
      <div class="choices" role="group" aria-label="The road's ends">
        {view.ends.slice(0, MAX_CHOICES).map((end) => (
          <button
            key={end.join()}
            aria-pressed={answers[topic]?.some((cell) => isSameCell(cell, end)) ?? false}
            onClick={() => onAnswer(toggleAnswerAtCell(answers, topic, view, end))}
          >
            {describeEnd(view, end)}
          </button>
        ))}
      </div>
    );
  }
  return (
    <div class="choices" role="group" aria-label="The commonest tiles">
      {view.tiles.map(({ name, label, at: [x, y] }, index) => {
        const isChosen = answers[topic]?.includes(name) ?? false;
        return (
          (index < MAX_CHOICES || isChosen) && (
            <button
              key={name}
              aria-pressed={isChosen}
              aria-label={`Tile ${name}${label && `, ${label}`}`}
              title={label}
              onClick={() => onAnswer(toggleTile(answers, topic, name))}
            >
              <svg viewBox={`${x} ${y} 1 1`} aria-hidden="true" style={{ background: getTileColour(index) }}>
                {backdropHref && (
                  <image
                    href={backdropHref}
                    width={view.width}
                    height={view.height}
                    preserveAspectRatio="none"
                  />
                )}
              </svg>
              <small>{name}</small>
            </button>
          )
        );
      })}
    </div>
  );
}

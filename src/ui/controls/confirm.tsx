import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Modal } from "./modal.tsx";

/** The approximate maximum distance between repeated taps on one target. */
const CLEARANCE_PX = 24;

/** The content and callbacks of a confirmation dialog for an irreversible action. */
export interface ConfirmRequest {
  /** Such as "Discard this draft?" */
  readonly title: string;
  /** Describes what the action would discard. */
  readonly detail: string;
  /** The label of the confirm button. */
  readonly action: string;
  onConfirm(): void;
  onCancel?(): void;
}

/** Returns the dialog to render, and a function that opens it. `confirm(null)` closes it. */
export function useConfirm(): [dialog: VNode | null, confirm: (question: ConfirmRequest | null) => void] {
  const [question, setQuestion] = useState<ConfirmRequest | null>(null);
  const pressY = useRef<number | null>(null);
  useLayoutEffect(() => {
    const abortController = new AbortController();
    const options = { capture: true, signal: abortController.signal };
    addEventListener("pointerdown", ({ clientY }) => (pressY.current = clientY), options);
    addEventListener("keydown", () => (pressY.current = null), options);
    return () => abortController.abort();
  }, []);
  const dialog = question && (
    <ConfirmDialog question={question} pressY={pressY.current} onClose={() => setQuestion(null)} />
  );
  return [dialog, setQuestion];
}

interface ConfirmDialogProps {
  question: ConfirmRequest;
  /** The `clientY` of the click or tap that opened the dialog. Null if a key opened it. */
  pressY: number | null;
  onClose(): void;
}

function ConfirmDialog({ question, pressY, onClose }: ConfirmDialogProps): VNode {
  const detailId = useId();
  const buttonsRef = useRef<HTMLDivElement>(null);
  const [placement, setPlacement] = useState<"middle" | "top" | "bottom">("middle");
  // Move the buttons away from `pressY`, so that a repeated press cannot hit one, however long the interval.
  useLayoutEffect(() => {
    const { top, bottom } = buttonsRef.current!.getBoundingClientRect();
    if (pressY !== null && pressY > top - CLEARANCE_PX && pressY < bottom + CLEARANCE_PX)
      setPlacement(pressY > innerHeight / 2 ? "top" : "bottom");
  }, []);
  const closeWithAnswer = (isConfirmed: boolean): void => {
    onClose();
    if (isConfirmed) question.onConfirm();
    else question.onCancel?.();
  };
  return (
    <Modal
      label={question.title}
      class={`confirm at-${placement}`}
      role="alertdialog"
      describedBy={detailId}
      onClose={() => closeWithAnswer(false)}
    >
      <h2>{question.title}</h2>
      <p id={detailId}>{question.detail}</p>
      <div class="answers" ref={buttonsRef}>
        <button onClick={() => closeWithAnswer(false)}>Cancel</button>
        <button class="danger" onClick={() => closeWithAnswer(true)}>
          {question.action}
        </button>
      </div>
    </Modal>
  );
}

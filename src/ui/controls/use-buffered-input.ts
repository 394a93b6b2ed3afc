import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Parsed } from "./field-rules.ts";

type Control = HTMLInputElement | HTMLTextAreaElement;

interface BufferedInput<Element> {
  /** The validation error for the field's text, or null if the text is valid. */
  readonly error: string | null;
  /** Props to spread on the `input` or `textarea`. */
  readonly control: {
    readonly ref: RefObject<Element | null>;
    readonly value: string;
    onInput(): void;
    onChange(): void;
    onBlur(): void;
    onKeyDown(event: KeyboardEvent): void;
  };
}

/**
 * Buffers typed text until it is committed, so that typing 900 does not call `onCommit` with 9 or 90. Enter, an arrow
 * step and leaving the field commit the text, and Escape discards it. Invalid text stays in the field.
 */
export function useBufferedInput<Value, Element extends Control>(
  value: Value,
  parse: (text: string) => Parsed<Value>,
  onCommit: (value: Value) => void,
): BufferedInput<Element> {
  const ref = useRef<Element>(null);
  const [typedText, setTypedText] = useState<string | null>(null);
  // Several events may commit the same text before the next render. Only the first must call `onCommit`.
  const pendingText = useRef<string | null>(null);
  const updateText = (text: string | null): void => setTypedText((pendingText.current = text));
  const commitRef = useRef(() => {});
  commitRef.current = () => {
    const parsed = pendingText.current === null ? null : parse(pendingText.current);
    if (!parsed || "error" in parsed) return;
    updateText(null);
    if (parsed.value !== value) onCommit(parsed.value);
  };
  const parsed = typedText === null ? null : parse(typedText);
  const error = parsed && "error" in parsed ? parsed.error : null;

  // An external change of `value`, such as an undo, discards `typedText`.
  useLayoutEffect(() => updateText(null), [value]);
  // Blocks form submission while the field holds invalid text.
  useLayoutEffect(() => ref.current!.setCustomValidity(error ? `This ${error}.` : ""), [error]);
  // The user can leave a field without a `blur` event: by tapping a button in Safari, reloading, or navigating back.
  useLayoutEffect(() => {
    const abortController = new AbortController();
    const handleLeave = ({ target }: Event): void => void (target !== ref.current && commitRef.current());
    for (const type of ["pointerdown", "pagehide", "popstate"])
      addEventListener(type, handleLeave, { capture: true, signal: abortController.signal });
    return () => {
      abortController.abort();
      commitRef.current();
    };
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Enter" && ref.current instanceof HTMLInputElement) commitRef.current();
    if (event.key !== "Escape" || pendingText.current === null) return;
    // Otherwise the same press would close a dialog that holds the field.
    event.preventDefault();
    updateText(null);
  };
  const control = {
    ref,
    value: typedText ?? String(value),
    onInput: () => updateText(ref.current!.value),
    onChange: () => commitRef.current(),
    onBlur: () => commitRef.current(),
    onKeyDown,
  };
  return { error, control };
}

// Number and text fields. `onCommit` receives only committed, valid values, and invalid text shows an error message.
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { type NumberRule, parseNumber, parseText, type TextRule } from "./field-rules.ts";
import { useBufferedInput } from "./use-buffered-input.ts";

interface FieldProps<Value> {
  label: string;
  value: Value;
  /** The CSS class of the `label` element that contains the control. */
  class?: string;
  onCommit(value: Value): void;
}

export function NumberField(props: FieldProps<number> & NumberRule): VNode {
  const { value, min, max, step, onCommit } = props;
  const { error, control } = useBufferedInput<number, HTMLInputElement>(
    value,
    (text) => parseNumber(text, props),
    onCommit,
  );
  return (
    <LabelledControl {...props} error={error && `${error}. It is still ${value}`}>
      {(aria) => (
        <input
          type="number"
          // The browser's arrows step from `min`, so a minimum that is no multiple of the step is left to `parseNumber`.
          min={step && min % step ? 0 : min}
          max={max}
          step={step}
          {...control}
          {...aria}
        />
      )}
    </LabelledControl>
  );
}

/** Multi-line if `rows` is set. `maxLength` is not set, because the browser would silently truncate pasted text. */
export function TextField(props: FieldProps<string> & TextRule & { rows?: number }): VNode {
  const { value, rows, onCommit } = props;
  const { error, control } = useBufferedInput<string, HTMLInputElement & HTMLTextAreaElement>(
    value,
    (text) => parseText(text, props),
    onCommit,
  );
  return (
    <LabelledControl {...props} error={error && `${error}. It has not been changed`}>
      {(aria) =>
        rows ? <textarea rows={rows} {...control} {...aria} /> : <input type="text" {...control} {...aria} />
      }
    </LabelledControl>
  );
}

interface LabelledControlProps {
  label: string;
  class?: string;
  error: string | null;
  children(aria: { "aria-invalid": boolean; "aria-describedby"?: string }): ComponentChildren;
}

/** The error message is a sibling of the label, so that it can span a whole row of narrow fields. */
function LabelledControl({
  label,
  class: className = "form-field",
  error,
  children,
}: LabelledControlProps): VNode {
  const id = useId();
  useLayoutEffect(() => document.getElementById(id)?.scrollIntoView({ block: "nearest" }), [error !== null]);
  return (
    <>
      <label class={className}>
        <small>{label}</small>
        {children({ "aria-invalid": error !== null, "aria-describedby": error ? id : undefined })}
      </label>
      {error && (
        <small class="field-refusal" id={id} role="status">
          “{label}” {error}.
        </small>
      )}
    </>
  );
}

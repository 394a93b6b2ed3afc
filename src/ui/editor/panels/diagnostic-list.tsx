import type { ComponentChildren, VNode } from "preact";
import type { Diagnostic } from "../../../editor/diagnostics.ts";
import { formatCount } from "../../../formats/plural.ts";
import { EditorIcon } from "../editor-icons.tsx";
import { RouteLegend } from "../field/route-legend.tsx";
import type { LiveAnalysis } from "../use-draft-analysis.ts";

/** Painting water over many towers can cause a thousand errors, so the list is truncated. */
const MAX_LISTED = 50;

/** The draft's errors and warnings. Each entry has the same number as its pin on the field. */
export function DiagnosticList({
  analysis,
  hasLane,
  onPick,
  children,
}: {
  analysis: LiveAnalysis;
  hasLane: boolean;
  /** Rendered unless a draft that has a lane has errors. */
  children: ComponentChildren;
  onPick(diagnostic: Diagnostic): void;
}): VNode {
  const { diagnostics, isCurrent, isSettled } = analysis;
  const errorCount = diagnostics.filter(({ isError }) => isError).length;
  const isUnchecked = !isCurrent && analysis.routes.length + diagnostics.length === 0;
  const summaryText = errorCount > 0 ? `${formatCount(errorCount, "fault")} to mend` : "Ready to play";
  const isBusy = !isCurrent || !isSettled;
  if (!hasLane) {
    return (
      <section class="diagnostics" aria-label="Faults" aria-busy={isBusy}>
        <h2 aria-live="polite">Begin with a lane</h2>
        {children}
      </section>
    );
  }
  return (
    <section class="diagnostics" aria-label="Faults" aria-busy={isBusy}>
      <h2 class={errorCount > 0 ? "faulty" : "valid"} aria-live="polite">
        {errorCount === 0 && !isUnchecked && <EditorIcon name="valid" />}
        {isUnchecked ? "Checking…" : summaryText}
      </h2>
      <ol>
        {diagnostics.slice(0, MAX_LISTED).map((diagnostic, index) => (
          <li>
            <button class={diagnostic.isError ? "is-fault" : "is-advice"} onClick={() => onPick(diagnostic)}>
              <b>{index + 1}</b> <span>{diagnostic.message}</span>
            </button>
          </li>
        ))}
      </ol>
      {diagnostics.length > MAX_LISTED && <p class="quiet">And {diagnostics.length - MAX_LISTED} more.</p>}
      <RouteLegend routes={analysis.routes} />
      {errorCount === 0 && children}
    </section>
  );
}

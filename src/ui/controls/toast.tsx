import { createPortal, type VNode } from "preact";
import { openModals } from "./modal.tsx";

/**
 * A message at the bottom of the window. It is rendered inside the topmost modal, because elements outside that are
 * covered and inert.
 */
export function Toast({ message, onDismiss }: { message: string; onDismiss(): void }): VNode {
  const dialog = openModals.value.at(-1);
  const toast = (
    <div class="toast" role="alert">
      <p>{message}</p>
      <button onClick={onDismiss}>Dismiss</button>
    </div>
  );
  return dialog ? createPortal(toast, dialog) : toast;
}

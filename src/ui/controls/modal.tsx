import { signal } from "@preact/signals-core";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The default maximum double-click interval on Windows and macOS. */
const DOUBLE_CLICK_MS = 500;

/** The dialogs that are open, the topmost last. Everything outside the topmost is inert. */
export const openModals = signal<readonly HTMLDialogElement[]>([]);

interface ModalProps {
  label: string;
  class: string;
  role?: "alertdialog";
  /** The ID of the text that a screen reader says after the label. */
  describedBy?: string;
  /** The dialog ignores clicks and taps until none has occurred for this duration. */
  guardMs?: number;
  /** Called when the player presses Escape. The parent must stop rendering the dialog. */
  onClose(): void;
  onKeyDown?(event: KeyboardEvent): void;
  children: ComponentChildren;
}

/**
 * A dialog that is open while it is mounted. It ignores input intended for the page beneath: the second click of a
 * double-click, repeated clicks on the field, or a held key.
 */
export function Modal({ guardMs = DOUBLE_CLICK_MS, ...props }: ModalProps): VNode {
  const dialogRef = useRef<HTMLDialogElement>(null);
  const [isGuarded, setGuarded] = useState(true);

  useLayoutEffect(() => {
    const dialog = dialogRef.current!;
    dialog.showModal();
    // The browser would focus the first button, which a stray Space or Enter would then press.
    dialog.focus({ preventScroll: true });
    openModals.value = [...openModals.peek(), dialog];
    return () => {
      openModals.value = openModals.peek().filter((openDialog) => openDialog !== dialog);
      // `close` restores the focus to the previously focused control. Removing the element alone does not.
      dialog.close();
    };
  }, []);

  useLayoutEffect(() => {
    if (!isGuarded) return;
    let timer = 0;
    const restartGuardTimer = (): void => {
      clearTimeout(timer);
      timer = window.setTimeout(() => setGuarded(false), guardMs);
    };
    restartGuardTimer();
    const abortController = new AbortController();
    for (const type of ["pointerdown", "pointerup"])
      addEventListener(type, restartGuardTimer, abortController);
    return () => {
      clearTimeout(timer);
      abortController.abort();
    };
  }, [isGuarded]);

  return (
    <dialog
      class={`modal ${props.class}`}
      role={props.role}
      aria-label={props.label}
      aria-describedby={props.describedBy}
      data-guarded={isGuarded}
      tabIndex={-1}
      ref={dialogRef}
      // `close` also fires after the clean-up above, when `dialogRef.current` is null and `props.onClose` must not be
      // called.
      onClose={() => dialogRef.current && props.onClose()}
      onKeyDown={(event) => {
        // Otherwise the hotkeys of a game beneath the dialog would consume Space and Escape.
        event.stopPropagation();
        props.onKeyDown?.(event);
      }}
    >
      {props.children}
    </dialog>
  );
}

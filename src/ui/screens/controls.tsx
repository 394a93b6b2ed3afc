import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ConfirmRequest } from "../controls/confirm.tsx";
import { Glyph } from "../icons.tsx";
import { indexByPath, pickFiles } from "../storage/picked-file.ts";
import { usePage } from "./page.ts";

const STAR_PATH = "M12 1.8l3.1 6.5 7.1.9-5.2 4.9 1.3 7.1L12 17.7l-6.3 3.5L7 14.1 1.8 9.2l7.1-.9z";

/** An earned star is solid and a missing one is hollow, so they differ in more than colour. */
export function Stars({ count }: { count: number }): VNode {
  return (
    <span class="stars" role="img" aria-label={`${count} of 3 stars`}>
      {[1, 2, 3].map((star) => (
        <svg
          aria-hidden="true"
          viewBox="0 0 24 24"
          class={star <= count ? "earned" : ""}
          style={{ "--order": star }}
        >
          <path d={STAR_PATH} />
        </svg>
      ))}
    </span>
  );
}

export function FileButton({ children }: { children: ComponentChildren }): VNode {
  const { openFiles } = usePage();
  const inputRef = useRef<HTMLInputElement>(null);
  const handleChange = (): void => {
    const files = indexByPath(inputRef.current!.files!);
    if (files.size > 0) openFiles(files);
    // Otherwise the same file could not be picked twice.
    inputRef.current!.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => inputRef.current!.click()}>
        {children}
      </button>
      <input type="file" multiple hidden ref={inputRef} onChange={handleChange} />
    </>
  );
}

export function DirectoryButton({ children }: { children: ComponentChildren }): VNode {
  const { openFiles } = usePage();
  return (
    <button
      type="button"

      onClick={() => pickFiles("folder", openFiles)}
    >
      {children}
    </button>
  );
}

/** A button for an irreversible action. It opens a confirmation dialog, whose confirm button has the same label. */
export function DestructiveButton(question: ConfirmRequest): VNode {
  const { confirm } = usePage();
  return (
    <button aria-haspopup="dialog" onClick={() => confirm(question)}>
      {question.action}
    </button>
  );
}

/** Focuses the heading on mount, so that keyboard navigation and screen readers start from the top. */
export function MenuBar({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  const { navigate } = usePage();
  const headingRef = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => headingRef.current!.focus({ preventScroll: true }), []);
  return (
    <div class="menu-bar">
      <button onClick={() => navigate("title")}>
        <Glyph name="arrowLeft" /> Title
      </button>
      <h1 tabIndex={-1} ref={headingRef}>
        {title}
      </h1>
      {children}
    </div>
  );
}

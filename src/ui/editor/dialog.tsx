import type { ComponentChildren, VNode } from "preact";
import { Modal } from "../controls/modal.tsx";
import { IconButton } from "./editor-icons.tsx";

export function Dialog(props: {
  title: string;
  class?: string;
  onClose(): void;
  children: ComponentChildren;
}): VNode {
  return (
    <Modal label={props.title} class={`editor-dialog ${props.class ?? ""}`} onClose={props.onClose}>
      <div class="dialog-head">
        <h2>{props.title}</h2>
        <IconButton icon="close" label="Close" onPress={props.onClose} />
      </div>
      <div class="dialog-body">{props.children}</div>
    </Modal>
  );
}

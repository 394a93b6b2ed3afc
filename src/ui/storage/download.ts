export function downloadFile(
  name: string,
  content: string | Uint8Array,
  type: string = "application/json",
): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([typeof content === "string" ? content : content.slice()], { type }),
  );
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

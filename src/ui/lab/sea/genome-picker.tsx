import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { assertFormat, assertFileSize, decodeJson, FormatError } from "../../../formats/reading.ts";
import {
  GENOME_FORMAT,
  MAX_GENOME_MEGABYTES,
  type GenomeFile,
  parseGenome,
} from "../../../formats/sea/genome-file.ts";
import { readFileBytes } from "../../storage/picked-file.ts";

interface GenomePickerProps {
  /** The file that was last dropped anywhere on the page. */
  droppedFile: File | null;
  onOpen(genome: GenomeFile, name: string): void;
}

/** Opens a saved genome that is picked or dropped. */
export function GenomePicker({ droppedFile, onOpen }: GenomePickerProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [errorMessage, setErrorMessage] = useState<string | null>(null);
  const openFile = async (file: File): Promise<void> => {
    try {
      assertFileSize(file.size, MAX_GENOME_MEGABYTES);
      const data = decodeJson(await readFileBytes(file));
      assertFormat(data, GENOME_FORMAT, "a genome");
      onOpen(parseGenome(data), file.name);
      setErrorMessage(null);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      setErrorMessage(`${file.name}: ${error.message}`);
    }
  };
  useEffect(() => void (droppedFile && openFile(droppedFile)), [droppedFile]);
  const handleFileChange = (): void => {
    const [file] = input.current!.files!;
    if (file) void openFile(file);
    // Otherwise the same file could not be picked twice.
    input.current!.value = "";
  };
  return (
    <>
      <div class="tools">
        <button onClick={() => input.current!.click()}>Open a saved genome</button>
        <input type="file" accept=".json" hidden ref={input} onChange={handleFileChange} />
      </div>
      {errorMessage && (
        <p class="fault" role="alert">
          {errorMessage}
        </p>
      )}
    </>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { encodeReplay } from "../../../formats/saves/replay-file.ts";
import type { PlayerSession } from "../../../match/session/player-session.ts";
import { Glyph } from "../../icons.tsx";
import { FileButton } from "../../screens/controls.tsx";
import { usePage } from "../../screens/page.ts";
import { downloadFile } from "../../storage/download.ts";

export function ReplayPanel({ id, session }: { id: string; session: PlayerSession }): VNode {
  const { navigate } = usePage();
  const [name, setName] = useState(id);
  const downloadReplay = (event: Event): void => {
    event.preventDefault();
    downloadFile(`${name.trim() || id}.replay.json`, encodeReplay(session.match.toReplay()));
  };
  return (
    <details>
      <summary>Replay</summary>
      <form onSubmit={downloadReplay}>
        <input
          type="text"
          aria-label="Replay name"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button>
          <Glyph name="download" /> Save
        </button>
      </form>
      <div class="cluster">
        {!session.isWatching && (
          <button onClick={() => navigate({ replay: session.match.toReplay() })}>Watch it</button>
        )}
        <FileButton>Open a file</FileButton>
      </div>
      <p class="quiet">
        Drop a replay anywhere on the page to watch it. <code>siegestrain simulate FILE</code> plays one too.
      </p>
    </details>
  );
}

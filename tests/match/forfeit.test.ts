import { expect, test } from "vitest";
import { isForfeit } from "../../src/match/replay/forfeit.ts";
import { PlayerSession } from "../../src/match/session/player-session.ts";
import { createLandLevel } from "../fixtures/games.ts";

test.each([
  ["budget", (session) => session.setBudget(1)],
  ["planners", (session) => session.issue({ type: "setTuning", tuning: { lanes: "paper" } })],
])(
  "a change of the %s waits for the player's answer, and is asked about only until they agree",
  (_, change) => {
    const session = new PlayerSession(createLandLevel({ waves: [{ groups: [{ creep: "grunt" }] }] }), 1);
    const { forfeit, match } = session;
    const tickAndGetState = () => (match.tick(), [forfeit.held !== null, isForfeit(match.toReplay())]);
    forfeit.needsConfirmation = true;
    change(session);
    expect(tickAndGetState()).toEqual([true, false]);
    forfeit.decline();
    expect(tickAndGetState()).toEqual([false, false]);
    change(session);
    forfeit.accept();
    expect(tickAndGetState()).toEqual([false, true]);
    change(session);
    expect(forfeit.held).toBeNull();
  },
);

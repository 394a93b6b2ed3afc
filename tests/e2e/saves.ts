import AxeBuilder from "@axe-core/playwright";
import { Match } from "../../src/match/loop/match.ts";
import { createLandLevel, readJson } from "../fixtures/games.ts";
import { expect } from "./game-page.ts";

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .setLegacyMode()
    .analyze();
  const seriousViolations = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(seriousViolations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
}

/** A game of two waves, saved a few ticks before it is won. */
export function createNearlyWonGame() {
  const playUntil = (isDone) => {
    const match = new Match(
      createLandLevel({ waves: [1, 1].map(() => ({ groups: [{ creep: "runner" }] })) }),
      1,
    );
    match.issue({ type: "build", tower: "wall", cell: [8, 8] });
    while (!isDone(match.world)) {
      if (!match.world.waveRunning) match.issue({ type: "startWave" });
      match.tick();
    }
    return match;
  };
  const winTick = playUntil(({ outcome }) => outcome === "won").world.tick;
  const match = playUntil(({ tick }) => tick === winTick - 5);
  const origin = { id: "first-light", difficulty: "normal" };
  return { ...readJson("tests/samples/game-v1.json"), origin, replay: match.toReplay(), world: match.world };
}

export async function pickFile(page, button, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) });
}

export async function dropFile(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      return transfer;
    },
    [name, Buffer.from(content).toString("base64")],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

import { useEffect, useState } from "preact/hooks";
import { isLevelFragment, encodeLevelFragment, decodeLevelFragment } from "../formats/level/link.ts";
import { decodeJson, FormatError } from "../formats/reading.ts";
import type { Origin } from "../formats/saves/game-file.ts";
import type { Replay } from "../formats/saves/replay-file.ts";
import { createGenomeFile, parseGenome } from "../formats/sea/genome-file.ts";
import { DIFFICULTIES, type Difficulty } from "../levels/campaign/campaign.ts";
import type { Level } from "../sim/world/level.ts";
import { resolveLevel } from "./shipped-levels.ts";

export const DEFAULT_SEED = 1;

const MENUS = ["title", "map", "endless", "settings"] as const;
const ROUTE_PARAMETERS = ["screen", "level", "seed", "difficulty", "genome"];

/** A game that has yet to begin. */
export interface NewGame {
  readonly origin: Origin | null;
  readonly level: Level;
  readonly seed: number;
}

export interface OpenedReplay {
  readonly replay: Replay;
  /** The contents of the file that `replay` was parsed from, if any. */
  readonly text?: string;
}

/** The screen that the browser's address asks for, with all that is needed to show it. */
export type Address =
  | { readonly screen: (typeof MENUS)[number]; readonly errorText?: string }
  /** The game saved under `key` if there is one, or else `newGame`. */
  | { readonly screen: "game"; readonly newGame: NewGame | null; readonly key: string | null }
  /** The draft saved under `key` if there is one, or else the one last worked on. */
  | { readonly screen: "editor"; readonly key: string | null; readonly isPlayTest: boolean }
  /** A string `source` is a key in the `ReplayStore`. */
  | { readonly screen: "replay"; readonly source: OpenedReplay | string };

/** Somewhere to navigate or link to. */
export type Destination =
  | (typeof MENUS)[number]
  | "editor"
  | "play-test"
  | { readonly origin: Origin | null; readonly seed: number; readonly key?: string }
  /** A custom level, which is encoded in the URL fragment. */
  | { readonly level: Level }
  | OpenedReplay;

export type Navigate = (destination: Destination) => void;

function parseSeed(text: string): number | null {
  return /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : null;
}

/** What `?level=ID&seed=S&difficulty=FLIP_D` asks for. `&genome=` holds a genome file for the level's ships. */
function readNewGame(query: URLSearchParams, id: string): NewGame {
  const seed = parseSeed(query.get("seed") ?? String(DEFAULT_SEED));
  if (seed === null)
    throw new FormatError(`A seed is a whole number, and “${query.get("seed")}” is not one.`);
  const difficulty = query.get("difficulty") ?? "normal";
  if (!Object.hasOwn(DIFFICULTIES, difficulty))
    throw new FormatError(`The difficulty is easy, normal or hard, and not “${difficulty}”.`);
  const origin = { id, difficulty: difficulty as Difficulty };
  const level = resolveLevel(origin, seed);
  if (!level) throw new FormatError(`There is no level called “${id}”.`);
  const genome = query.get("genome");
  if (genome === null) return { origin, level, seed };
  try {
    const { preset, genes } = parseGenome(decodeJson(new TextEncoder().encode(genome)));
    return { origin: null, level: { ...level, genome: createGenomeFile(preset, genes) }, seed };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new FormatError(`The genome in this link cannot be used. ${error.message}`);
  }
}

function readLinkedLevel(fragment: string): NewGame {
  try {
    return { origin: null, level: decodeLevelFragment(fragment), seed: DEFAULT_SEED };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new FormatError(`The level in this link cannot be opened: ${error.message}.`);
  }
}

function readAddress(): Address {
  const query = new URLSearchParams(location.search);
  const [id, screen] = [query.get("level"), query.get("screen")];
  const key = typeof history.state?.key === "string" ? history.state.key : null;
  try {
    if (isLevelFragment(location.hash))
      return { screen: "game", newGame: readLinkedLevel(location.hash), key };
    if (id !== null) return { screen: "game", newGame: readNewGame(query, id), key };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return { screen: "title", errorText: error.message };
  }
  if (screen === "game") return { screen, newGame: null, key };
  if (screen === "editor" || screen === "play-test")
    return { screen: "editor", key, isPlayTest: screen === "play-test" };
  if (screen === "replay")
    return key === null
      ? { screen: "title", errorText: "To watch that replay, open its file again." }
      : { screen, source: key };
  return { screen: MENUS.find((menu) => menu === screen) ?? "title" };
}

function toQueryParameters(destination: Destination): Record<string, string> {
  if (typeof destination === "string") return destination === "title" ? {} : { screen: destination };
  if ("replay" in destination) return { screen: "replay" };
  if ("level" in destination) return {};
  if (!destination.origin) return { screen: "game" };
  const { id, difficulty } = destination.origin;
  return { level: id, seed: String(destination.seed), ...(difficulty !== "normal" && { difficulty }) };
}

/** Throws a `FormatError` for a level that is too large for an address. */
function toFragment(destination: Destination): string {
  return typeof destination === "object" && "level" in destination
    ? encodeLevelFragment(destination.level)
    : "";
}

/** The URL of `destination`, without this page's other query parameters, such as `renderer`. */
export function buildShareLink(destination: Destination): string {
  const url = new URL(location.href);
  url.search = String(new URLSearchParams(toQueryParameters(destination)));
  url.hash = toFragment(destination);
  return url.href;
}

export function isAtReplay(): boolean {
  return new URLSearchParams(location.search).get("screen") === "replay";
}

/**
 * Stores the `key` of a saved game, draft or replay in `history.state`, so a reload resumes it and a link never does.
 */
export function setHistoryKey(key: string | null): void {
  if ((history.state?.key ?? null) !== key) history.replaceState({ key }, "");
}

/** The screen follows the address, so links and the back button work. */
export function useAddress(): [Address, Navigate] {
  const [address, setAddress] = useState(readAddress);
  useEffect(() => {
    const onPopState = (): void => setAddress(readAddress());
    addEventListener("popstate", onPopState);
    return () => removeEventListener("popstate", onPopState);
  }, []);

  const navigate: Navigate = (destination) => {
    const url = new URL(location.href);
    for (const field of ROUTE_PARAMETERS) url.searchParams.delete(field);
    for (const [field, value] of Object.entries(toQueryParameters(destination)))
      url.searchParams.set(field, value);
    url.hash = toFragment(destination);
    const state = {
      key: (typeof destination === "object" && "key" in destination && destination.key) || null,
    };
    const isReplay = typeof destination === "object" && "replay" in destination;
    // All replays share one URL, and each needs its own history entry.
    history[url.href === location.href && !isReplay ? "replaceState" : "pushState"](state, "", url);
    setAddress(isReplay ? { screen: "replay", source: destination } : readAddress());
    scrollTo(0, 0);
  };
  return [address, navigate];
}

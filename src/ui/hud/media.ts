import { useEffect, useState } from "preact/hooks";

/** The same test as in game.css. */
export const COMPACT_QUERY = "(max-width: 820px), (max-height: 500px)";

/** A touch screen, or a window no larger than a phone. There the field can be panned and zoomed. */
export const HANDHELD_QUERY =
  "(pointer: coarse), (max-width: 500px), (max-width: 950px) and (max-height: 500px)";

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const list = matchMedia(query);
    const update = (): void => setMatches(list.matches);
    list.addEventListener("change", update);
    update();
    return () => list.removeEventListener("change", update);
  }, [query]);
  return matches;
}

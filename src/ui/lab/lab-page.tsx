import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Glyph } from "../icons.tsx";
import { listenForDrops } from "../storage/picked-file.ts";
import { GammaTab } from "./sea/gamma-tab.tsx";
import { HeightsTab } from "./heights-tab.tsx";
import { type LoadFields, RaceTab } from "./race/race-tab.tsx";
import { TrainTab } from "./sea/train-tab.tsx";
import { ViralTab } from "./viral/viral-tab.tsx";
import { WavesTab } from "./waves-tab.tsx";

/** Each tab's title, keyed by its URL hash. */
const TABS = {
  viral: "Viral GA",
  gamma: "GAMMA",
  heights: "Heights",
  waves: "Waves",
  draw: "Train a ship",
  race: "Race",
};
type Tab = keyof typeof TABS;
const TAB_NAMES = Object.keys(TABS) as Tab[];

const readTab = (): Tab => TAB_NAMES.find((name) => `#${name}` === location.hash) ?? TAB_NAMES[0];

export function LabPage({ loadFields }: { loadFields: LoadFields }): VNode {
  const [activeTab, setActiveTab] = useState(readTab);
  useEffect(() => {
    const handleHashChange = (): void => setActiveTab(readTab());
    addEventListener("hashchange", handleHashChange);
    return () => removeEventListener("hashchange", handleHashChange);
  }, []);
  // `TrainTab` is not mounted until it is first shown, so it cannot listen for drops itself.
  const [droppedFile, setDroppedFile] = useState<File | null>(null);
  useLayoutEffect(
    () =>
      listenForDrops(({ files }) => {
        setDroppedFile(files[0]);
        location.hash = "draw";
      }),
    [],
  );
  // An opened tab stays mounted while hidden, so that its jobs keep running and its results are retained.
  const mountedTabs = useRef(new Set<Tab>()).current.add(activeTab);
  const pages: Record<Tab, VNode> = {
    viral: <ViralTab />,
    gamma: <GammaTab />,
    heights: <HeightsTab />,
    waves: <WavesTab />,
    draw: <TrainTab droppedFile={droppedFile} />,
    race: <RaceTab loadFields={loadFields} isShown={activeTab === "race"} />,
  };
  return (
    <div class="lab">
      <header>
        <a class="back" href="./">
          <Glyph name="arrowLeft" /> Siegestrain
        </a>
        <h1>The lab</h1>
        <nav aria-label="Experiments">
          {TAB_NAMES.map((name) => (
            <a href={`#${name}`} aria-current={name === activeTab ? "page" : undefined}>
              {TABS[name]}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {[...mountedTabs].map((name) => (
          <article key={name} aria-label={TABS[name]} hidden={name !== activeTab}>
            {pages[name]}
          </article>
        ))}
      </main>
    </div>
  );
}

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { EditorSession } from "../../../editor/editor-session.ts";
import { isWithinBounds, getNearestCell } from "../../../editor/field-geometry.ts";
import { sampleHeight } from "../../../editor/heights.ts";
import { PAINTS } from "../../../editor/tool-settings.ts";
import { KEEP_OUT_CELLS } from "../../../sim/content/towers.ts";
import { getGroundAt, type Level, type Point } from "../../../sim/world/level.ts";
import type { Camera } from "../../../render/camera.ts";
import { IconButton } from "../editor-icons.tsx";
import { EmptyFieldHint } from "./empty-field-hint.tsx";
import { GroundImage } from "./ground-image.tsx";
import { moveCursorByKey, ZOOM_STEP } from "../keys.ts";
import { LaneMarks, PartMark, DiagnosticPins, RouteMark, TowerMark } from "./marks.tsx";
import { listenForPointers, HIT_RADIUS_PX } from "./pointers.ts";
import { ToolCursor } from "./tool-cursor.tsx";
import { TOOL_INFO } from "../tool-info.ts";
import type { LiveAnalysis } from "../use-draft-analysis.ts";

const KEEP_OUT_HINT = "The player cannot build inside the dashed rings.";

/** The field being edited, and the status line below it. */
export function FieldView({
  session,
  camera,
  analysis,
}: {
  session: EditorSession;
  camera: Camera;
  analysis: LiveAnalysis;
}): VNode {
  const { level, settings, part, notice } = session;
  const fieldRef = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<Point | null>(null);
  const controls = { session, camera, onCursor: setCursor };
  useLayoutEffect(() => listenForPointers(fieldRef.current!, controls), [session]);
  useLayoutEffect(() => fieldRef.current!.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    const resizeObserver = new ResizeObserver(
      ([{ contentRect }]) => (camera.windowPx = [contentRect.width, contentRect.height]),
    );
    resizeObserver.observe(fieldRef.current!);
    return () => resizeObserver.disconnect();
  }, [camera]);

  const isMeasured = camera.windowPx[0] > 0;
  const cellsPerPx = 1 / camera.cellPx;
  const viewBox = [...camera.topLeft, ...camera.windowPx.map((sidePx) => sidePx * cellsPerPx)].join(" ");
  const towers = useMemo(() => level.towers.map((tower) => <TowerMark tower={tower} />), [level.towers]);
  const lanes = useMemo(
    () =>
      level.lanes.map((lane, index) => (
        <LaneMarks lane={lane} isCurrent={index === session.lane} cellsPerPx={cellsPerPx} />
      )),
    [level.lanes, session.lane, cellsPerPx],
  );
  const routes = useMemo(
    () => analysis.routes.map((route) => <RouteMark route={route} cellsPerPx={cellsPerPx} />),
    [analysis.routes, cellsPerPx],
  );
  const showsKeepOut = (settings.tool === "grass" || settings.tool === "fog") && level.lanes.length > 0;
  const handleKey = (event: KeyboardEvent): void => moveCursorByKey(event, cursor, controls);
  return (
    <>
      <div
        class={`field-view with-${settings.tool}`}
        style={{ "--shape": level.width / level.height, "--pixel": `${cellsPerPx}px` }}
        ref={fieldRef}
        tabIndex={0}
        role="application"
        aria-label="The field. Arrow keys move the cursor, Enter uses the tool, and Shift with the arrows drags it."
        onKeyDown={handleKey}
        onKeyUp={handleKey}
      >
        {isMeasured && (
          <>
            <GroundImage
              level={level}
              isBusy={session.isStroking}
              camera={camera}
              isPainting={settings.tool in PAINTS}
            />
            <svg viewBox={viewBox} aria-hidden="true">
              {showsKeepOut &&
                level.lanes
                  .flatMap(({ start, goal }) => [start, goal])
                  .map(([x, y]) => <circle class="keep-out" cx={x} cy={y} r={KEEP_OUT_CELLS} />)}
              <g>{routes}</g>
              <g>{towers}</g>
              <g>{lanes}</g>
              {part && <PartMark level={level} part={part} variant="selected" />}
              <DiagnosticPins diagnostics={analysis.diagnostics} cellsPerPx={cellsPerPx} />
            </svg>
            <svg viewBox={viewBox} aria-hidden="true">
              {cursor && (
                <ToolCursor
                  session={session}
                  position={cursor}
                  hitRadiusCells={HIT_RADIUS_PX.mouse * cellsPerPx}
                />
              )}
            </svg>
          </>
        )}
        <EmptyFieldHint session={session} />
      </div>
      <div class="status">
        <p class={notice ? "notice" : ""} role="status">
          {notice ?? `${TOOL_INFO[settings.tool].hint} ${showsKeepOut ? KEEP_OUT_HINT : ""}`}
        </p>
        <small>{cursor && isWithinBounds(level, cursor) && describePosition(level, cursor)}</small>
        <IconButton
          icon="zoomOut"
          label="Zoom out"
          disabled={camera.isFitted}
          onPress={() => camera.zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton icon="zoomIn" label="Zoom in" onPress={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton
          icon="fit"
          label="Fit the field"
          disabled={camera.isFitted}
          onPress={() => camera.fitField()}
        />
      </div>
    </>
  );
}

function describePosition(level: Level, point: Point): string {
  const cell = getNearestCell(level, point);
  const height = level.heights ? `, height ${sampleHeight(level, point).toFixed(2)}` : "";
  return `[${cell.join(", ")}] ${getGroundAt(level, cell).name}${height}`;
}

// A list in running order, which the schedule and the playlists share.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import type { Call } from "../../api/call";
import { mayOperate } from "../../api/session";
import { Action } from "../../ui/action";
import { dragSource, dropTarget } from "../../ui/drag";
import { perform, tell } from "../../ui/hooks";
import { Badge, Empty } from "../../ui/parts";
import { Rows } from "../../ui/rows";

interface Props<Row> {
  label: string;
  rows: Row[];
  now: string | null | undefined;
  next: string | null | undefined;
  /** What is added last then starts at once. */
  hasRunOut: boolean;
  /** Whether a row may leave this index, and whether one may be put before it. */
  mayMove?: (index: number) => boolean;
  mayLand?: (index: number) => boolean;
  /** Each puts something before an index, which may be the list's length. */
  move: (from: number, before: number) => Call;
  insert: (path: string, before: number) => Call;
  children: (row: Row, index: number) => ComponentChildren;
}

const always = (): boolean => true;

export function RunningOrder<Row extends { id?: string }>(props: Props<Row>): JSX.Element {
  const { rows, now, next, move, insert, mayMove = always, mayLand = always } = props;
  const [reveal] = useState({ index: rows.findIndex(({ id }) => id === (now ?? next)) });
  const dropBefore = (before: number): ReturnType<typeof dropTarget> =>
    dropTarget(
      mayLand(before)
        ? {
            media: (path) => void perform(insert(path, before)).then(tell),
            row: (id) => {
              // By its id, since the list may have changed during the drag.
              const from = rows.findIndex((row) => row.id === id);
              if (from >= 0 && mayMove(from) && from !== before) void perform(move(from, before)).then(tell);
            },
          }
        : {},
    );
  const mayGo = (from: number, before: number): boolean =>
    before >= 0 && before <= rows.length && mayMove(from) && mayLand(before);
  return (
    <>
      {rows.length === 0 ? (
        <div class="column grow" {...dropBefore(0)}>
          <Empty title="Nothing is listed yet">
            {mayOperate.value && (
              <p>Drag files here from the media bin, or import a list. The first file goes on air at once.</p>
            )}
          </Empty>
        </div>
      ) : (
        <Rows label={props.label} rows={rows} height={32} keyOf={({ id = "" }) => id} reveal={reveal}>
          {(row, index) => (
            <div
              class={`row listed ${row.id === now ? "now" : row.id === next ? "next" : ""}`}
              {...(mayMove(index) && dragSource("row", row.id ?? ""))}
              {...dropBefore(index)}
            >
              <span class="mark">
                {row.id === now ? <Badge tone="air">Now</Badge> : row.id === next && <Badge tone="cued">Next</Badge>}
              </span>
              {props.children(row, index)}
              <Action
                class="quiet icon"
                label="Move up"
                call={() => move(index, index - 1)}
                disabled={!mayGo(index, index - 1)}
              >
                ↑
              </Action>
              <Action
                class="quiet icon"
                label="Move down"
                call={() => move(index, index + 2)}
                disabled={!mayGo(index, index + 2)}
              >
                ↓
              </Action>
            </div>
          )}
        </Rows>
      )}
      {mayOperate.value && rows.length > 0 && (
        <div class="last-drop dim" {...dropBefore(rows.length)}>
          {props.hasRunOut ? "The list has run out. Drop here to play a file at once" : "Drop here to put it last"}
        </div>
      )}
    </>
  );
}

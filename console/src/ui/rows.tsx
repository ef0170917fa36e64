// A long list, of which only the rows in view exist.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const SPARE_ROWS = 4;

interface Props<Row> {
  label: string;
  rows: Row[];
  /** Of a row, in pixels. */
  height: number;
  keyOf: (row: Row) => string;
  /** Scrolls to this row whenever it is a new object. */
  reveal?: { index: number };
  children: (row: Row, index: number) => JSX.Element;
}

export function Rows<Row>({ label, rows, height, keyOf, reveal, children }: Props<Row>): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [topRow, setTopRow] = useState(0);
  const [fitting, setFitting] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setFitting(Math.ceil((element.current?.clientHeight ?? 0) / height)));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [height]);
  useLayoutEffect(() => {
    if (reveal) element.current!.scrollTop = (reveal.index - 2) * height;
  }, [reveal]);

  const first = Math.max(0, Math.min(topRow, rows.length - fitting) - SPARE_ROWS);
  return (
    <div
      ref={element}
      class="rows"
      role="group"
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget }) => setTopRow(Math.floor(currentTarget.scrollTop / height))}
    >
      <ul style={{ height: `${rows.length * height}px`, paddingTop: `${first * height}px` }}>
        {rows.slice(first, first + fitting + 2 * SPARE_ROWS).map((row, index) => (
          <li
            key={keyOf(row)}
            style={{ height: `${height}px` }}
            aria-setsize={rows.length}
            aria-posinset={first + index + 1}
          >
            {children(row, first + index)}
          </li>
        ))}
      </ul>
    </div>
  );
}

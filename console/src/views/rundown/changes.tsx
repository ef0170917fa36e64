// What an import would change, or has changed.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { Schemas } from "../../api/types";
import { Fold } from "../../form/fields";
import { Badge } from "../../ui/parts";
import { count, instant, sentence } from "../../words";

export type ImportReport = Schemas["ImportReport"];

const MOST_SHOWN = 200;
/** What is lost comes first. */
const KINDS = [
  ["removed", "fault"],
  ["replaced", "warning"],
  ["added", "good"],
] as const;

/** It outlives its dialog, which goes with the empty view when an import makes the schedule. */
export const lastImport = signal<{ channel: string; report: ImportReport } | null>(null);

export function Changes({ report, isPreview }: { report: ImportReport; isPreview?: boolean }): JSX.Element {
  const { added, replaced, removed, unchanged, expired, ignored_columns: ignored } = report;
  const counts = `${count(added.length, "event")} added, ${replaced.length} replaced, ${removed.length} removed`;
  const rows = KINDS.flatMap(([kind, tone]) => report[kind].map((event) => ({ kind, tone, ...event })));
  return (
    <div class="changes grow" role="status" aria-label={isPreview ? "What it would change" : "What the import changed"}>
      <p>
        <strong>{`${isPreview ? "If you import it" : "Imported"}: ${counts}.`}</strong>
        {unchanged > 0 && ` Unchanged: ${unchanged}.`}
        {expired > 0 && ` Dropped as over a week old: ${expired}.`}
        {ignored.length > 0 && ` Columns that are ignored: ${ignored.join(", ")}.`}
      </p>
      {rows.length > 0 && (
        <Fold label="Each change" faults={[]} open={isPreview}>
          <table class="faults">
            <tbody>
              {rows.slice(0, MOST_SHOWN).map(({ kind, tone, start, title, was }) => (
                <tr>
                  <th scope="row">
                    <Badge tone={tone}>{sentence(kind)}</Badge>
                  </th>
                  <th class="figure">{start && instant(start, Date.now())}</th>
                  <td>{was && was !== title ? `${title}, in place of ${was}` : title}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length > MOST_SHOWN && <p class="dim">And {count(rows.length - MOST_SHOWN, "other")}.</p>}
        </Fold>
      )}
    </div>
  );
}

export function LastImport({ channel }: { channel: string }): JSX.Element | null {
  if (lastImport.value?.channel !== channel) return null;
  return (
    <div class="line padded imported">
      <Changes report={lastImport.value.report} />
      <button type="button" class="quiet" onClick={() => (lastImport.value = null)}>
        Dismiss
      </button>
    </div>
  );
}

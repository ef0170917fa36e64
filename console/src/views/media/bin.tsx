// The library in a narrow panel, beside what its files are dragged to.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { Files, Search, useFiles } from "./files";
import { UploadArea, UploadButton } from "./uploads";

/** `onPick` does with a button what a drag would. */
export function Bin({ verb, onPick }: { verb: string; onPick?: (path: string) => void }): JSX.Element {
  const [search, setSearch] = useState("");
  const found = useFiles(search);
  const files = useMemo(() => found.filter(({ video, audio, error }) => video || audio.length > 0 || error), [found]);
  return (
    <>
      <div class="line padded">
        <Search value={search} set={setSearch} />
        <UploadButton folder="" />
      </div>
      <UploadArea folder="">
        <Files files={files}>
          {({ path }) => (
            <button
              type="button"
              class="quiet"
              aria-label={`${verb} ${path}`}
              disabled={!onPick}
              onClick={() => onPick?.(path)}
            >
              {verb}
            </button>
          )}
        </Files>
      </UploadArea>
    </>
  );
}

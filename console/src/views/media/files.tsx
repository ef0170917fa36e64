// Files of the library, as rows that can be dragged.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { library, useLibrary } from "../../api/library";
import { mayChangeMedia } from "../../api/session";
import type { Media } from "../../api/types";
import { folded, wordsOf } from "../../search";
import { dragSource } from "../../ui/drag";
import { Clipped, Complaint, Empty } from "../../ui/parts";
import { Picture } from "../../ui/picture";
import { Rows } from "../../ui/rows";
import { episodeName, fileName, length } from "../../words";
import { FactMarks } from "./facts";

/** Those below a folder that have each word of a search in their path or their title. */
export function useFiles(search: string, folder = ""): Media[] {
  useLibrary();
  const { files } = library.value;
  const names = useMemo(() => files.map((file) => folded(`${file.path} ${episodeName(file)}`)), [files]);
  return useMemo(() => {
    const words = wordsOf(search);
    return files.filter(
      ({ path }, index) => path.startsWith(folder) && words.every((word) => names[index]!.includes(word)),
    );
  }, [files, search, folder]);
}

export function Search({ value, set }: { value: string; set: (search: string) => void }): JSX.Element {
  return (
    <input
      class="grow"
      type="search"
      aria-label="Search media"
      placeholder="Search"
      value={value}
      onInput={({ currentTarget }) => set(currentTarget.value)}
    />
  );
}

function Nothing(): JSX.Element {
  const { files, isWhole, error } = library.value;
  if (error) return <Complaint>{error}</Complaint>;
  if (!isWhole) return <Empty title="Reading the library…" />;
  if (files.length > 0) return <Empty title="No file matches" />;
  return (
    <Empty title="No media yet">
      {mayChangeMedia.value && <p>Drop files here, or copy them into the server's media folder.</p>}
    </Empty>
  );
}

interface FilesProps {
  files: Media[];
  /** Shows the badges of each file's facts. */
  isMarked?: boolean;
  children: (file: Media) => JSX.Element;
}

export function Files({ files, isMarked, children }: FilesProps): JSX.Element {
  if (files.length === 0) return <Nothing />;
  return (
    <Rows label="Media files" rows={files} height={46} keyOf={({ path }) => path}>
      {(file) => (
        <div class="row file" {...dragSource("media", file.path)}>
          <Picture
            key={file.modified}
            path={file.thumbnail}
            label="Thumbnail"
            placeholder={file.video ? undefined : file.audio.length > 0 ? "♪" : /\.(\w{1,5})$/.exec(file.path)?.[1]}
          />
          <div class="what">
            <Clipped class={file.error ? "dim" : ""}>{fileName(file.path)}</Clipped>
            <Clipped class="dim small">
              {[file.path.slice(0, -fileName(file.path).length), episodeName(file)].filter(Boolean).join(" · ")}
            </Clipped>
          </div>
          {isMarked && <FactMarks stored={file} />}
          <span class="figure dim length">{file.duration_s ? length(file.duration_s) : ""}</span>
          {children(file)}
        </div>
      )}
    </Rows>
  );
}

// The library, by folder, beside the layers that its files can be dropped on.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { library, readLibrary } from "../api/library";
import { channels } from "../api/live";
import { mayOperate } from "../api/session";
import type { Channel, Media, Schemas } from "../api/types";
import { freeLayer, layersOf, titleOf } from "../onair";
import { Badge, Clipped } from "../ui/parts";
import { count, size, sourceName } from "../words";
import { dropFile } from "./live/cue";
import { fileTarget } from "./live/drop";
import { BucketButton, BucketFiles, bucketChanges, shownBucket } from "./media/bucket";
import { DeleteFile } from "./media/delete";
import { EditFacts, FactMarks } from "./media/facts";
import { Files, Search, useFiles } from "./media/files";
import { UploadArea, UploadButton } from "./media/uploads";

function facts({ video, audio: [audio], subtitles }: Media): string {
  const [over = 0, under = 1] = video?.rate?.split("/").map(Number) ?? [];
  const rate = over ? `${video?.interlaced ? "i" : "p"} ${Number((over / under).toFixed(2))}` : "";
  const picture = video && `${video.width}×${video.height}${rate} ${video.codec}${video.alpha ? " alpha" : ""}`;
  const languages = subtitles.map(({ language, codec }) => language ?? codec).join(", ");
  const rest = [audio && `${audio.channels} ch ${audio.codec}`, languages && `Subtitles: ${languages}`];
  return [picture, rest.filter(Boolean).join(" · ")].filter(Boolean).join("\n");
}

/** Each ends in a slash. */
function useFolders(): string[] {
  const { files } = library.value;
  return useMemo(() => {
    const above = files.flatMap(({ path }) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)));
    return [...new Set(above)].sort();
  }, [files]);
}

function FolderChoice({
  folders,
  typed,
  set,
}: {
  folders: string[];
  typed: string;
  set: (typed: string) => void;
}): JSX.Element {
  return (
    <>
      <input
        type="search"
        aria-label="Folder"
        placeholder="All folders"
        title="Shows this folder, and uploads into it. Type a name for a new one."
        list="folders"
        value={typed}
        onInput={({ currentTarget }) => set(currentTarget.value)}
      />
      <datalist id="folders">
        {folders.map((folder) => (
          <option value={folder.normalize()} />
        ))}
      </datalist>
    </>
  );
}

function Targets({ channel }: { channel: Channel }): JSX.Element {
  const dropOn = (layer: number): ReturnType<typeof fileTarget> => fileTarget(channel, layer, dropFile);
  return (
    <section class="targets" aria-label={channel.name}>
      <h3>
        <Clipped>{channel.name}</Clipped>
      </h3>
      {layersOf(channel)
        .reverse()
        .map((layer) => (
          <div key={layer.number} class="line" {...dropOn(layer.number)}>
            <span class="figure dim">{layer.number}</span>
            <Clipped class="grow">
              {layer.source?.type === "playlist" ? sourceName(layer.source) : titleOf(channel, layer)}
            </Clipped>
            {layer.next && <Badge tone="cued">{sourceName(layer.next.source)}</Badge>}
          </div>
        ))}
      <div class="line dim" {...dropOn(freeLayer(channel))}>
        New layer
      </div>
    </section>
  );
}

function cached({ cached_bytes, size_bytes }: Schemas["BucketFile"]): string {
  if (cached_bytes === 0) return "";
  return cached_bytes < size_bytes ? `${Math.floor((100 * cached_bytes) / size_bytes)}% cached` : "Cached";
}

function Bucket({ folder }: { folder: string }): JSX.Element {
  const [search, setSearch] = useState("");
  return (
    <section class="panel" aria-label="Media">
      <header>
        <h2>Bucket</h2>
        <Clipped>{folder}</Clipped>
        <Search value={search} set={setSearch} />
        <BucketButton />
      </header>
      <BucketFiles folder={folder} search={search}>
        {(file) => (
          <>
            <FactMarks stored={file} />
            <span class="dim">{cached(file)}</span>
            <span class="figure dim length">{size(file.size_bytes)}</span>
            <EditFacts path={file.url} stored={file} onSaved={() => bucketChanges.value++} />
          </>
        )}
      </BucketFiles>
    </section>
  );
}

function Library(): JSX.Element {
  const [search, setSearch] = useState("");
  const [typed, setTyped] = useState("");
  const [folders, wanted] = [useFolders(), typed && typed.replace(/\/?$/, "/")];
  // A name from macOS is decomposed, and what is typed is not.
  const folder = folders.find((each) => each.normalize() === wanted.normalize()) ?? wanted;
  const files = useFiles(search, folder);
  return (
    <section class="panel" aria-label="Media">
      <header>
        <h2>Media</h2>
        <FolderChoice folders={folders} typed={typed} set={setTyped} />
        <Search value={search} set={setSearch} />
        <span class="dim figure">{count(files.length, "file") + (library.value.isWhole ? "" : "…")}</span>
        <BucketButton />
        <UploadButton folder={folder} />
      </header>
      <UploadArea folder={folder}>
        <Files files={files} isMarked>
          {(file) => (
            <>
              <span class={`facts ${file.error ? "faulty" : "dim"}`} title={file.error ?? facts(file)}>
                {file.error ?? facts(file)}
              </span>
              <span class="figure dim length">{size(file.size_bytes)}</span>
              <EditFacts path={file.path} stored={file} onSaved={() => void readLibrary()} />
              <DeleteFile route="/v1/media/{path}" path={file.path} onDeleted={() => void readLibrary()} />
            </>
          )}
        </Files>
      </UploadArea>
    </section>
  );
}

export function MediaView(): JSX.Element {
  return (
    <div class="with-side">
      {shownBucket.value ? <Bucket folder={shownBucket.value} /> : <Library />}
      {mayOperate.value && (
        <aside class="panel side" aria-label="Layers to drop on">
          <header>
            <h2>Drop on a layer</h2>
          </header>
          <div class="scrolls" tabIndex={0}>
            {channels.value?.length === 0 && <p class="padded dim">No channels yet.</p>}
            {channels.value?.map((channel) => (
              <Targets key={channel.name} channel={channel} />
            ))}
          </div>
        </aside>
      )}
    </div>
  );
}

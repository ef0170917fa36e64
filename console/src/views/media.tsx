// The library, by folder, beside the layers that its files can be dropped on.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { call } from "../api/call";
import { library, readLibrary } from "../api/library";
import { channels } from "../api/live";
import { mayChangeMedia, mayOperate } from "../api/session";
import type { Channel, Media } from "../api/types";
import { FormDialog } from "../form/dialog";
import { freeLayer, layersOf, titleOf } from "../onair";
import { Action } from "../ui/action";
import { dropTarget } from "../ui/drag";
import { perform, tell } from "../ui/hooks";
import { Badge, Clipped } from "../ui/parts";
import { count, size, sourceName } from "../words";
import { dropFile } from "./live/cue";
import { Files, Search, useFiles } from "./media/files";
import { UploadArea, UploadButton } from "./media/uploads";

function facts({ video, audio: [audio] }: Media): string {
  const [over = 0, under = 1] = video?.rate?.split("/").map(Number) ?? [];
  const rate = over ? `${video?.interlaced ? "i" : "p"} ${Number((over / under).toFixed(2))}` : "";
  const picture = video && `${video.width}×${video.height}${rate} ${video.codec}${video.alpha ? " alpha" : ""}`;
  return [picture, audio && `${audio.channels} ch ${audio.codec}`].filter(Boolean).join(" · ");
}

function FolderChoice({ folder, set }: { folder: string; set: (folder: string) => void }): JSX.Element {
  const { files } = library.value;
  const folders = useMemo(() => {
    const above = files.flatMap(({ path }) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)));
    return [...new Set(above)].sort();
  }, [files]);
  return (
    <>
      <input
        type="search"
        aria-label="Folder"
        placeholder="All folders"
        title="Shows this folder, and uploads into it. Type a name for a new one."
        list="folders"
        value={folder}
        onInput={({ currentTarget }) => set(currentTarget.value)}
      />
      <datalist id="folders">
        {folders.map((folder) => (
          <option value={folder} />
        ))}
      </datalist>
    </>
  );
}

function Targets({ channel }: { channel: Channel }): JSX.Element {
  const dropOn = (layer: number): ReturnType<typeof dropTarget> =>
    dropTarget({ media: (path) => void perform(dropFile(channel, layer, path)).then(tell) });
  return (
    <section class="targets" aria-label={channel.name}>
      <h3 class="clipped">{channel.name}</h3>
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

export function MediaView(): JSX.Element {
  const [search, setSearch] = useState("");
  const [folder, setFolder] = useState("");
  const [inUse, setInUse] = useState<{ path: string; reason: string }>();
  const files = useFiles(search, folder && folder.replace(/\/?$/, "/"));
  return (
    <div class="with-side">
      <section class="panel" aria-label="Media">
        <header>
          <h2>Media</h2>
          <FolderChoice folder={folder} set={setFolder} />
          <Search value={search} set={setSearch} />
          <span class="dim figure">{count(files.length, "file") + (library.value.isWhole ? "" : "…")}</span>
          <UploadButton folder={folder} />
        </header>
        <UploadArea folder={folder}>
          <Files files={files}>
            {(file) => (
              <>
                <Clipped class="dim facts">{file.error ?? facts(file)}</Clipped>
                <span class="figure dim length">{size(file.size_bytes)}</span>
                {mayChangeMedia.value && (
                  <Action
                    class="quiet danger"
                    label={`Delete ${file.path}`}
                    call={call("delete", "/v1/media/{path}", { path: file.path })}
                    confirm
                    onReply={(refusal) => {
                      if (refusal?.status === 409) setInUse({ path: file.path, reason: refusal.message });
                      else if (refusal) tell(refusal);
                      else void readLibrary();
                    }}
                  >
                    Delete
                  </Action>
                )}
              </>
            )}
          </Files>
        </UploadArea>
        {inUse && (
          <FormDialog
            title={`Delete ${inUse.path}`}
            hint={`${inUse.reason.replace(/^path: |(\. Take it out|; take it off) there first.*$/g, "").replaceAll("`", "")}. If you delete it anyway, it will not air.`}
            schema={{ properties: {} }}
            initial={{}}
            submit="Delete anyway"
            call={() => call("delete", "/v1/media/{path}", { path: inUse.path, query: { force: true } })}
            onClose={() => setInUse(undefined)}
            onDone={() => void readLibrary()}
          />
        )}
      </section>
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

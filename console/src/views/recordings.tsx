// What is being recorded, and the recordings folder a page at a time.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { call } from "../api/call";
import { request } from "../api/client";
import { channels } from "../api/live";
import type { Schemas } from "../api/types";
import { channelLink } from "../route";
import { Opener } from "../ui/dialog";
import { useEvery, useRead } from "../ui/hooks";
import { Badge, Clipped, Complaint, Empty } from "../ui/parts";
import { isoDay, sentence, size, timeOfDay } from "../words";
import { OutputState } from "./health";
import { DeleteFile } from "./media/delete";
import { EndOutput } from "./outputs";
import { CueRecording } from "./recordings/cue";
import { Download, Player } from "./recordings/player";

type Recording = Schemas["RecordingReport"];

const PAGE = 100;
/** Files grow, come and go with no event. */
const READ_EVERY_MS = 3000;

async function readPage(
  search: string,
  after: string | undefined,
  signal: AbortSignal,
): Promise<{ files: Recording[]; hasMore: boolean }> {
  const response = await request(call("get", "/v1/recordings", { query: { search, after, limit: PAGE } }), { signal });
  return { files: (await response.json()) as Recording[], hasMore: response.headers.has("Link") };
}

function Upload({ state, url, error }: Schemas["UploadStatus"]): JSX.Element | null {
  if (state === "recording") return null;
  return (
    <Badge tone={error ? "fault" : state === "uploaded" ? "good" : "plain"} title={error ? `${url}: ${error}` : url}>
      {error ? "Upload failing" : state === "waiting" ? "To upload" : sentence(state)}
    </Badge>
  );
}

export function Recordings(): JSX.Element {
  const [search, setSearch] = useState("");
  /** The last path of each page before this one. */
  const [passed, setPassed] = useState<string[]>([]);
  const [deletions, setDeletions] = useState(0);
  const [played, setPlayed] = useState<string>();
  const recorders = (channels.value ?? []).flatMap(({ name, outputs }) =>
    Object.values(outputs).flatMap((output) =>
      output.type === "file" && output.status.state !== "disabled" ? [{ channel: name, output }] : [],
    ),
  );
  const written = recorders.map(({ output }) => output.status.file);
  const { value: page, refusal } = useRead(
    (signal) => readPage(search.trim(), passed.at(-1), signal),
    [search, passed, deletions, written.join(), useEvery(READ_EVERY_MS)],
  );
  const last = page?.files.at(-1)?.path;
  return (
    <div class="page recordings">
      {recorders.length > 0 && (
        <section class="panel" aria-label="Being recorded">
          <header>
            <h2>Being recorded</h2>
          </header>
          <ul>
            {recorders.map(({ channel, output }) => (
              <li key={`${channel} ${output.name}`} class="row">
                <OutputState output={output} />
                <Clipped>{output.status.file ?? output.path}</Clipped>
                <Clipped class="grow faulty">{output.status.error ?? ""}</Clipped>
                <a href={channelLink(channel, "outputs")}>
                  <Clipped>{channel}</Clipped>
                </a>
                <span class="figure dim length">{size(output.status.bytes_sent)}</span>
                <EndOutput channel={channel} output={output} />
              </li>
            ))}
          </ul>
        </section>
      )}
      <section class="panel" aria-label="Recordings">
        <header>
          <h2>Recordings</h2>
          <input
            class="grow"
            type="search"
            aria-label="Search recordings"
            placeholder="Search"
            onInput={({ currentTarget }) => {
              setSearch(currentTarget.value);
              setPassed([]);
            }}
          />
          {(passed.length > 0 || page?.hasMore) && (
            <div class="line" data-repeatable>
              <button type="button" disabled={passed.length === 0} onClick={() => setPassed(passed.slice(0, -1))}>
                Previous
              </button>
              <span class="dim figure">Page {passed.length + 1}</span>
              <button
                type="button"
                disabled={!page?.hasMore || last === passed.at(-1)}
                onClick={() => setPassed([...passed, last!])}
              >
                Next
              </button>
            </div>
          )}
        </header>
        <Complaint>{refusal?.message}</Complaint>
        {page?.files.length === 0 &&
          (search.trim() || passed.length > 0 ? (
            <Empty title={passed.length > 0 ? "No more recordings" : "No recording matches"} />
          ) : (
            <Empty title="No recordings yet">
              <p>An operator starts one with Record, in a channel's Outputs view.</p>
            </Empty>
          ))}
        <ul>
          {page?.files.map(({ path, modified, size_bytes, in_use, upload }) => (
            <li key={path} class="row">
              <Clipped class="grow">{path}</Clipped>
              {in_use && <Badge tone="warning">{written.includes(path) ? "Being recorded" : "In use"}</Badge>}
              {upload && <Upload {...upload} />}
              <span class="figure dim" title="Last written">{`${isoDay(modified)} ${timeOfDay(modified)}`}</span>
              <span class="figure dim length">{size(size_bytes)}</span>
              <button type="button" class="quiet" onClick={() => setPlayed(path)}>
                Play
              </button>
              <Download path={path} class="quiet" />
              <Opener class="quiet" dialog={(close) => <CueRecording path={path} onClose={close} />}>
                Cue…
              </Opener>
              <DeleteFile
                route="/v1/recordings/{path}"
                path={path}
                disabled={in_use}
                onDeleted={() => setDeletions((count) => count + 1)}
              />
            </li>
          ))}
        </ul>
      </section>
      {played && <Player path={played} onClose={() => setPlayed(undefined)} />}
    </div>
  );
}

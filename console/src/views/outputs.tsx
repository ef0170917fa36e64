import type { JSX } from "preact";

import { CHANNEL, OUTPUT, call, urlOf } from "../api/call";
import { Refusal, send } from "../api/client";
import { mayOperate, token } from "../api/session";
import { playable, recordingUrl } from "../api/signed";
import { named, picked, resolve } from "../api/spec";
import type { Channel, Doc, Output } from "../api/types";
import { FormDialog } from "../form/dialog";
import { difference } from "../form/values";
import { Action } from "../ui/action";
import { CopyButton } from "../ui/clipboard";
import { Opener } from "../ui/dialog";
import { Badge, Clipped, Empty } from "../ui/parts";
import { Table } from "../ui/table";
import { bitRate, count, length, size, timeOfDay } from "../words";
import { OutputState } from "./health";
import { PRESETS, PresetDialog } from "./outputs/presets";

function manifest(channel: Channel, output: Output, file: string): string {
  return call("get", `${OUTPUT}/{file}`, { channel: channel.name, output: output.name, file }).path;
}

function address(channel: Channel, output: Output): { shown: string; copied?: () => string | Promise<string> } {
  if (output.type === "replay") {
    const { kept } = output.status;
    return {
      shown: kept
        ? `Replay buffer, from ${timeOfDay(kept.from)} until ${timeOfDay(kept.until)}`
        : "Replay buffer, empty",
    };
  }
  if (output.type === "omt" || output.type === "ndi") {
    const { count: receivers = 0, tally = "off" } = output.status.receivers ?? {};
    const lamp = tally === "off" ? "" : `, on ${tally}`;
    return {
      shown: `${output.type.toUpperCase()} source ${output.source_name}: ${count(receivers, "receiver")}${lamp}`,
    };
  }
  if (output.type === "tsl") return { shown: `Tally to ${output.url}` };
  if (output.type === "stream") {
    // A listener's own address is of no use to the player that is to call it.
    const [, host, port] =
      /^srt:\/\/(?:0\.0\.0\.0|\[::\]|([^?]*))(:\d+)(?=[/?]).*\bmode=listener/.exec(output.url) ?? [];
    return { shown: output.url, copied: () => (port ? `srt://${host || location.hostname}${port}` : output.url) };
  }
  const at = { channel: channel.name, output: output.name };
  if (output.type === "hls") {
    const path = manifest(channel, output, "index.m3u8");
    return { shown: urlOf(path), copied: () => playable(path) };
  }
  async function copied(): Promise<string> {
    // A new segment, or an edit, may have begun another file since the last reading.
    const { file } = (await send(call("get", OUTPUT, at))).status;
    if (!file) throw new Refusal(409, "This recording has not begun a file yet.");
    return recordingUrl(file);
  }
  return { shown: output.status.file ?? output.path, copied };
}

export function EndOutput({ channel, output }: { channel: string; output: Output }): JSX.Element {
  return (
    <Action class="danger steady" call={call("delete", OUTPUT, { channel, output: output.name })} confirm>
      {output.type === "file" && output.status.state !== "disabled" ? "Stop" : "Remove"}
    </Action>
  );
}

function Push({ output }: { output: Output }): JSX.Element | null {
  const { push } = output.status;
  const url = output.type === "hls" ? output.url : output.type === "file" && output.upload_url;
  if (!push || !url) return null;
  const lag = `${count(push.waiting_files, "file")} waiting, ${length(push.lag_s)} behind`;
  return (
    <>
      <Clipped class="dim small">{`Pushed to ${url}`}</Clipped>
      <Clipped class="dim small">{push.waiting_files > 0 ? lag : "Nothing is waiting"}</Clipped>
    </>
  );
}

function Row({ channel, output }: { channel: Channel; output: Output }): JSX.Element {
  const { name, status } = output;
  const [at, { shown, copied }] = [{ channel: channel.name, output: name }, address(channel, output)];
  const encoders = status.encoders.map(({ name, width, height }) => `${name} ${width}×${height}`).join(", ");
  const [isOn, error] = [status.state !== "disabled", status.error ?? status.push?.error];
  const drops = status.dropped_frames > 0 && `${count(status.dropped_frames, "frame")} dropped`;
  return (
    <tr>
      <th scope="row">
        <Clipped>{name}</Clipped>
      </th>
      <td>
        <OutputState output={output} />
      </td>
      <td>
        <Clipped>{shown}</Clipped>
        {status.waiting_for_caller ? (
          <Clipped class="dim small">Give its URL to the receiver, which calls it.</Clipped>
        ) : (
          !status.error && <Clipped class="dim small">{[encoders, drops].filter(Boolean).join(" · ")}</Clipped>
        )}
        <Push output={output} />
        {error && !status.waiting_for_caller && <span class="faulty">{error}</span>}
      </td>
      <td class="figure">{bitRate(status.bitrate)}</td>
      <td class="figure dim">{size(status.bytes_sent)}</td>
      <td>
        <div class="line wraps">
          <div class="line">
            {output.type === "hls" && output.segments === "fmp4" && (
              <CopyButton text={() => playable(manifest(channel, output, "index.mpd"))}>Copy DASH URL</CopyButton>
            )}
            {copied && <CopyButton text={copied}>Copy URL</CopyButton>}
          </div>
          <div class="line">
            <Opener
              class="quiet"
              dialog={(close) => (
                <FormDialog<Doc>
                  title={`Output ${name}`}
                  hint={
                    output.type === "file" && isOn
                      ? "Saving a change completes this file, and goes on in one with the next free name."
                      : undefined
                  }
                  schema={picked(
                    { $ref: resolve(named("Output")).discriminator?.mapping[output.type] },
                    (field) => field !== "type",
                  )}
                  initial={{ ...output }}
                  submit="Save"
                  call={(draft, initial) => call("patch", OUTPUT, at, difference(initial, draft))}
                  onClose={close}
                />
              )}
            >
              Edit…
            </Opener>
            <Action class="switch steady" call={call("patch", OUTPUT, at, { enabled: !isOn })} confirm={isOn}>
              {isOn ? "Switch off" : "Switch on"}
            </Action>
            <EndOutput channel={channel.name} output={output} />
          </div>
        </div>
      </td>
    </tr>
  );
}

export function Outputs({ channel }: { channel: Channel }): JSX.Element {
  const outputs = Object.values(channel.outputs);
  const { path } = call("get", `${CHANNEL}/stream.ts`, { channel: channel.name });
  return (
    <div class="page">
      <section class="panel" aria-label="Outputs">
        <header>
          <h2 class="grow">Outputs</h2>
          {mayOperate.value && <span class="dim">Add</span>}
          {PRESETS.map((preset) => (
            <Opener dialog={(close) => <PresetDialog channel={channel} preset={preset} onClose={close} />}>
              {preset.label}
            </Opener>
          ))}
        </header>
        {outputs.length === 0 ? (
          <Empty title="This channel is sent nowhere yet">
            {mayOperate.value && <p>Choose a kind of output above.</p>}
          </Empty>
        ) : (
          <Table class="outputs" headings={["Name", "State", "Address", "Bit rate", "Sent"]}>
            {outputs.map((output) => (
              <Row key={output.name} channel={channel} output={output} />
            ))}
          </Table>
        )}
      </section>
      <section class="panel" aria-label="Watch in a player">
        <header>
          <h2>Watch in a player</h2>
          <Clipped class="grow">{urlOf(path)}</Clipped>
          <Badge tone={channel.status.viewers > 0 ? "good" : "plain"}>{count(channel.status.viewers, "viewer")}</Badge>
          <CopyButton text={() => playable(path)}>Copy URL</CopyButton>
        </header>
      </section>
      {token.value && <p class="dim">A copied URL of this server is signed, and works for a day.</p>}
    </div>
  );
}

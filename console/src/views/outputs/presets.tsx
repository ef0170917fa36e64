// The usual outputs, each with the one or two things that it needs. All else can be edited afterwards.

import type { JSX } from "preact";

import { CREATE_ONLY, OUTPUT, call } from "../../api/call";
import type { Schema } from "../../api/spec";
import type { Channel, Fault, Schemas } from "../../api/types";
import { FormDialog, checkName } from "../../form/dialog";
import { isoDay, timeOfDay } from "../../words";

interface Draft {
  name: string;
  key?: string;
  server?: string;
  url?: string;
  path?: string;
  bitrate?: number;
  source_name?: string;
  alpha?: boolean;
}

interface Preset {
  label: string;
  hint: string;
  fields: Record<string, Schema>;
  hasNoBitrate?: boolean;
  initial?: (channel: Channel) => Partial<Draft>;
  output: (draft: Draft) => Schemas["Output"];
}

const TEXT = { type: "string" };
const stream = ({ url = "", bitrate }: Draft): Schemas["Output"] => ({
  type: "stream",
  url: url.trim(),
  video: { bitrate },
});

export const PRESETS: Preset[] = [
  {
    label: "YouTube",
    hint: "The stream key is in YouTube Studio, under Go live. Sending begins at once.",
    fields: { key: { type: "string", title: "Stream key", format: "password" }, server: TEXT },
    initial: () => ({ server: "rtmp://a.rtmp.youtube.com/live2" }),
    output: ({ key = "", server = "", bitrate }) => ({
      type: "stream",
      url: `${server.trim().replace(/\/+$/, "")}/${key.trim()}`,
      video: { bitrate, key_interval_s: 2 },
    }),
  },
  {
    label: "SRT",
    hint: "This address waits for a caller. To call a receiver, give its own, like srt://host:9000.",
    fields: { url: TEXT },
    initial: () => ({ url: "srt://0.0.0.0:9000?mode=listener" }),
    output: stream,
  },
  {
    label: "UDP",
    hint: "MPEG-TS to one machine, or to a multicast group like udp://239.0.0.1:5000.",
    fields: { url: TEXT },
    initial: () => ({ url: "udp://127.0.0.1:5000" }),
    output: stream,
  },
  {
    label: "HLS",
    hint: "Served from here, for web players and CDNs.",
    fields: {},
    output: ({ bitrate }) => ({ type: "hls", video: { bitrate } }),
  },
  {
    label: "Record",
    hint: "Recording begins at once. The file is listed under Recordings.",
    fields: { path: { type: "string", title: "File" } },
    initial: ({ name }) => ({ path: `${name}-${isoDay(Date.now())}-${timeOfDay(Date.now()).replaceAll(":", "")}.mp4` }),
    output: ({ path = "", bitrate }) => ({ type: "file", path: path.trim(), video: { bitrate } }),
  },
  ...(["omt", "ndi"] as const).map((type) => ({
    label: type.toUpperCase(),
    hint: "Anyone on the local network can receive it, by this name.",
    fields: { source_name: TEXT, alpha: { type: "boolean" } },
    hasNoBitrate: true,
    initial: ({ name }: Channel) => ({ source_name: name.slice(0, 40) }),
    output: ({ source_name = "", alpha }: Draft) => ({ type, source_name, alpha }),
  })),
  {
    label: "Replay",
    hint: "Keeps this channel's last hour on the disk, for the Replay view of any channel.",
    fields: {},
    output: ({ bitrate }) => ({ type: "replay", bitrate }),
  },
];

function freeName(channel: Channel, stem: string): string {
  let name = stem;
  for (let number = 2; name in channel.outputs; number++) name = `${stem}-${number}`;
  return name;
}

export function PresetDialog({
  channel,
  preset,
  onClose,
}: {
  channel: Channel;
  preset: Preset;
  onClose: () => void;
}): JSX.Element {
  const needsKey = "key" in preset.fields;
  const checkKey = ({ key }: Draft): Fault[] =>
    needsKey && !key?.trim() ? [{ field: "key", detail: "The stream key is missing." }] : [];
  return (
    <FormDialog<Draft>
      title={`New output: ${preset.label}`}
      hint={preset.hint}
      schema={{
        properties: {
          name: TEXT,
          ...preset.fields,
          ...(!preset.hasNoBitrate && {
            bitrate: { type: "integer", title: "Video bit rate", default: "To suit the format" },
          }),
        },
      }}
      initial={{ name: freeName(channel, preset.label.toLowerCase()), ...preset.initial?.(channel) }}
      submit="Start output"
      check={(draft) => [...checkName(draft), ...checkKey(draft)]}
      call={(draft) =>
        call("put", OUTPUT, { channel: channel.name, output: draft.name }, preset.output(draft), CREATE_ONLY)
      }
      fieldOf={({ field }, status) =>
        status === 412 ? "name" : field === "url" && needsKey ? "server" : field.replace(/^video\./, "")
      }
      onClose={onClose}
    />
  );
}

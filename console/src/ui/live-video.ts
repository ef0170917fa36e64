// The program over WebRTC, for as long as that can be had.

import { useEffect, useState } from "preact/hooks";

import { CHANNEL, call } from "../api/call";
import { request, sleep } from "../api/client";
import { runSession } from "../api/webrtc";

/** After a session that has worked, and after one that never did. */
const RETRY_MS = [500, 30_000] as const;

/** Null until it plays, and without a channel. */
export function useLiveVideo(channel: string | null, height: number): MediaStream | null {
  const [stream, setStream] = useState<MediaStream | null>(null);
  useEffect(() => {
    if (!channel) return;
    const gone = new AbortController();
    const whep = call("post", `${CHANNEL}/whep`, { channel, query: { height } });
    async function watch(): Promise<boolean> {
      const peer = new RTCPeerConnection({ bundlePolicy: "max-bundle" });
      const tracks = ["video", "audio"].map(
        (kind) => peer.addTransceiver(kind, { direction: "recvonly" }).receiver.track,
      );
      return runSession(peer, {
        post: (body) => request({ ...whep, headers: { "Content-Type": "application/sdp" } }, { body }),
        hangUp: (path) => void request({ method: "DELETE", path }, { keepalive: true }).catch(() => {}),
        onReceiving: () => gone.signal.aborted || setStream(new MediaStream(tracks)),
        signal: gone.signal,
      });
    }
    void (async () => {
      while (!gone.signal.aborted) {
        const hasWorked = document.hidden || (await watch().catch(() => false));
        if (!gone.signal.aborted) setStream(null);
        await sleep(RETRY_MS[hasWorked ? 0 : 1]);
      }
    })();
    return () => {
      gone.abort();
      setStream(null);
    };
  }, [channel, height]);
  return stream;
}

// One WebRTC session, as WHIP and WHEP begin it. The guest's page uses this too, so it imports nothing.

const LOOK_EVERY_MS = 500;
const CONNECT_WITHIN_MS = 8000;
/** The program never pauses, and the browser itself takes far longer to give up. */
const LOST_AFTER_MS = 3000;

function iceServersOf(response: Response): RTCIceServer[] {
  const links = response.headers.get("Link") ?? "";
  const pattern = /<([^>]+)>; rel="ice-server"(?:; username="([^"]*)"; credential="([^"]*)")?/g;
  return [...links.matchAll(pattern)].map(([, urls, username, credential]) => ({ urls: urls!, username, credential }));
}

async function bytesReceived(peer: RTCPeerConnection): Promise<number> {
  let bytes = 0;
  (await peer.getStats()).forEach((stats: RTCInboundRtpStreamStats) => {
    if (stats.type === "inbound-rtp") bytes += stats.bytesReceived ?? 0;
  });
  return bytes;
}

interface Options {
  /** Posts the offer, and throws if it is refused. */
  post: (offer: string) => Promise<Response>;
  /** Given the session's path. */
  hangUp: (session: string) => void;
  onReceiving: () => void;
  signal: AbortSignal;
}

/** Resolves once it is over, to whether anything ever came. */
export async function runSession(
  peer: RTCPeerConnection,
  { post, hangUp, onReceiving, signal }: Options,
): Promise<boolean> {
  let session: string | null = null;
  const end = (): void => {
    if (session) hangUp(session);
    session = null;
    peer.close();
  };
  const over = new AbortController();
  signal.addEventListener("abort", end, { signal: over.signal });
  addEventListener("pagehide", end, { signal: over.signal });
  try {
    const offer = await peer.createOffer();
    const response = await post(offer.sdp!);
    session = response.headers.get("Location");
    // Before the local description, which is what starts the search for routes. Without stereo=1, Opus is decoded as mono.
    peer.setConfiguration({ ...peer.getConfiguration(), iceServers: iceServersOf(response) });
    await peer.setLocalDescription({ type: "offer", sdp: offer.sdp!.replace("useinbandfec=1", "$&;stereo=1") });
    await peer.setRemoteDescription({ type: "answer", sdp: await response.text() });
    let [bytes, deadline] = [0, performance.now() + CONNECT_WITHIN_MS];
    while (peer.signalingState !== "closed") {
      const now = await bytesReceived(peer);
      if (now > bytes) {
        if (bytes === 0) onReceiving();
        [bytes, deadline] = [now, performance.now() + LOST_AFTER_MS];
      } else if (performance.now() > deadline) break;
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    }
    return bytes > 0;
  } finally {
    over.abort();
    end();
  }
}

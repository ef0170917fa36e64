// From a browser's camera, through the mix, to a WHEP viewer in the same page. The camera is a canvas that turns white or
// black now and then, and the delay runs until the viewer is to show that.

import { expect, spread, test } from "./fixtures";
import { allowWebrtc } from "./guests";

const CHANGES = 40;

for (const [width, height] of [
  [640, 360],
  [1280, 720],
]) {
  test(`camera to viewer at ${height}p30`, async ({ page, server }) => {
    await allowWebrtc(server);
    await server.channel({
      format: { width, height, rate: "30" },
      layers: { 10: { source: { type: "whip", name: "cam" } } },
    });
    await page.goto(`${server.url}/healthz`);
    const delays = await page.evaluate(
      async ({ width, height, changes }) => {
        const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
        async function connect(path: string, prepare: (peer: RTCPeerConnection) => MediaStreamTrack[]) {
          const peer = new RTCPeerConnection({ bundlePolicy: "max-bundle" });
          const tracks = prepare(peer);
          await peer.setLocalDescription();
          const response = await fetch(path, {
            method: "POST",
            headers: { "Content-Type": "application/sdp" },
            body: peer.localDescription!.sdp,
          });
          await peer.setRemoteDescription({ type: "answer", sdp: await response.text() });
          return new MediaStream(tracks);
        }
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        const [paint, sound] = [canvas.getContext("2d")!, new AudioContext()];
        const [tone, microphone] = [sound.createOscillator(), sound.createMediaStreamDestination()];
        tone.connect(microphone);
        tone.start();
        let [wanted, painted, paintedAt] = [false, false, 0];
        setInterval(() => {
          if (painted !== wanted) [painted, paintedAt] = [wanted, performance.now()];
          paint.fillStyle = painted ? "white" : "black";
          paint.fillRect(0, 0, width, height);
          paint.fillStyle = "red";
          paint.fillRect((performance.now() / 4) % width, 0, 40, 40);
        }, 1000 / 30);
        const camera = [...canvas.captureStream().getTracks(), ...microphone.stream.getTracks()];
        await connect("/v1/whip/cam", (peer) =>
          camera.map((track) => peer.addTransceiver(track, { direction: "sendonly" }).receiver.track),
        );
        const video = Object.assign(document.body.appendChild(document.createElement("video")), {
          autoplay: true,
          width: 320,
        });
        video.srcObject = await connect("/v1/channels/one/whep", (peer) =>
          ["video", "audio"].map((kind) => peer.addTransceiver(kind, { direction: "recvonly" }).receiver.track),
        );
        await sleep(15_000);

        const [look, delays] = [
          new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!,
          [] as number[],
        ];
        while (delays.length < changes) {
          wanted = !wanted;
          for (;;) {
            const frame = await new Promise<VideoFrameCallbackMetadata>((resolve) =>
              video.requestVideoFrameCallback((_, frame) => resolve(frame)),
            );
            look.drawImage(video, video.videoWidth / 2, video.videoHeight / 2, 1, 1, 0, 0, 1, 1);
            if (look.getImageData(0, 0, 1, 1).data[1] > 128 !== wanted) continue;
            delays.push(frame.expectedDisplayTime - paintedAt);
            break;
          }
          await sleep(300 + 7 * delays.length);
        }
        return delays;
      },
      { width, height, changes: CHANGES },
    );
    console.log(`${height}p30: ${spread(delays)}`);
    expect(delays).toHaveLength(CHANGES);
  });
}

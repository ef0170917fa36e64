"""OMT's reference library as a sender or a receiver. Each line that it prints is what it knows by then, as JSON."""

import json
import sys
import time

import numpy as np
from cyomtlib import (
    Codec,
    ColorSpace,
    FrameType,
    PreferredVideoFormat,
    ReceiveFlags,
    Receiver,
    Sender,
    VideoFlags,
)


def pattern(width, height):
    """Luma, Cb, Cr and alpha: waves, with the odd rows darker, and clear at the left."""
    y, x = np.mgrid[:height, :width]
    luma = 130 + 60 * np.sin(x / 5) * np.cos(y / 23) - 30 * (y % 2)
    return luma, np.full((height, width // 2), 100), np.full((height, width // 2), 150), np.where(x < width // 2, 64, 255)


def send(width, height, kind):
    luma, cb, cr, alpha = pattern(width, height)
    chroma = np.stack([cb, cr], -1).reshape(height, width)
    if kind == "deep":
        codec, flags = Codec.PA16, VideoFlags.ALPHA
        data = np.concatenate([luma * 256, chroma * 256, alpha * 257]).astype(np.uint16)
    else:
        codec, flags = Codec.UYVA, VideoFlags.ALPHA | (VideoFlags.INTERLACED if kind == "fields" else 0)
        data = np.concatenate([np.stack([chroma, luma], -1).ravel(), alpha.ravel()]).round().astype(np.uint8)
    sender, began = Sender("camera"), time.monotonic()
    for frame in range(25 * 120):
        tone = 0.1 * np.sin(np.arange(1920) * 2 * np.pi / 48)
        sound = np.stack([tone, tone / 2, tone * 0, tone / 4]).astype(np.float32)
        picture = {"width": width, "height": height, "frame_rate": 25, "flags": flags, "color_space": ColorSpace.BT709}
        sender.send_video(data, codec, timestamp=frame * 400_000, **picture)
        sender.send_audio(sound, 48_000, timestamp=frame * 400_000)
        tally, _ = sender.get_tally()
        print(json.dumps({"program": tally.program, "preview": tally.preview}), flush=True)
        time.sleep(max(0, began + (frame + 1) / 25 - time.monotonic()))


def receive(address, kind):
    flags = ReceiveFlags.PREVIEW if kind == "preview" else ReceiveFlags.NONE
    receiver, known = Receiver(address, FrameType.VIDEO | FrameType.AUDIO, PreferredVideoFormat.UYVY_OR_UYVA, flags), {}
    receiver.set_tally(program=kind != "preview")
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        frame = receiver.receive()
        if hasattr(frame, "sample_rate"):
            known["peaks"] = [round(float(peak), 3) for peak in abs(frame.data).max(axis=1)]
        elif frame:
            width, height = frame.width, frame.height
            known["picture"] = {"size": [width, height], "flags": int(frame.flags), "rate": float(frame.frame_rate)}
            if frame.codec == Codec.UYVA:
                data = frame.data.ravel()
                packed, alpha = data[: 2 * width * height].reshape(height, -1), data[2 * width * height :][: width * height]
                found = packed[:, 1::2], packed[:, 0::4], packed[:, 2::4], alpha.reshape(height, width)
                known["errors"] = [float(abs(got - wanted).mean()) for got, wanted in zip(found, pattern(width, height))]
        print(json.dumps(known), flush=True)


if sys.argv[1] == "send":
    send(int(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
else:
    receive(*sys.argv[2:])

#!/usr/bin/env python3
"""Drops every other frame of each clip, has several methods make them again, and prints the PSNR of their luma.

usage: scripts/compare-slow-motion.py CLIP...    It needs NumPy and OpenCV. LAMINA_DEVICE chooses the device.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

LAMINA = os.environ.get("LAMINA", "target/release/lamina")
FRAMES = 101
# minterpolate needs a few frames on each side.
JUDGED = range(3, FRAMES - 6, 2)


def luma(path: Path, size: tuple[int, int], filters: str = "") -> np.ndarray:
    command = ["ffmpeg", "-v", "error", "-i", path, "-vf", filters + "extractplanes=y", "-f", "rawvideo", "-"]
    return np.frombuffer(subprocess.check_output(command), np.uint8).reshape(-1, size[1], size[0])


def by_dis(halved: np.ndarray, preset: int) -> Callable[[int], np.ndarray]:
    search, grid = cv2.DISOpticalFlow_create(preset), np.indices(halved.shape[1:]).T.swapaxes(0, 1)[..., ::-1]

    def halfway(picture: np.ndarray, other: np.ndarray) -> np.ndarray:
        places = (grid - search.calc(picture, other, None) / 2).astype(np.float32)
        return cv2.remap(picture.astype(np.float32), places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def between(frame: int) -> np.ndarray:
        before, after = halved[frame // 2], halved[frame // 2 + 1]
        return ((halfway(before, after) + halfway(after, before)) / 2).round()

    return between


def by_lamina(folder: Path, size: tuple[int, int], retime: str) -> np.ndarray:
    source = {"type": "file", "path": "halved.mkv", "retime": retime}
    (folder / "schedule.json").write_text(json.dumps({"events": [{"source": source}]}))
    made = ["--output", folder / f"{retime}.mkv", "--encoding", json.dumps({"video": {"codec": "ffv1"}})]
    shape = ["--format", f"{size[0]}x{size[1]}p50", "--duration", "2", "--media", folder, "--data", folder]
    subprocess.run([LAMINA, "render", folder / "schedule.json", *made, *shape], check=True, stdout=subprocess.DEVNULL)
    return luma(folder / f"{retime}.mkv", size)


def compare(clip: str, folder: Path) -> dict[str, float]:
    whole, halved = folder / "whole.mkv", folder / "halved.mkv"
    height, width = cv2.VideoCapture(clip).read()[1].shape[:2]
    size = width, height
    # Both are tagged like the channel, so that no method has a matrix or a shape to convert.
    encode = ["-an", "-c:v", "ffv1", "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-color_range", "tv"]
    for given, filters, rate, made in (clip, "setsar=1,settb=1/50,setpts=N", 50, whole), (whole, "framestep=2", 25, halved):
        subprocess.run(["ffmpeg", "-v", "error", "-i", given, "-vf", filters, "-r", str(rate), "-frames", str(FRAMES), *encode, made], check=True)
    truth, kept = luma(whole, size), luma(halved, size)
    methods: dict[str, Callable[[int], np.ndarray]] = {
        "Lamina": by_lamina(folder, size, "motion").__getitem__,
        "DIS ultrafast": by_dis(kept, cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST),
        "DIS medium": by_dis(kept, cv2.DISOPTICAL_FLOW_PRESET_MEDIUM),
        "minterpolate": luma(halved, size, "minterpolate=50,").__getitem__,
        "blend": by_lamina(folder, size, "blend").__getitem__,
    }
    return {name: float(np.mean([cv2.PSNR(make(n).astype(np.uint8), truth[n]) for n in JUDGED])) for name, make in methods.items()}


for path in sys.argv[1:]:
    with tempfile.TemporaryDirectory() as work:
        print(Path(path).name, *(f"{name}: {db:.2f} dB" for name, db in compare(path, Path(work)).items()), sep="\t", flush=True)

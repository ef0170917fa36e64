//! Tiny, intact media of many kinds.

use std::fs;

use lamina_tests::media::ffmpeg;

const KINDS: &[(&str, &str)] = &[
    ("h264.mp4", "-c:v libx264 -g 6 -bf 2 -c:a aac"),
    ("faststart.mp4", "-c:v libx264 -g 6 -flags +ildct -c:a ac3 -ac 6 -movflags faststart"),
    ("fragments.mp4", "-c:v libx264 -g 6 -c:a aac -movflags frag_keyframe+empty_moov"),
    ("hevc.mp4", "-c:v libx265 -x265-params log-level=none -pix_fmt yuv420p10le -c:a aac"),
    ("prores.mov", "-c:v prores_ks -pix_fmt yuva444p10le -c:a pcm_s24le"),
    ("animation.mov", "-c:v qtrle -pix_fmt argb -c:a alac"),
    ("mjpeg.mov", "-c:v mjpeg -pix_fmt yuvj422p -c:a pcm_s16be -timecode 10:00:00:00"),
    ("h264.mkv", "-c:v libx264 -g 6 -c:a libopus"),
    ("ffv1.mkv", "-c:v ffv1 -pix_fmt yuv422p10le -c:a flac"),
    ("vp8.webm", "-c:v libvpx -pix_fmt yuva420p -auto-alt-ref 0 -c:a libvorbis"),
    ("vp9.webm", "-c:v libvpx-vp9 -g 6 -c:a libopus"),
    ("av1.webm", "-c:v libaom-av1 -cpu-used 8 -c:a libopus"),
    ("h264.ts", "-c:v libx264 -g 6 -c:a aac"),
    ("hevc.ts", "-c:v libx265 -x265-params log-level=none -c:a eac3"),
    ("mpeg2.ts", "-c:v mpeg2video -bf 2 -flags +ildct+ilme -c:a mp2"),
    ("mpeg2.mpg", "-c:v mpeg2video -c:a mp2"),
    ("mpeg2.mxf", "-c:v mpeg2video -pix_fmt yuv422p -c:a pcm_s16le"),
    ("dnxhr.mxf", "-s 256x120 -t 0.2 -c:v dnxhd -profile:v dnxhr_lb -pix_fmt yuv422p -c:a pcm_s24le"),
    ("mpeg4.avi", "-c:v mpeg4 -bf 2 -c:a libmp3lame"),
    ("raw.avi", "-t 0.2 -c:v rawvideo -pix_fmt uyvy422 -c:a pcm_u8"),
    ("h264.flv", "-c:v libx264 -g 6 -c:a aac"),
    ("wmv2.wmv", "-c:v wmv2 -c:a wmav2"),
    ("stereo.wav", "-ac 2 -ar 44100"),
    ("surround.wav", "-ac 6 -ar 8000 -c:a pcm_f32le"),
    ("sound.mp3", "-vn"),
    ("sound.flac", "-vn"),
    ("sound.ogg", "-vn -c:a libvorbis"),
    ("sound.aac", "-vn"),
    ("alpha.png", "-frames:v 1 -pix_fmt rgba"),
    ("palette.png", "-frames:v 1 -pix_fmt pal8"),
    ("still.jpg", "-frames:v 1"),
    ("still.tga", "-frames:v 1"),
    ("still.tiff", "-frames:v 1 -pix_fmt rgb48le"),
    ("still.bmp", "-frames:v 1"),
    ("still.webp", "-frames:v 1 -c:v libwebp"),
    ("moving.gif", ""),
];

/// Each one's name and bytes.
pub fn make() -> Vec<(&'static str, Vec<u8>)> {
    let folder = tempfile::tempdir().expect("a folder");
    let inputs = "-f lavfi -i testsrc2=s=96x64:r=25:d=0.6 -f lavfi -i sine=r=48000:d=0.6";
    let make = |&(name, encoding): &(&'static str, &str)| {
        let path = folder.path().join(name);
        // Without random ids in the files, a seed gives the same copies again.
        ffmpeg(&format!("{inputs} {encoding} -threads 1 -fflags +bitexact {{}}"), &path, &[]);
        (name, fs::read(path).expect("ffmpeg wrote it"))
    };
    KINDS.iter().map(make).collect()
}

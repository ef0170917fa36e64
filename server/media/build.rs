//! Tells the code which FFmpeg's headers were found, where a field has moved between versions.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(ffmpeg_6_1)");
    if std::env::var("DEP_FFMPEG_FFMPEG_6_1").is_ok_and(|value| value == "true") {
        println!("cargo::rustc-cfg=ffmpeg_6_1");
    }
}

//! The week's files, which have no sound. Each frame shows its file's number and its own, as sixteen stripes.

use std::fs;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use lamina_tests::media::ffmpeg;
use lamina_tests::server::{Process, until};
use tempfile::TempDir;

use super::plan::{CARTOONS, DRAMAS, SPOTS, length};

pub const SECRET: &str = "not-to-be-shown";
pub const WIDTH: usize = 32;
pub const HEIGHT: usize = 16;
const FILES: usize = CARTOONS.end;

/// A file, and a frame of it.
pub type Picture = (usize, usize);

/// What a recording shows.
pub fn pictures(path: &Path) -> Vec<Picture> {
    let pixels = ffmpeg("-i {} -fps_mode passthrough -pix_fmt gray -f rawvideo -", path, &[]);
    let read = |frame: &[u8]| (0..16).map(|bit| usize::from(frame[bit * WIDTH / 16] > 128) << bit).sum();
    pixels.chunks(WIDTH * HEIGHT).map(read).map(|code: usize| (code >> 8, code & 0xff)).collect()
}

/// For a URL's path.
pub fn encoded(text: &str) -> String {
    let each = |byte: u8| {
        if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("%{byte:02X}") }
    };
    text.bytes().map(each).collect::<Vec<String>>().concat()
}

pub struct Bucket {
    /// It has the folder `shows`.
    pub root: TempDir,
    pub frame_s: usize,
    /// Of each file's name.
    suffix: &'static str,
}

impl Bucket {
    pub fn make(frame_s: usize, suffix: &'static str) -> Self {
        let bucket = Self { root: tempfile::tempdir().unwrap(), frame_s, suffix };
        let codes = (0..FILES).flat_map(|file| (0..length(file)).map(move |number| file << 8 | number));
        let stripes = |code: usize| {
            (0..WIDTH * HEIGHT).map(move |at| 255 * (code >> (at % WIDTH * 16 / WIDTH) & 1) as u8)
        };
        let starts = |unit: usize| {
            Vec::from_iter((1..FILES).map(|file| ((0..file).map(length).sum::<usize>() * unit).to_string()))
                .join(",")
        };
        let arguments = format!(
            "-f rawvideo -pix_fmt gray -s {WIDTH}x{HEIGHT} -r 1/{frame_s} -i - -pix_fmt yuv420p -c:v libx264 -qp 10 -g 12 -bf 0 \
             -force_key_frames {} -f segment -segment_frames {} -reset_timestamps 1 {{}}",
            starts(frame_s),
            starts(1)
        );
        ffmpeg(&arguments, &bucket.root.path().join("%d.mp4"), &Vec::from_iter(codes.flat_map(stripes)));
        for file in 0..FILES {
            fs::create_dir_all(bucket.path(file).parent().unwrap()).unwrap();
            fs::rename(bucket.root.path().join(format!("{file}.mp4")), bucket.path(file)).unwrap();
        }
        bucket
    }

    fn key(&self, file: usize) -> String {
        let folders = [("spots", SPOTS), ("dramas", DRAMAS), ("cartoons", CARTOONS)];
        let folder =
            folders.iter().find(|(_, files)| files.contains(&file)).map_or("station", |(name, _)| name);
        format!("shows/{folder}/{file}{}.mp4", self.suffix)
    }

    fn path(&self, file: usize) -> PathBuf {
        self.root.path().join(self.key(file))
    }

    pub fn url(&self, file: usize) -> String {
        format!("s3://{}", self.key(file))
    }

    pub fn bytes(&self) -> u64 {
        (0..FILES).map(|file| self.path(file).metadata().unwrap().len()).sum()
    }
}

pub struct Minio {
    pub address: SocketAddr,
    _process: Process,
    _folder: TempDir,
}

impl Minio {
    pub fn start() -> Self {
        let (folder, address) =
            (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
        let mut minio = Command::new("minio");
        minio.args(["server", "--quiet", "--address", &address.to_string()]).arg(folder.path());
        minio.stdout(Stdio::null()).envs([
            ("MINIO_ROOT_USER", "lamina"),
            ("MINIO_ROOT_PASSWORD", SECRET),
            ("MINIO_UPDATE", "off"),
            ("MINIO_BROWSER", "off"),
        ]);
        Self { address, _process: Process(minio.spawn().expect("minio is on the PATH")), _folder: folder }
    }

    pub fn upload(&self, bucket: &Bucket) {
        until("MinIO", || TcpStream::connect(self.address).is_ok() && self.put("shows", &[]));
        for file in 0..FILES {
            let key = encoded(&bucket.key(file)).replace("%2F", "/").replace("%2E", ".");
            assert!(self.put(&key, &["-T", bucket.path(file).to_str().unwrap()]), "{key}");
        }
    }

    fn put(&self, key: &str, body: &[&str]) -> bool {
        let mut curl = Command::new("curl");
        curl.args(["-sf", "-X", "PUT", "--aws-sigv4", "aws:amz:us-east-1:s3"]);
        curl.args(["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "-u", &format!("lamina:{SECRET}")]);
        curl.arg(format!("http://{}/{key}", self.address)).args(body).status().unwrap().success()
    }
}

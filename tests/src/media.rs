//! Makes test media and measures recordings, with the `ffmpeg` program as the independent party.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::server::{HEIGHT, Server, WIDTH, file, lossless, with};

/// 1 kHz at −20 dBFS.
pub const TONE: &str = "0.1*sin(2*PI*1000*t)";
/// For how many samples after a cut the sound before it is still heard.
pub const RAMP: usize = 240;
pub const H264: &str = "-pix_fmt yuv420p -c:v libx264 -preset veryfast -crf 12 -g 12 -bf 2";

/// `arguments` are split at spaces; `{}` stands for `path`.
pub fn command(program: &str, arguments: &str, path: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(["-v", "error"]).stdin(Stdio::null());
    command.args(
        arguments.split_whitespace().map(|word| if word == "{}" { path.as_os_str() } else { word.as_ref() }),
    );
    command
}

pub fn ffmpeg(arguments: &str, path: &Path, input: &[u8]) -> Vec<u8> {
    let mut command = command("ffmpeg", arguments, path);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("ffmpeg");
    let mut stdin = child.stdin.take().expect("piped");
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().expect("ffmpeg ran")
    });
    assert!(output.status.success(), "ffmpeg {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The file's streams, as `ffprobe` sees them.
pub fn probe(path: &Path) -> Value {
    let output = command("ffprobe", "-show_streams -of json {}", path).output().expect("ffprobe");
    serde_json::from_slice::<Value>(&output.stdout).expect("JSON")["streams"].take()
}

impl Server {
    /// Makes a file in the media folder, and returns a source for it.
    pub fn make(&self, name: &str, arguments: &str, input: &[u8]) -> Value {
        ffmpeg(&format!("{arguments} -y {{}}"), &self.media(name), input);
        file(name)
    }

    /// A clip with a tone, whose frames show their numbers as eight stripes.
    pub fn counter(&self, name: &str, numbers: Range<usize>, rate: &str, encoding: &str) -> Value {
        let (num, den) = rate.split_once('/').unwrap_or((rate, "1"));
        let seconds =
            numbers.len() as f64 * den.parse::<f64>().expect("a rate") / num.parse::<f64>().expect("a rate");
        let row = |n: usize| [0, 1, 2, 3, 4, 5, 6, 7].map(|bit| [255 * (n >> bit & 1) as u8; WIDTH / 8]);
        let pixels = Vec::from_iter(numbers.map(|n| row(n).as_flattened().repeat(HEIGHT))).concat();
        let picture = format!("-f rawvideo -pix_fmt gray -s {WIDTH}x{HEIGHT} -r {rate} -i -");
        let sound = format!("-f lavfi -i aevalsrc={TONE}:c=stereo:s=48000,atrim=end={seconds}");
        self.make(name, &format!("{picture} {sound} {encoding}"), &pixels)
    }

    /// Sound alone, with a track at −20 dBFS for each digit, of so many hundred hertz.
    pub fn tones(&self, name: &str, digits: &str, seconds: f64, options: &str) -> Value {
        let input = |digit| {
            format!("-f lavfi -i aevalsrc=0.1*sin(2*PI*{digit}00*t):c=stereo:s=48000,atrim=end={seconds} ")
        };
        let maps = (0..digits.len()).map(|index| format!("-map {index} "));
        self.make(
            name,
            &format!("{}{options}", String::from_iter(digits.chars().map(input).chain(maps))),
            &[],
        )
    }

    /// Steps into a lossless recording of these buses.
    pub fn record_buses<const N: usize>(&self, frames: usize, buses: [&str; N]) -> [Vec<f32>; N] {
        let audio = json!({"codec": "pcm", "tracks": buses.map(|bus| json!({"bus": bus})).as_slice()});
        self.ok(
            "PUT",
            "outputs/tape",
            with(lossless("buses.mkv"), json!({"audio": audio, "overwrite": true})),
        );
        self.step(frames);
        self.ok("DELETE", "outputs/tape", Value::Null);
        std::array::from_fn(|index| track(&self.recording("buses.mkv"), index))
    }

    /// The usual one: 25 frames a second, with B-frames and exact sound.
    pub fn plain_counter(&self, numbers: Range<usize>) -> Value {
        // Many tests want the same few, so each is encoded once.
        static MADE: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());
        let made = || MADE.lock().unwrap_or_else(PoisonError::into_inner);
        let name = format!("{}-{}.mov", numbers.start, numbers.end);
        if let Some(bytes) = made().get(&name) {
            fs::write(self.media(&name), bytes).expect("written");
            return file(&name);
        }
        let source = self.counter(&name, numbers, "25", &format!("{H264} -c:a pcm_s16le"));
        let bytes = fs::read(self.media(&name)).expect("made");
        made().insert(name, bytes);
        source
    }
}

/// What each frame of a counter shows.
pub fn numbers(path: &Path) -> Vec<usize> {
    let filter = "crop=iw:2:0:ih/2,format=gray,scale=8:1:flags=area";
    let stripes = ffmpeg(&format!("-i {{}} -an -fps_mode passthrough -vf {filter} -f rawvideo -"), path, &[]);
    stripes
        .chunks(8)
        .map(|frame| frame.iter().rev().fold(0, |number, &level| number * 2 + usize::from(level > 128)))
        .collect()
}

/// What a snapshot of a counter shows.
pub fn number(mix: &[[f32; 4]]) -> usize {
    (0..8).map(|bit| usize::from(mix[HEIGHT / 2 * WIDTH + (2 * bit + 1) * WIDTH / 16][1] > 0.5) << bit).sum()
}

pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

/// One list of samples for each channel.
pub fn sound<const CHANNELS: usize>(path: &Path) -> [Vec<f32>; CHANNELS] {
    let samples = floats(&ffmpeg("-i {} -vn -f f32le -", path, &[]));
    std::array::from_fn(|channel| samples.iter().skip(channel).step_by(CHANNELS).copied().collect())
}

/// One of a file's sound tracks, as the mean of its channels.
pub fn track(path: &Path, index: usize) -> Vec<f32> {
    floats(&ffmpeg(&format!("-i {{}} -map 0:a:{index} -af pan=mono|c0<c0+c1 -f f32le -"), path, &[]))
}

/// Which of 100 Hz, 200 Hz and so on up to 900 Hz are above −50 dBFS in a tenth of a second, as digits.
pub fn tones_in(samples: &[f32]) -> String {
    let part = |hundreds: u32, wave: fn(f32) -> f32| -> f32 {
        (0..4800)
            .zip(samples)
            .map(|(n, sample)| sample * wave(TAU * (n * hundreds % 480) as f32 / 480.0))
            .sum()
    };
    (1..10)
        .filter(|&hundreds| part(hundreds, f32::sin).hypot(part(hundreds, f32::cos)) > 2400.0 * 0.003)
        .map(|digit| digit.to_string())
        .collect()
}

/// The peak, in dBFS, of the sine with this power.
pub fn level_db(samples: &[f32]) -> f32 {
    10.0 * (2.0 * samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32 + 1e-12)
        .log10()
}

pub fn pitch_hz(samples: &[f32]) -> f32 {
    samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count() as f32 * 48_000.0
        / samples.len() as f32
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N], within: f32, case: &str) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within);
    assert!(is_near, "{case}: {found:?} is not within {within} of {expected:?}");
}

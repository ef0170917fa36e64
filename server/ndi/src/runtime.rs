//! The runtime's functions and structures, which are the same in its versions 5 and 6.

use std::ffi::{c_char, c_void};
use std::path::PathBuf;

use libloading::Library;
use parking_lot::Mutex;

pub const TICKS_PER_SECOND: i64 = 10_000_000;
/// 4:2:2 in pairs of pixels, and the same with a plane of alpha after it.
pub const UYVY: [u8; 4] = *b"UYVY";
pub const UYVA: [u8; 4] = *b"UYVA";
pub const INTERLEAVED_FIELDS: i32 = 0;
pub const PROGRESSIVE: i32 = 1;

pub type Instance = *mut c_void;

#[repr(C)]
pub struct Source {
    pub name: *const c_char,
    pub address: *const c_char,
}

#[repr(C)]
pub struct ReceiverSettings {
    pub source: Source,
    pub color_format: i32,
    pub bandwidth: i32,
    pub allows_fields: bool,
    pub name: *const c_char,
}

#[repr(C)]
pub struct SenderSettings {
    pub name: *const c_char,
    pub groups: *const c_char,
    pub clocks_video: bool,
    pub clocks_audio: bool,
}

#[repr(C)]
#[derive(Default)]
pub struct VideoFrame {
    pub size: [i32; 2],
    pub four_cc: [u8; 4],
    pub rate: [i32; 2],
    pub display_aspect: f32,
    pub scan: i32,
    pub timecode: i64,
    pub data: *const u8,
    pub stride: i32,
    pub metadata: *const c_char,
    pub timestamp: i64,
}

#[repr(C)]
#[derive(Default)]
pub struct AudioFrame {
    pub sample_rate: i32,
    pub channels: i32,
    pub samples: i32,
    pub timecode: i64,
    pub data: *const f32,
    pub channel_stride: i32,
    pub metadata: *const c_char,
    pub timestamp: i64,
}

#[repr(C)]
#[derive(Default)]
pub struct Lamps {
    pub on_program: bool,
    pub on_preview: bool,
}

macro_rules! functions {
($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
pub struct Runtime {
$(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
}

/// # Safety
/// It is NDI's library, and is never closed.
unsafe fn functions_of(library: &Library) -> Result<Runtime, libloading::Error> {
// SAFETY: these are their types.
unsafe { Ok(Runtime { $($name: *library.get(concat!("NDIlib_", stringify!($name)).as_bytes())?,)* }) }
}
};
}

functions! {
initialize() -> bool;
find_create_v2(*const c_void) -> Instance;
find_get_current_sources(Instance, *mut u32) -> *const Source;
recv_create_v3(*const ReceiverSettings) -> Instance;
recv_destroy(Instance);
recv_capture_v2(Instance, *mut VideoFrame, *mut AudioFrame, *mut c_void, u32) -> i32;
recv_free_video_v2(Instance, *const VideoFrame);
recv_free_audio_v2(Instance, *const AudioFrame);
recv_set_tally(Instance, *const Lamps) -> bool;
send_create(*const SenderSettings) -> Instance;
send_destroy(Instance);
send_send_video_v2(Instance, *const VideoFrame);
send_send_audio_v2(Instance, *const AudioFrame);
send_get_tally(Instance, *mut Lamps, u32) -> bool;
send_get_no_connections(Instance, u32) -> i32;
}

/// One of the runtime's objects.
pub struct Handle(pub Instance);

// SAFETY: the runtime lets any thread use them.
unsafe impl Send for Handle {}

impl Handle {
    pub fn new(instance: Instance, what: &str) -> Result<Self, String> {
        (!instance.is_null()).then_some(Self(instance)).ok_or(format!("the NDI runtime cannot make {what}"))
    }
}

/// Until it has been found it is looked for at each call, so installing it needs no restart.
pub fn runtime() -> Result<&'static Runtime, String> {
    static LOADED: Mutex<Option<&'static Runtime>> = Mutex::new(None);
    let mut loaded = LOADED.lock();
    Ok(*match &mut *loaded {
        Some(runtime) => runtime,
        none => none.insert(Box::leak(Box::new(load()?))),
    })
}

fn load() -> Result<Runtime, String> {
    let open = |version: u8| {
        let folder =
            std::env::var_os(format!("NDI_RUNTIME_DIR_V{version}")).map(PathBuf::from).unwrap_or_default();
        // SAFETY: the user has installed it for this.
        unsafe { Library::new(folder.join(format!("libndi.so.{version}"))) }
    };
    let library = open(6).or_else(|error| open(5).or(Err(error))).map_err(|error| {
format!("the NDI runtime is not installed; get it from ndi.video, and name its folder in NDI_RUNTIME_DIR_V6 ({error})")
})?;
    // SAFETY: it is NDI's, and is leaked. `initialize` takes nothing.
    unsafe {
        let runtime = functions_of(Box::leak(Box::new(library)))
            .map_err(|error| format!("the NDI runtime is too old: {error}"))?;
        (runtime.initialize)()
            .then_some(runtime)
            .ok_or("the NDI runtime does not support this processor".into())
    }
}

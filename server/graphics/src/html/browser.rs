//! Finds Chromium, starts it and ends it.

use std::io::Read;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, thread};

use lamina_model::hosts::{HostPattern, check_host};
use parking_lot::Mutex;
use rustix::process::{Pid, Signal, geteuid, kill_process_group, setpriority_pgrp};

use super::cpu_time::Metered;
use super::devtools::DevTools;
use super::home::Home;

/// Only the headless shell can be stepped a frame at a time.
const NAMES: [&str; 3] = ["chromium-headless-shell", "chrome-headless-shell", "headless_shell"];
const FLAGS: &str = "--remote-debugging-pipe --deterministic-mode --enable-begin-frame-control --run-all-compositor-stages-before-draw \
    --disable-gpu --disable-lcd-text --font-render-hinting=none --force-color-profile=srgb --hide-scrollbars --mute-audio \
    --autoplay-policy=no-user-gesture-required --block-new-web-contents --disable-background-networking --disable-breakpad \
    --disable-dev-shm-usage --disable-quic --force-webrtc-ip-handling-policy=disable_non_proxied_udp --proxy-bypass-list=<-loopback>";
/// Chromium's pipe is on descriptors 3 and 4.
const WITH_PIPE: &str = r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

#[derive(Clone, Debug, PartialEq)]
pub struct BrowserSettings {
    /// By default it is looked for on `PATH`.
    pub program: Option<PathBuf>,
    pub sandbox: bool,
    pub most_pages: usize,
    /// Those that pages may reach.
    pub hosts: Vec<HostPattern>,
    /// Pages may not reach it on this machine.
    pub api_port: Option<u16>,
}

impl Default for BrowserSettings {
    fn default() -> Self {
        Self { program: None, sandbox: true, most_pages: 64, hosts: vec![HostPattern::Any], api_port: None }
    }
}

#[derive(Clone, Default)]
pub struct Browser {
    pub(super) settings: Arc<Mutex<BrowserSettings>>,
    running: Arc<AtomicUsize>,
    previewing: Arc<AtomicUsize>,
}

pub(super) struct Process {
    child: Child,
    /// Its first complaints, once it has ended.
    said: flume::Receiver<String>,
    _counted: Counted,
    /// Not for a preview, whose work can wait.
    _metered: Option<Metered>,
    home: Home,
}

struct Counted(Arc<AtomicUsize>);

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Browser {
    pub fn set(&self, settings: BrowserSettings) {
        *self.settings.lock() = settings;
    }

    /// Its pages are counted apart, so that they never keep one off air.
    pub fn for_previews(&self) -> Self {
        Self { running: self.previewing.clone(), ..self.clone() }
    }

    /// What would keep any page from being shown, or one from this host. Nothing is started or looked up.
    pub fn check(&self, host: Option<&str>) -> Result<(), String> {
        let BrowserSettings { program, hosts, .. } = self.settings.lock().clone();
        host.map_or(Ok(()), |host| check_host(&hosts, host))?;
        find(program).map(drop)
    }

    pub(super) fn start(&self, proxy_port: u16) -> Result<(Process, DevTools), String> {
        let BrowserSettings { program, sandbox, most_pages, .. } = self.settings.lock().clone();
        let counted = Counted(self.running.clone());
        if self.running.fetch_add(1, Ordering::Relaxed) >= most_pages {
            return Err(format!(
                "max_pages is {most_pages}, and that many are open; remove one, or raise that setting"
            ));
        }
        let (program, cannot) = (find(program)?, |error| format!("cannot start Chromium: {error}"));
        let home = Home::new().map_err(cannot)?;
        // The rest may hold a token.
        let environment = ["PATH", "TZ", "LANG", "FONTCONFIG_FILE", "FONTCONFIG_PATH"]
            .into_iter()
            .filter_map(|name| Some((name, env::var_os(name)?)));
        let mut command = Command::new("/bin/sh");
        command
            .env_clear()
            .envs(environment)
            .envs([("HOME", home.path()), ("TMPDIR", home.path())])
            .args(["-c", WITH_PIPE])
            .arg(program);
        command.args(FLAGS.split_whitespace()).arg(format!("--proxy-server=socks5://127.0.0.1:{proxy_port}"));
        // Chromium refuses to run as root with it.
        command.args((!sandbox || geteuid().is_root()).then_some("--no-sandbox"));
        let mut child = command
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(cannot)?;
        // A page can repeat its picture, so decoders and encoders go first.
        let _ = setpriority_pgrp(Some(Pid::from_child(&child)), 5);
        let (input, output, mut errors) = (
            child.stdin.take().expect("piped"),
            child.stdout.take().expect("piped"),
            child.stderr.take().expect("piped"),
        );
        let (say, said) = flume::bounded(1);
        let is_preview = Arc::ptr_eq(&self.running, &self.previewing);
        let metered = (!is_preview).then(|| Metered::new(child.id() as i32));
        let process = Process { child, said, _counted: counted, _metered: metered, home };
        process.home.watch_over(&process.child).map_err(cannot)?;
        let listen = move || {
            let mut first = Vec::new();
            let _ = (&mut errors)
                .take(8192)
                .read_to_end(&mut first)
                .and_then(|_| std::io::copy(&mut errors, &mut std::io::sink()));
            let _ = say.send(String::from_utf8_lossy(&first).into_owned());
        };
        thread::Builder::new().name("page log".into()).spawn(listen).map_err(cannot)?;
        Ok((process, DevTools::new(input, output).map_err(cannot)?))
    }
}

fn find(named: Option<PathBuf>) -> Result<PathBuf, String> {
    if let Some(named) = named {
        return named
            .is_file()
            .then(|| named.clone())
            .ok_or_else(|| format!("the setting chromium names {}, which is not there", named.display()));
    }
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).flat_map(|folder| NAMES.map(|name| folder.join(name))).find(|file| file.is_file()).ok_or_else(|| {
        "html sources need Chromium's headless shell; install it with `apt install chromium-headless-shell`, or name it in the setting chromium".into()
    })
}

impl Process {
    fn kill(&self) {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
    }

    /// For one that has never answered.
    pub fn explain(&self, error: String) -> String {
        self.kill();
        let said = self.said.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        if said.to_lowercase().contains("sandbox") || said.contains("namespace") {
            return "Chromium's sandbox cannot start here; in Docker, run with `--security-opt seccomp=docker/seccomp.json`, or turn it off with the setting chromium_sandbox = false".into();
        }
        format!("Chromium did not start: {:.300}", said.lines().last().unwrap_or(&error))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

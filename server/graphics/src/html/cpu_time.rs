//! The time that pages take of the cores. Each is a group of processes, which the server's own clock leaves out.

use std::time::Duration;

use parking_lot::Mutex;

static GROUPS: Mutex<Vec<i32>> = Mutex::new(Vec::new());

/// Its process group is counted for as long as this is kept.
pub(super) struct Metered(i32);

impl Metered {
    pub fn new(group: i32) -> Self {
        GROUPS.lock().push(group);
        Self(group)
    }
}

impl Drop for Metered {
    fn drop(&mut self) {
        GROUPS.lock().retain(|&group| group != self.0);
    }
}

/// Of those that are open, so it falls as one closes.
pub fn pages_cpu_time() -> Duration {
    let groups = GROUPS.lock().clone();
    if groups.is_empty() {
        return Duration::ZERO;
    }
    let all = procfs::process::all_processes().into_iter().flatten();
    let pages =
        all.filter_map(|process| process.ok()?.stat().ok()).filter(|stat| groups.contains(&stat.pgrp));
    let ticks: u64 = pages.map(|stat| stat.utime + stat.stime).sum();
    Duration::from_secs_f64(ticks as f64 / procfs::ticks_per_second() as f64)
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn the_time_of_a_groups_other_processes_counts_until_the_page_is_closed() {
        // The subshell does the work, as a page's renderer does, and then waits for the end of its input.
        let script = "(n=0; while [ $n -lt 100000 ]; do n=$((n + 1)); done; echo; read -r end); true";
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script]).process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = shell.spawn().unwrap();
        let metered = Metered::new(child.id() as i32);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert!(pages_cpu_time() > Duration::ZERO);
        drop(metered);
        assert_eq!(pages_cpu_time(), Duration::ZERO);
        child.wait().unwrap();
    }
}

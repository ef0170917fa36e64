//! Watches over a running server: restarts what has crashed, and gives up on what only a new start can mend.

use std::time::{Duration, Instant};

use anyhow::anyhow;

use crate::api::App;
use lamina_common::repeat;

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Long enough for a fault to pass by itself, and for a probe or a scrape to see it.
const GIVE_UP_AFTER: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// Ends when a channel has been stopped for too long.
pub async fn until_hopeless(app: &App) -> anyhow::Error {
    let mut last_well = Instant::now();
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        match app.fault() {
            None => last_well = Instant::now(),
            Some(fault) if last_well.elapsed() > GIVE_UP_AFTER => {
                return anyhow!("{fault}; exiting, so that a supervisor can start the server again");
            }
            Some(fault) => tracing::error!("{fault}"),
        }
    }
}

/// One that crashes again at once waits longer each time.
pub fn restart_crashed_outputs(app: App) {
    let (mut pause, mut last_restart) = (LOOK_EVERY, Instant::now());
    repeat("supervisor", LOOK_EVERY, move || {
        if last_restart.elapsed() < pause {
            return;
        }
        let channels = app.runtime().map(|runtime| runtime.channels()).unwrap_or_default();
        let tried = channels.iter().filter(|channel| channel.fault().is_none()).filter(|channel| {
            let restarted = channel.restart_crashed_outputs();
            restarted
                .inspect_err(
                    |error| tracing::debug!(channel = channel.name(), %error, "cannot restart an output"),
                )
                .unwrap_or(true)
        });
        if tried.count() > 0 {
            let is_again = last_restart.elapsed() < LONGEST_PAUSE * 2;
            (pause, last_restart) =
                (if is_again { LONGEST_PAUSE.min(pause * 2) } else { LOOK_EVERY }, Instant::now());
        }
    });
}

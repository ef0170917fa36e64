//! Gives up on a server that only a new start of the process can mend.

use std::time::{Duration, Instant};

use anyhow::anyhow;

use crate::api::App;

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Long enough for several restarts, and for a probe or a scrape to see the fault.
const GIVE_UP_AFTER: Duration = Duration::from_secs(10);

/// Ends when no channel has been on air for too long, as when the driver will not open its device again.
pub async fn until_hopeless(app: &App) -> anyhow::Error {
    let mut last_well = Instant::now();
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        let channels = app.station().map(|station| station.channels()).unwrap_or_default();
        match app.fault().filter(|_| channels.iter().all(|channel| channel.fault().is_some())) {
            None => last_well = Instant::now(),
            Some(fault) if last_well.elapsed() > GIVE_UP_AFTER => {
                return anyhow!("{fault}; exiting, so that a supervisor can start the server again");
            }
            Some(_) => {}
        }
    }
}

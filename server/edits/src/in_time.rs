//! Opens a source on a thread that can be left behind.

use std::time::{Duration, Instant};

use flume::RecvTimeoutError;
use lamina_common::{check_client, spawn};
use lamina_model::Error;

/// Longer than a page may take to load, so that its own reason is given.
const OPEN_WITHIN: Duration = Duration::from_secs(30);

const LOOK_EVERY: Duration = Duration::from_millis(20);

/// It gives up when the time is over, when its client has gone, or when `check_wanted` fails.
pub fn open_in_time<T: Send + 'static>(
    open: impl FnOnce() -> Result<T, Error> + Send + 'static,
    check_wanted: impl Fn() -> Result<(), Error>,
) -> Result<T, Error> {
    let ((tell, outcome), began) = (flume::bounded(0), Instant::now());
    spawn("open", move || drop(tell.send(open())))?;
    while began.elapsed() < OPEN_WITHIN {
        let opened = outcome.recv_timeout(LOOK_EVERY);
        check_wanted().and_then(|()| check_client())?;
        match opened {
            Ok(opened) => return opened,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::Internal("it could not be opened; the server's log says why".into()));
            }
        }
    }
    Err(Error::conflict(format!(
        "it has not opened in {OPEN_WITHIN:?}, and will not go on air; check that its disk or share answers, \
         and that the cores are not full"
    )))
}

//! Opens what playlists and schedules ask for, each on a thread of its own.

use std::sync::{Arc, Weak};

use lamina_engine::{Length, Loader, Measuring, Opened, Order, Tap, Ticket, length_of};
use lamina_gpu::Picture;
use lamina_model::settings::{Channel, Layer, Source, Transition};
use lamina_model::time::Span;

use super::Opener;
use crate::Error;
use crate::runtime::Shared;

struct ItemLoader {
    shared: Weak<Shared>,
    place: Arc<(String, Channel, Tap, Layer)>,
}

impl Opener<'_> {
    pub fn loader(&self) -> Arc<dyn Loader<Picture>> {
        let place = Arc::new((self.channel.to_owned(), self.settings.clone(), self.into, self.look.clone()));
        Arc::new(ItemLoader { shared: Arc::downgrade(self.shared), place })
    }

    /// A source that another is to follow, `offset` into it.
    pub fn item(
        &self,
        source: &Source,
        transition: &Transition,
        offset: Span,
    ) -> (Length, Result<Opened<Picture>, Error>) {
        let opener = Opener { is_item: true, ..self.clone() };
        let length = length_of(source, &self.shared.measures.glance(), self.raster.rate);
        let opened = opener.source_after(source, None, offset).map(|player| {
            let ready = self.transition(transition).unwrap_or_else(|error| {
                let _about = crate::about::layer(self.channel, self.into);
                tracing::warn!(%error, "a transition cannot be played, so it is a cut");
                Default::default()
            });
            Opened { length, ready: Ok((player, ready)) }
        });
        (length, opened)
    }
}

fn failed(length: Length, error: Error) -> Opened<Picture> {
    let reason = if let Error::Invalid(invalid) = error { invalid.reason } else { error.to_string() };
    Opened { length, ready: Err(reason) }
}

impl Loader<Picture> for ItemLoader {
    fn open(&self, order: &Order) -> Ticket<Opened<Picture>> {
        let (place, order) = (self.place.clone(), order.clone());
        let open = move |shared: &Arc<Shared>| {
            let (channel, settings, into, look) = &*place;
            let source = order.source.as_ref().expect("one without needs no opening");
            match Opener::new(shared, (channel, settings), *into) {
                Ok(opener) => {
                    let (length, opened) =
                        opener.shown_as(look, 0).item(source, &order.transition, order.offset());
                    opened.unwrap_or_else(|error| failed(length, error))
                }
                Err(error) => failed(Length::Unknown, error),
            }
        };
        let opened = self.shared.upgrade().map_or_else(|| flume::bounded(0).1, |shared| shared.errand(open));
        Box::new(move || match opened.try_recv() {
            Err(flume::TryRecvError::Disconnected) => Some(failed(
                Length::Unknown,
                Error::Internal("it could not be opened; the server's log says why".into()),
            )),
            opened => opened.ok(),
        })
    }

    fn measure(&self, job: Measuring) {
        self.shared.upgrade().map(|shared| shared.errand(move |shared| job(&shared.measures.glance())));
    }
}

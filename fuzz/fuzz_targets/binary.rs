//! What a live feed carries besides picture and sound: SCTE-35 sections and captions. Each parser gets every input.

#![no_main]

#[expect(dead_code, reason = "the rest only reads what the server's own muxer wrote")]
#[path = "../../server/outputs/src/ts/packets.rs"]
mod packets;

use lamina_model::captions::CaptionPacer;
use lamina_model::scte35::{Section, sealed};
use lamina_model::settings::Transport;
use lamina_model::time::Rate;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|input: &[u8]| {
    section(input);
    // Chance would hardly ever get the length and the CRC right.
    let length = (input.len() as u16).saturating_add(4).to_be_bytes();
    section(&sealed([&[0xfc], &length[..], input].concat()));
    captions(input);
});

/// One that is passed on says the same, at its new time, and comes out of its transport packets whole.
fn section(bytes: &[u8]) {
    let Some(section) = Section::read(bytes) else { return };
    let meaning = |s: &Section| (s.kind, s.is_out, s.event_id, s.duration_s, s.auto_return, s.is_cancel);
    let moved = section.at((3 << 32) + 5);
    let again = Section::read(&moved).unwrap();
    assert_eq!(meaning(&again), meaning(&section));
    assert_eq!(again.time(), section.time().map(|_| (1 << 32) + 5));

    let packets = packets::Tables::new(&Transport { scte35: true, ..Transport::default() }).cue(&moved);
    let payload: Vec<u8> = packets.iter().flat_map(|packet| &packet[4..]).copied().collect();
    assert_eq!(Section::read(&payload[1..]), Some(again));
}

/// Every frame has its rate's count of triplets, and none carries text that was not sent.
fn captions(input: &[u8]) {
    let [choice, size, bytes @ ..] = input else { return };
    let (num, den) = [(25, 1), (60_000, 1001), (24_000, 1001), (1, 10), (1000, 1)][usize::from(choice % 5)];
    let (rate, mut pacer) = (Rate::new(num, den).unwrap(), CaptionPacer::default());
    let mut sent = std::collections::HashSet::from([[0xfa, 0, 0], [0xfc, 0x80, 0x80], [0xfd, 0x80, 0x80]]);
    let mut usual_length = None;
    for frame in bytes.chunks(3 + 4 * usize::from(*size)) {
        sent.extend(frame.as_chunks::<3>().0);
        pacer.push(frame);
        let paced = pacer.next_frame(rate);
        let (triplets, rest) = paced.as_chunks::<3>();
        assert!(rest.is_empty() && triplets.len() <= 31 && triplets.iter().all(|one| sent.contains(one)));
        assert_eq!(*usual_length.get_or_insert(paced.len()), paced.len());
    }
}

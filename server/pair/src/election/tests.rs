use super::*;

const LEASE: Duration = Duration::from_secs(2);
const STEP: Duration = Duration::from_millis(50);

fn election(role: PairRole, lease: Option<Duration>, stored: Option<Standing>, now: Instant) -> Election {
    Election::new(format!("{role:?} {now:?}"), role, lease, stored, now)
}

/// `one` calls `other`.
fn call(one: &mut Election, other: &mut Election, promise: &mut Promise, now: Instant) {
    other.note_promise(promise, now);
    *promise = one.note_heartbeat(other.heartbeat(now, Timestamp::UNIX_EPOCH), now).unwrap_or_default();
    one.note_followed(None, now);
}

fn talk([one, other]: [&mut Election; 2], now: Instant) -> [bool; 2] {
    for _ in 0..2 {
        call(one, other, &mut Promise::default(), now);
        call(other, one, &mut Promise::default(), now);
    }
    [one.is_active(), other.is_active()]
}

#[test]
fn by_hand_the_server_with_the_latest_state_is_the_active_one() {
    let now = Instant::now();
    let [mut main, mut backup] =
        [PairRole::Main, PairRole::Backup].map(|role| election(role, None, None, now));
    backup.note_missed_heartbeat("refused".into(), false, now);
    assert!(!backup.is_active());
    assert_eq!(talk([&mut backup, &mut main], now), [false, true]);

    main = election(PairRole::Main, None, Some(main.standing), now);
    assert_eq!(talk([&mut backup, &mut main], now), [false, true], "after a restart");
    backup.activate(now);
    assert_eq!(talk([&mut backup, &mut main], now), [true, false], "after a promotion");
    backup.note_handover(now);
    assert_eq!(talk([&mut backup, &mut main], now), [false, true], "after a handover");
    main = election(PairRole::Main, None, None, now);
    assert_eq!(talk([&mut main, &mut backup], now), [false, true], "after the main has lost its disk");

    backup.note_handover(now);
    backup.note_missed_heartbeat("refused".into(), false, now + 2 * TAKE_BACK_AFTER);
    assert!(backup.is_active(), "after a handover to nobody");
}

#[test]
fn a_stale_or_empty_main_that_starts_first_gives_way_to_the_backup() {
    let now = Instant::now();
    let stored = |term, was_active| Some(Standing { term, was_active, has_backup: true });
    for (main, backup) in [(stored(1, true), stored(2, true)), (None, stored(1, false))] {
        let (mut main, mut backup) =
            (election(PairRole::Main, None, main, now), election(PairRole::Backup, None, backup, now));
        main.note_missed_heartbeat("the token is wrong".into(), true, now);
        assert!(!main.is_active());
        main.note_missed_heartbeat("refused".into(), false, now);
        assert!(main.is_active());
        assert_eq!(talk([&mut backup, &mut main], now), [true, false]);
    }
}

/// A Lease, as far as its holder and the times at which each server saw it change.
#[derive(Default)]
struct Lease {
    holder: String,
    version: u32,
    seen: [Option<(u32, Instant)>; 2],
}

impl Lease {
    fn look(&mut self, side: usize, election: &mut Election, now: Instant) {
        let Some(may_take) = election.wants_lease(now) else { return };
        let before = self.seen[side].filter(|(version, _)| *version == self.version);
        let is_renewed = before.is_none() && self.seen[side].is_some();
        let (_, since) = *self.seen[side].insert(before.unwrap_or((self.version, now)));
        if self.holder == election.id || (may_take && now >= since + LEASE) {
            (self.holder, self.version) = (election.id.clone(), self.version + 1);
            election.hold_lease(now, now);
        } else {
            election.lose_lease(is_renewed);
        }
    }
}

#[test]
fn with_a_lease_no_faults_make_two_send_at_once_and_the_pair_then_recovers() {
    for seed in 0..200 {
        let (mut random, mut now, mut lease) =
            (fastrand::Rng::with_seed(seed), Instant::now(), Lease::default());
        let stored = Some(Standing { term: 0, was_active: false, has_backup: true });
        let mut elections =
            [PairRole::Main, PairRole::Backup].map(|role| election(role, Some(LEASE), stored, now));
        // For each: whether it runs, reaches the other, and reaches the API server.
        let (mut works, mut promises) = ([[true; 3]; 2], <[Promise; 2]>::default());
        for step in 0..2000 {
            now += STEP;
            let (side, is_calm) = (random.usize(..2), step >= 1600);
            match random.usize(..120) {
                _ if is_calm => works = [[true, true, step < 1800]; 2],
                fault @ 0..3 => works[side][fault] ^= true,
                3 if random.bool() => {
                    (elections[side], lease.seen[side]) = (
                        election(elections[side].role, Some(LEASE), Some(elections[side].standing), now),
                        None,
                    );
                    promises[side] = Promise::default();
                }
                _ => {}
            }
            for side in (0..2).filter(|&side| works[side][0] && (step + side) % 5 == 0) {
                let [own, other] = elections.get_disjoint_mut([side, 1 - side]).unwrap();
                if works[side][1] && works[1 - side][0] {
                    call(own, other, &mut promises[side], now);
                } else {
                    own.note_missed_heartbeat("silent".into(), false, now);
                }
                if works[side][2] {
                    lease.look(side, own, now);
                }
            }
            let senders = elections.iter().filter(|election| election.may_send(now).is_some()).count();
            // For the last 10 s there is no API server, and only promises.
            assert!(senders == 1 || (senders == 0 && step < 1750), "{senders} at step {step} of seed {seed}");
        }
    }
}

#[test]
fn one_that_is_alone_needs_no_lease_and_sends_on_as_it_gets_a_backup() {
    let now = Instant::now();
    let mut main = election(PairRole::Main, Some(LEASE), None, now);
    main.note_missed_heartbeat("no such name".into(), false, now);
    assert_eq!((main.may_send(now + 100 * LEASE), main.wants_lease(now)), (Some(None), None));
    main.set_has_backup(true, now);
    main.lose_lease(false);
    assert!(main.may_send(now + LEASE).is_some());
    main.hold_lease(now + LEASE, now + LEASE);
    assert_eq!(main.may_send(now + 2 * LEASE), None);
}

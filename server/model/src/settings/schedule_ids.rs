//! Events of one block that play the same source, such as an ident, get ids that count them: `a`, `a-2`, `a-3`. When a
//! list is sent again with one of them more or less, those numbers would name other events than before.

use std::collections::{HashMap, HashSet};

use super::Schedule;
use super::ids::{made_up_id, stem_of};

/// The rows of the events with made-up ids, by the part of the id that they share.
fn families(schedule: &Schedule) -> HashMap<&str, Vec<usize>> {
    let mut families = HashMap::<_, Vec<_>>::new();
    for (row, event) in schedule.events.iter().enumerate() {
        stem_of(&event.id).into_iter().for_each(|stem| families.entry(stem).or_default().push(row));
    }
    families
}

/// For each row, the id of the last event before it that is a landmark.
fn landmarks(schedule: &Schedule, is_landmark: impl Fn(&str) -> bool) -> Vec<Option<&str>> {
    let ids = schedule.events.iter().map(|event| &*event.id);
    ids.scan(None, |last, id| Some(if is_landmark(id) { last.replace(id) } else { *last })).collect()
}

impl Schedule {
    /// Gives each such event the id that the one at its place had `before`. A place is known by the last event before it
    /// that is in both lists just once.
    pub fn keep_ids_of(&mut self, before: &Self) {
        let (old, new) = (families(before), families(self));
        let is_counted =
            |stem: &str| [&old, &new].iter().any(|all| all.get(stem).is_some_and(|rows| rows.len() > 1));
        let are_fresh = |stem: &str, rows: &[usize]| {
            rows.iter().zip(1..).all(|(&row, count)| self.events[row].id == made_up_id(stem, count))
        };
        let changed = new.iter().filter_map(|(&stem, rows)| Some((stem, rows, old.get(stem)?)));
        let changed = changed.filter(|(stem, rows, old_rows)| {
            is_counted(stem) || before.events[old_rows[0]].id != self.events[rows[0]].id
        });
        let changed = Vec::from_iter(changed.filter(|(stem, rows, _)| are_fresh(stem, rows)));
        if changed.is_empty() {
            return;
        }
        let [old_ids, new_ids] =
            [before, self].map(|it| HashSet::<&str>::from_iter(it.events.iter().map(|event| &*event.id)));
        let is_landmark =
            |id: &str| old_ids.contains(id) && new_ids.contains(id) && !stem_of(id).is_some_and(is_counted);
        let (old_places, new_places) = (landmarks(before, is_landmark), landmarks(self, is_landmark));
        let mut renamed = Vec::new();
        for (stem, rows, old_rows) in changed {
            let mut known = HashMap::<_, Vec<_>>::new();
            old_rows
                .iter()
                .rev()
                .for_each(|&row| known.entry(old_places[row]).or_default().push(&before.events[row].id));
            let mut unused = (1..).map(|count| made_up_id(stem, count)).filter(|id| !old_ids.contains(&**id));
            for &row in rows {
                let id = known.get_mut(&new_places[row]).and_then(Vec::pop).cloned();
                renamed.extend(id.or_else(|| unused.next()).map(|id| (row, id)));
            }
        }
        renamed.into_iter().for_each(|(row, id)| self.events[row].id = id);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn schedule(files: &str) -> Schedule {
        let events = files.split(' ').map(|path| json!({"source": {"type": "file", "path": path}}));
        serde_json::from_value(json!({"events": Vec::from_iter(events)})).unwrap()
    }

    #[test]
    fn an_ident_keeps_its_id_when_another_is_removed_or_added() {
        let before = schedule("one ad two ad three ad");
        for (files, rows) in [
            ("one two ad three ad", vec![Some(0), Some(2), Some(3), Some(4), Some(5)]),
            ("ad one ad two ad", vec![None, Some(0), Some(1), Some(2), Some(3)]),
            ("three ad", vec![Some(4), Some(5)]),
        ] {
            let mut after = schedule(files);
            after.keep_ids_of(&before);
            let found =
                after.events.iter().map(|event| before.events.iter().position(|old| old.id == event.id));
            assert_eq!(Vec::from_iter(found), rows, "{files}");
        }
    }
}

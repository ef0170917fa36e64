//! Settings on their way. They are kept at their targets, and each one that moves is wound back from there.

use std::borrow::Cow;

use lamina_model::pair::ActiveTween;
use lamina_model::settings::{ParameterValue, Tween, Tweenable};

/// How a change of settings is to be made.
#[derive(Clone, Debug, Default)]
pub struct Motion {
    /// Without one, values jump.
    pub tween: Option<Tween>,
    /// The dotted fields that the request names. Their tweens end or start afresh, even if the target is the same.
    pub named: Vec<String>,
    /// As if it named every field.
    pub names_all: bool,
}

impl Motion {
    pub(crate) fn names(&self, parameter: &str) -> bool {
        let is_within = |field: &String| {
            parameter.strip_prefix(field).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.names_all || self.named.iter().any(is_within)
    }
}

#[derive(Clone)]
struct Running {
    name: Cow<'static, str>,
    from: ParameterValue,
    tween: Tween,
    frames_done: u32,
}

#[derive(Clone)]
pub(crate) struct Tweened<T> {
    pub target: T,
    running: Vec<Running>,
}

fn values(mut settings: impl Tweenable) -> Vec<(Cow<'static, str>, ParameterValue)> {
    settings.parameters().iter().map(|parameter| (parameter.name.clone(), parameter.value())).collect()
}

impl<T: Tweenable> Tweened<T> {
    pub fn new(target: T) -> Self {
        Self { target, running: Vec::new() }
    }

    /// As they are once `share` of the next frame has passed.
    pub fn at(&self, share: f64) -> Cow<'_, T> {
        if self.running.is_empty() {
            return Cow::Borrowed(&self.target);
        }
        let mut settings = self.target.clone();
        let tweening = |name: &str| {
            let running = self.running.iter().find(|running| running.name == name)?;
            let time = (f64::from(running.frames_done) + share) / f64::from(running.tween.frames);
            (time < 1.0).then(|| (running.from, running.tween.easing.at(time)))
        };
        for mut parameter in settings.parameters() {
            tweening(&parameter.name)
                .into_iter()
                .for_each(|(from, progress)| parameter.wind_back(from, progress));
        }
        settings.keep_together(&self.target, &|name| match tweening(name)? {
            (ParameterValue::Number(from), progress) => Some((from, progress)),
            _ => None,
        });
        Cow::Owned(settings)
    }

    /// Tweens that the change does not touch run on.
    pub fn change(&mut self, target: T, motion: &Motion) {
        let (present, old) = (values(self.at(0.0).into_owned()), values(self.target.clone()));
        let mut running = std::mem::take(&mut self.running);
        for parameter in values(target.clone()) {
            let (is_same, (name, to)) = (old.contains(&parameter), parameter);
            if is_same && !motion.names(&name) {
                self.running.extend(running.extract_if(.., |running| running.name == name));
                continue;
            }
            let from = present.iter().find(|(known, _)| *known == name).map(|(_, from)| *from);
            let from = from.or_else(|| T::absent_value(&name)).filter(|from| *from != to);
            let tween = motion.tween.filter(|tween| tween.frames > 0);
            self.running.extend(from.zip(tween).map(|(from, tween)| Running {
                name,
                from,
                tween,
                frames_done: 0,
            }));
        }
        self.target = target;
    }

    /// Makes the change from `old` to `new` here too, in the parameters that `is_shared` picks.
    pub fn follow(&mut self, old: &T, new: &T, motion: &Motion, is_shared: impl Fn(&str) -> bool) {
        let (old, new, mut target) = (values(old.clone()), values(new.clone()), self.target.clone());
        for mut parameter in target.parameters().into_iter().filter(|parameter| is_shared(&parameter.name)) {
            let is_set = |new: &&(_, _)| {
                new.0 == parameter.name && (!old.contains(new) || motion.names(&parameter.name))
            };
            if let Some((_, value)) = new.iter().find(is_set) {
                parameter.wind_back(*value, 0.0);
            }
        }
        self.change(target, motion);
    }

    /// After a frame. Says whether the last tween has just ended.
    pub fn advance(&mut self) -> bool {
        let was_moving = !self.running.is_empty();
        self.running.iter_mut().for_each(|running| running.frames_done += 1);
        self.running.retain(|running| running.frames_done < running.tween.frames);
        was_moving && self.running.is_empty()
    }

    pub fn tweens(&self) -> Vec<ActiveTween> {
        let active = |&Running { ref name, from, tween, frames_done }: &Running| ActiveTween {
            name: name.to_string(),
            from,
            tween,
            frames_done,
        };
        self.running.iter().map(active).collect()
    }

    /// In place of its own, as they are `late` frames on.
    pub fn join(&mut self, tweens: &[ActiveTween], late: u32) {
        let running = values(self.target.clone()).into_iter().filter_map(|(name, _)| {
            let &ActiveTween { from, tween, frames_done, .. } =
                tweens.iter().find(|active| active.name == name)?;
            Some(Running { name, from, tween, frames_done: frames_done.saturating_add(late) })
        });
        self.running = running.filter(|running| running.frames_done < running.tween.frames).collect();
    }

    /// The others jump to their targets.
    pub fn keep_moving(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.running.retain(|running| is_kept(&running.name));
    }

    pub fn moving(&self) -> impl Iterator<Item = &str> {
        self.running.iter().map(|running| &*running.name)
    }
}

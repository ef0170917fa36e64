/// Keeps what the last frame used.
pub(crate) struct Recent<K, V> {
    last_frame: Vec<(K, V)>,
    this_frame: Vec<(K, V)>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { last_frame: Vec::new(), this_frame: Vec::new() }
    }
}

impl<K: PartialEq, V: Clone> Recent<K, V> {
    pub fn get(&mut self, key: &K) -> Option<V> {
        if let Some(index) = self.last_frame.iter().position(|(known, _)| known == key) {
            self.this_frame.push(self.last_frame.swap_remove(index));
        }
        self.this_frame.iter().rev().find(|(known, _)| known == key).map(|(_, value)| value.clone())
    }

    pub fn keep(&mut self, key: K, value: V) -> V {
        self.this_frame.push((key, value.clone()));
        value
    }

    pub fn is_unused(&self) -> bool {
        self.this_frame.is_empty()
    }

    pub fn end_frame(&mut self) {
        self.last_frame = std::mem::take(&mut self.this_frame);
    }
}

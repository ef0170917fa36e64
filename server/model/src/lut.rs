//! Reads `.cube` files, as Adobe's Cube LUT Specification 1.0 has them and as DaVinci Resolve saves them:
//! a 3D table, a 1D one, or a 1D shaper followed by a 3D table.

const MOST_CUBE_SIZE: usize = 129;
const MOST_CURVE_SIZE: usize = 65_536;
/// Real tables stay within a few times white. This keeps every sum of them finite.
const MOST_VALUE: f32 = 1e6;

/// Resolve's flags, for its input and its output.
const VIDEO_RANGE: [&str; 2] = ["LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE"];

/// One table's size, and the inputs that its first and last entries stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Table {
    /// Along one side; 0 if the file has no such table.
    pub size: usize,
    pub low: [f32; 3],
    pub high: [f32; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lut<Entries> {
    pub curve: Table,
    pub cube: Table,
    /// Red, green and blue: the curve's, then the cube's with red changing fastest.
    pub entries: Entries,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct Broken {
    pub line: usize,
    pub reason: String,
}

impl Lut<Vec<[f32; 3]>> {
    pub fn parse(text: &str) -> Result<Self, Broken> {
        let absent = Table { size: 0, low: [0.0; 3], high: [1.0; 3] };
        let mut lut = Self { curve: absent, cube: absent, entries: Vec::new() };
        let (mut last_line, mut range_line, mut video_range) = (1, 1, [false; 2]);
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (line, text) in (1..).zip(lines) {
            let words: Vec<_> = text.split('#').next().unwrap_or_default().split_whitespace().collect();
            let Some((first, rest)) = words.split_first() else { continue };
            let is_keyword = first.starts_with(char::is_alphabetic) && first.parse::<f32>().is_err();
            let read = if is_keyword { lut.read_keyword(first, rest) } else { lut.read_entry(&words) };
            read.map_err(|reason| Broken { line, reason })?;
            last_line = line;
            for (flag, keyword) in video_range.iter_mut().zip(VIDEO_RANGE) {
                *flag |= first.eq_ignore_ascii_case(keyword);
            }
            if is_keyword && lut.entries.is_empty() && !first.to_uppercase().ends_with("SIZE") {
                range_line = line;
            }
        }
        let is_empty = |table: Table| (0..3).any(|c| table.high[c] - table.low[c] < 1e-6);
        let (line, reason) = match (lut.entries.len(), lut.expected()) {
            (_, 0) => (last_line, "there is no LUT_3D_SIZE; this is not a .cube file".into()),
            (found, expected) if found < expected => {
                (last_line, format!("the file ends after {found} of its {expected} entries; export it again"))
            }
            _ if is_empty(lut.curve) || is_empty(lut.cube) => {
                (range_line, "the input range is empty; its maximum must be above its minimum".into())
            }
            _ => return Ok(lut.for_full_range(video_range)),
        };
        Err(Broken { line, reason })
    }

    /// A table for video range has black and white at the 10-bit codes 64 and 940, where the mixer has 0 and 1.
    fn for_full_range(mut self, [takes_video, gives_video]: [bool; 2]) -> Self {
        let stretch = |values: [f32; 3]| values.map(|value| (value * 1023.0 - 64.0) / 876.0);
        if takes_video {
            let first = if self.curve.size > 0 { &mut self.curve } else { &mut self.cube };
            (first.low, first.high) = (stretch(first.low), stretch(first.high));
        }
        if gives_video {
            let last = if self.cube.size > 0 { self.curve.size } else { 0 };
            self.entries[last..].iter_mut().for_each(|entry| *entry = stretch(*entry));
        }
        self
    }

    fn expected(&self) -> usize {
        self.curve.size + self.cube.size.pow(3)
    }

    fn read_keyword(&mut self, keyword: &str, words: &[&str]) -> Result<(), String> {
        let size = |most: usize| match words {
            [size] if size.parse().is_ok_and(|size| (2..=most).contains(&size)) => {
                Ok(size.parse().unwrap_or(0))
            }
            _ => Err(format!("{keyword} needs one whole number from 2 to {most}")),
        };
        let set_range = |table: &mut Table| {
            numbers(words).map(|[low, high]| (table.low, table.high) = ([low; 3], [high; 3]))
        };
        match keyword.to_uppercase().as_str() {
            _ if !self.entries.is_empty() => {
                return Err(format!("{} stands among the entries; expected three numbers", quoted(keyword)));
            }
            "LUT_1D_SIZE" => self.curve.size = size(MOST_CURVE_SIZE)?,
            "LUT_3D_SIZE" => self.cube.size = size(MOST_CUBE_SIZE)?,
            "LUT_1D_INPUT_RANGE" => set_range(&mut self.curve)?,
            "LUT_3D_INPUT_RANGE" => set_range(&mut self.cube)?,
            "DOMAIN_MIN" => [self.curve.low, self.cube.low] = [numbers(words)?; 2],
            "DOMAIN_MAX" => [self.curve.high, self.cube.high] = [numbers(words)?; 2],
            other if other == "TITLE" || VIDEO_RANGE.contains(&other) => {}
            _ => return Err(format!("{} is not a .cube keyword; start a comment with #", quoted(keyword))),
        }
        Ok(())
    }

    fn read_entry(&mut self, words: &[&str]) -> Result<(), String> {
        match self.expected() {
            0 => Err("LUT_3D_SIZE must come first; this may not be a .cube file".into()),
            expected if self.entries.len() == expected => {
                Err(format!("there are more than the {expected} entries that its size calls for"))
            }
            _ => numbers(words).map(|entry| self.entries.push(entry)),
        }
    }
}

fn numbers<const N: usize>(words: &[&str]) -> Result<[f32; N], String> {
    let number = |word: &&str| {
        word.parse::<f32>().ok().filter(|value| value.abs() <= MOST_VALUE).ok_or_else(|| {
            format!(
                "{} is not a usable number; write it like 0.25, with spaces between numbers",
                quoted(word)
            )
        })
    };
    let numbers = words.iter().map(number).collect::<Result<Vec<_>, _>>()?;
    numbers.try_into().map_err(|_| format!("expected {N} numbers, found {}", words.len()))
}

fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTRIES: &str = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";

    #[test]
    fn a_table_for_video_range_reaches_past_black_and_white() {
        let read = |flags: &str| Lut::parse(&format!("LUT_3D_SIZE 2\n{flags}\n{ENTRIES}")).unwrap();
        let (below, above) = ([-64.0 / 876.0; 3], [959.0 / 876.0; 3]);
        let (takes, gives) = (read("LUT_IN_VIDEO_RANGE"), read("LUT_OUT_VIDEO_RANGE"));
        assert_eq!([takes.cube.low, takes.cube.high, takes.entries[7]], [below, above, [1.0; 3]]);
        assert_eq!([gives.cube.low, gives.entries[0], gives.entries[7]], [[0.0; 3], below, above]);
    }

    #[test]
    fn adobes_and_resolves_spellings_are_read() {
        let adobe = format!(
            "#By a tool\nTITLE \"a # b\"\n\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 2 4\n{ENTRIES}"
        );
        let lut = Lut::parse(&adobe).unwrap();
        assert_eq!((lut.cube.size, lut.cube.high, lut.entries[1]), (2, [1.0, 2.0, 4.0], [1.0, 0.0, 0.0]));
        for saved in [
            format!("\u{feff}{}", adobe.replace('\n', "\r\n")),
            adobe.replace('\n', "\r"),
            adobe.replace(' ', "\t"),
        ] {
            assert_eq!(Lut::parse(&saved).unwrap(), lut);
        }
        let resolve = format!(
            "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE -0.5 2\nLUT_3D_SIZE 2\n0 0 0\n.5 5e-1 +0.5\n{ENTRIES}"
        );
        let lut = Lut::parse(&resolve).unwrap();
        assert_eq!((lut.curve.low, lut.cube.low, lut.entries[1]), ([-0.5; 3], [0.0; 3], [0.5; 3]));
    }

    #[test]
    fn a_fault_names_its_line() {
        for (text, line, words) in [
            ("LUT_3D_SIZE 2\n0 0 0\n1 0\n".into(), 3, "expected 3 numbers"),
            ("LUT_3D_SIZE 2\n0 0 0\nnan 0 0\n".into(), 3, "usable number"),
            ("LUT_3D_SIZE 2\r\n\r\n0,5 0 0\r\n".into(), 3, "like 0.25"),
            ("LUT_3D_SIZE 2\n0 0 0\n\n".into(), 2, "1 of its 8"),
            ("# big\nLUT_3D_SIZE 999\n".into(), 2, "2 to 129"),
            (ENTRIES.into(), 1, "must come first"),
            (String::new(), 1, "not a .cube"),
            (format!("LUT_3D_SIZE 2\n{ENTRIES}1 1 1"), 10, "more than the 8"),
            (format!("DOMAIN_MAX 0 1 1\nLUT_3D_SIZE 2\n{ENTRIES}"), 1, "range is empty"),
        ] {
            let broken = Lut::parse(&text).unwrap_err();
            assert!(broken.line == line && broken.reason.contains(words), "{broken}");
        }
    }
}

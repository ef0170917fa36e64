//! The configuration file. It is turned into JSON and checked by the same code as a REST request; a
//! refusal's field is then looked up in the file, to give its line.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use lamina_library::Folder;
use lamina_model::settings::{self, ChannelDocument, Invalid, Source, SourceFolder};
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use crate::cli::Flags;
use crate::settings::{Fixed, Given, Rules, settle};

#[derive(Clone)]
pub struct Config {
    pub fixed: Fixed,
    pub rules: Rules,
    /// In the file's order.
    pub channels: Vec<(String, ChannelDocument)>,
    file: ConfigFile,
}

impl Config {
    pub fn load(Flags { config, server: flags }: Flags) -> anyhow::Result<Self> {
        let file = config.map(ConfigFile::read).transpose()?.unwrap_or_default();
        let (in_file, channels) = file.parse()?;
        let (fixed, rules) = settle(flags, in_file, file.path.parent().unwrap_or(Path::new("")))?;
        Ok(Self { fixed, rules, channels, file })
    }

    pub fn has_file(&self) -> bool {
        self.file.path != Path::new("")
    }

    /// What a server would find only as it starts, or as it reloads.
    pub fn check_rules(&self) -> anyhow::Result<()> {
        self.fixed.tls.as_ref().map(crate::tls::Tls::open).transpose()?;
        let (count, most) = (self.channels.len(), self.rules.limits.channels);
        anyhow::ensure!(count <= most, "the file has {count} channels, and max_channels is {most}");
        lamina_media::allow_hosts(self.rules.stream_hosts.clone());
        for (name, channel) in &self.channels {
            let blame = |field: String, reason| self.blame(name, Invalid::new(&field, reason));
            for (output, settings) in channel.outputs.iter().flatten() {
                if !settings.is_enabled() {
                    continue;
                } else if let Some((field, url)) = settings.folder_url() {
                    lamina_remote::check_folder(url)
                        .map_err(|reason| blame(format!("outputs.{output}.{field}"), reason))?;
                } else if let settings::Output::Stream(stream) = settings {
                    lamina_media::check_url(&stream.url)
                        .map_err(|reason| blame(format!("outputs.{output}.url"), reason))?;
                }
            }
            for (number, layer) in channel.layers.iter().flatten() {
                if let Some(Source::Stream(stream)) = &layer.source {
                    stream
                        .urls()
                        .try_for_each(lamina_media::check_feed_url)
                        .map_err(|reason| blame(format!("layers.{number}.source"), reason))?;
                }
            }
        }
        Ok(())
    }

    /// That the files which the `chosen` channels' layers name are there, and that their outputs suit them.
    pub fn check(&self, chosen: impl Fn(&str, &ChannelDocument) -> bool) -> anyhow::Result<()> {
        for (name, channel) in self.channels.iter().filter(|(name, channel)| chosen(name, channel)) {
            let repeats = channel.schedule.iter().try_for_each(lamina_schedule::check_repeats);
            repeats.map_err(|invalid| self.blame(name, invalid.under("schedule")))?;
            for (output, settings) in channel.outputs.iter().flatten() {
                let refusal = |invalid: Invalid| self.blame(name, invalid.under(output).under("outputs"));
                settings.encodings(&channel.settings).map_err(refusal)?;
            }
            for (number, layer) in channel.layers.iter().flatten() {
                let files = layer
                    .source
                    .iter()
                    .flat_map(Source::files)
                    .filter(|(_, file)| file.folder == SourceFolder::Media);
                let own = files.flat_map(|(parent, file)| {
                    file.paths().map(move |(field, path)| {
                        (format!("source.{parent}.{field}").replace("..", "."), path)
                    })
                });
                let assets =
                    layer.asset_paths().into_iter().filter_map(|(field, path)| Some((field.into(), path?)));
                let assets = assets.filter(|(_, path)| settings::FileSource::named(path).url.is_none());
                for (field, path) in own.chain(assets) {
                    let media = Folder::open("media", &self.fixed.media)
                        .with_context(|| format!("the media folder {}", self.fixed.media.display()))?;
                    let refusal =
                        |invalid: Invalid| Invalid::new(&format!("layers.{number}.{field}"), invalid.reason);
                    media.find(path).map_err(|invalid| self.blame(name, refusal(invalid)))?;
                }
            }
        }
        Ok(())
    }

    /// A fault in one of the file's channels, with its line.
    pub fn blame(&self, channel: &str, invalid: Invalid) -> anyhow::Error {
        self.file.blame(invalid.under(channel).under("channels"))
    }
}

pub fn channels_in(text: &str) -> anyhow::Result<Vec<(String, ChannelDocument)>> {
    Ok(ConfigFile { path: PathBuf::new(), text: text.into() }.parse()?.1)
}

#[derive(Clone, Default)]
struct ConfigFile {
    path: PathBuf,
    text: String,
}

impl ConfigFile {
    fn read(path: PathBuf) -> anyhow::Result<Self> {
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let text =
            lamina_model::text::decode(&bytes).map_err(|reason| anyhow!("{}: {reason}", path.display()))?;
        // It may have been cut short, or still be being written, and its channels would all be removed.
        anyhow::ensure!(
            !DeTable::parse(&text).is_ok_and(|table| table.get_ref().is_empty()),
            "{}: the file is empty, or has only comments; put it back, or write [channels] in it if it is to have no settings \
             and no channels",
            path.display()
        );
        Ok(Self { path, text })
    }

    fn parse(&self) -> anyhow::Result<(Given, Vec<(String, ChannelDocument)>)> {
        let table = DeTable::parse(&self.text)
            .map_err(|error| self.error_at(error.span().map_or(0, |span| span.start), error.message()))?;
        let parse = || {
            let mut fields = to_object(table.get_ref())?;
            let channels = match fields.shift_remove("channels").unwrap_or(Map::new().into()) {
                Value::Object(channels) => channels,
                _ => {
                    return Err(Invalid::new(
                        "channels",
                        "expected a table for each channel, like [channels.news]",
                    ));
                }
            };
            let channel = |(name, document): (String, Value)| {
                let parsed = settings::check_name("", &name).and_then(|()| settings::parse(document));
                parsed
                    .map_err(|invalid| invalid.under(&name).under("channels"))
                    .map(|document| (name, document))
            };
            let server = settings::parse(fields.into()).map_err(|invalid| Invalid {
                reason: invalid
                    .reason
                    .replace("`log_format`", "`log_format`, `channels`")
                    .replace("socket address syntax", "address; use IP:PORT, like 127.0.0.1:9400"),
                ..invalid
            })?;
            Ok((server, channels.into_iter().map(channel).collect::<Result<_, _>>()?))
        };
        parse().map_err(|invalid| self.blame(invalid))
    }

    /// At the field's line or, if it is missing, at the nearest table's.
    fn blame(&self, invalid: Invalid) -> anyhow::Error {
        let root = DeValue::Table(DeTable::parse_recoverable(&self.text).0.into_inner());
        let with_line = |invalid: Invalid| {
            let (mut parent, mut offset) = (&root, 0);
            for name in invalid.field.split(['.', '[', ']']).filter(|name| !name.is_empty()) {
                let found = match parent {
                    DeValue::Table(table) => {
                        table.get_key_value(name).map(|(key, value)| (value, key.span()))
                    }
                    DeValue::Array(list) => name
                        .parse()
                        .ok()
                        .and_then(|index: usize| list.get(index))
                        .map(|value| (value, value.span())),
                    _ => None,
                };
                let Some((value, span)) = found else { break };
                (parent, offset) = (value.get_ref(), span.start);
            }
            self.error_at(offset, invalid).to_string()
        };
        anyhow!(invalid.each().map(with_line).collect::<Vec<_>>().join("\n"))
    }

    fn error_at(&self, offset: usize, message: impl std::fmt::Display) -> anyhow::Error {
        let line = line_at(self.text.as_bytes(), offset);
        let quoted = self.text.lines().nth(line - 1).unwrap_or_default();
        let hint = if quoted.contains(":\\") && quoted.contains('"') {
            "; put a Windows path in single quotes"
        } else {
            ""
        };
        // It goes to the log.
        let may_be_secret =
            ["token", "://", "phrase"].iter().any(|sign| quoted.to_lowercase().contains(sign));
        let quote = if may_be_secret { String::new() } else { format!("\n  {line} | {quoted}") };
        anyhow!("{}:{line}: {message}{hint}{quote}", self.path.display())
    }
}

fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

fn to_object(table: &DeTable) -> Result<Map<String, Value>, Invalid> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let entry = |(key, value): (&toml::Spanned<_>, &toml::Spanned<DeValue>)| {
        let key = String::from(Clone::clone(key.get_ref()));
        to_json(value.get_ref()).map_err(|invalid| invalid.under(&key)).map(|value| (key, value))
    };
    entries.into_iter().map(entry).collect()
}

fn to_json(value: &DeValue) -> Result<Value, Invalid> {
    let unusable = || Invalid::new("", "the number is too large; use an ordinary finite one");
    Ok(match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| unusable())?.into()
        }
        DeValue::Float(number) => {
            number.as_str().parse().ok().and_then(serde_json::Number::from_f64).ok_or_else(unusable)?.into()
        }
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Datetime(instant) => instant.to_string().into(),
        DeValue::Array(items) => {
            items.iter().map(|item| to_json(item.get_ref())).collect::<Result<Vec<_>, _>>()?.into()
        }
        DeValue::Table(table) => to_object(table)?.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str, server: Given) -> anyhow::Result<Config> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.toml"), text).unwrap();
        Config::load(Flags { config: Some(folder.path().join("a.toml")), server })
    }

    #[test]
    fn a_fault_is_given_with_its_line_and_remedy() {
        for (text, expected) in [
            ("\nlisen = 1", "a.toml:2: lisen: unknown field `lisen`, expected one of `listen`"),
            ("listen = 'nowhere'", "a.toml:1: listen: invalid address; use IP:PORT"),
            (
                "[channels.a]\n\n[channels.a.layers.1]\nopacity = 7",
                "a.toml:4: channels.a.layers.1.opacity: 7 is out of range; use 0 to 1",
            ),
            (
                "[channels.a]\n[channels.a.layers.1.source]\ntype = 'file'",
                "a.toml:2: channels.a.layers.1.source.path: missing; name a file",
            ),
            ("[channels.a]\nformat = '1080p", "a.toml:2: "),
            (
                "[[channels.a.schedule.events]]\nsource.type = 'bars'\n[[channels.a.schedule.events]]\nsource.type = 'bars'\nstart = 'noon'",
                "a.toml:5: channels.a.schedule.events[1].start",
            ),
            ("[[channels]]", "like [channels.news]"),
            ("[channels.a.layers.1]\nopacity = nan", "a.toml:2: channels.a.layers.1.opacity"),
        ] {
            let error = load(text, Given::default()).err().unwrap().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn a_file_that_says_nothing_is_refused() {
        for text in ["", " \r\n\t\n", "\u{feff}", "\u{feff}# Studio 2\r\n\r\n  # [channels.a]"] {
            let error = load(text, Given::default()).err().unwrap().to_string();
            assert!(error.contains("a.toml: the file is empty"), "{error}");
        }
        assert!(load("[channels]", Given::default()).unwrap().channels.is_empty());
    }

    #[test]
    fn flags_beat_the_file_and_its_paths_are_beside_it() {
        let text =
            "\u{feff}device = 'gpu'\r\ndata = 'state'\r\n[channels.a]\r\nepoch = 2026-01-01T00:00:00Z\r\n";
        let config = load(text, Given { device: Some("cpu".into()), ..Default::default() }).unwrap();
        assert_eq!(config.fixed.device, "cpu");
        assert_eq!(config.fixed.recordings, config.file.path.with_file_name("state").join("recordings"));
        assert_eq!(config.channels[0].1.settings.epoch.unwrap().as_second(), 1_767_225_600);
    }

    #[test]
    fn the_example_has_every_setting_at_its_default() {
        let text = include_str!("../../../config/example.toml");
        let (example, _) = ConfigFile { path: PathBuf::new(), text: text.into() }.parse().unwrap();
        let settled = |file| settle(Given::default(), file, Path::new("")).unwrap();
        assert!(settled(example) == settled(Given::default()));
        for flag in <Given as clap::Args>::augment_args(clap::Command::new("")).get_arguments() {
            assert!(
                text.lines()
                    .any(|line| line.trim_start_matches("# ").starts_with(&format!("{} = ", flag.get_id()))),
                "{}",
                flag.get_id()
            );
        }
    }

    #[test]
    fn a_fault_beside_a_secret_does_not_quote_it() {
        for text in [
            "token = s3cret",
            "[channels.a.layers.1]\nsource = 'rtmp://a/live/s3cret'",
            "[channels.a.outputs.b]\ntype = 'stream'\nurl = 'rtmp://a/live/s3cret",
        ] {
            assert!(!load(text, Given::default()).err().unwrap().to_string().contains("s3cret"));
        }
    }

    #[test]
    fn the_shipped_files_load() {
        for text in [
            include_str!("../../../config/demo.toml"),
            include_str!("../../../config/example.toml"),
            include_str!("../../../config/playout.toml"),
        ] {
            assert!(!load(text, Given::default()).unwrap().channels.is_empty());
        }
    }
}

//! From a line to a request.

mod load;
mod mixer;
pub(crate) mod words;

use self::words::Words;
use crate::command::*;
use crate::{Failure, Fault, Heading};

const TEMPLATE_LAYER: u32 = 9999;
const LOG_LEVELS: [&str; 4] = ["debug", "info", "warning", "error"];

/// `None` for a line with nothing on it.
pub fn parse(line: &str) -> Option<(Heading, Result<Request, Failure>)> {
    let mut words = Words::new(line);
    words.next_if(|word| word.starts_with('/'));
    words.peek()?;
    let id = words.has_next("REQ").then(|| words.next()).flatten();
    let mut name = words.next().unwrap_or_default().to_ascii_uppercase();
    let request = match name.as_str() {
        "PING" => Ok(Request::Ping(Vec::from_iter(&mut words).join(" "))),
        "BEGIN" => Ok(Request::Begin),
        "COMMIT" => Ok(Request::Commit),
        "DISCARD" => Ok(Request::Discard),
        "BYE" => Ok(Request::Bye),
        _ => command(&mut name, &mut words).map(Request::Command),
    };
    Some((Heading { id, name }, request.and_then(|request| words.end().map(|()| request))))
}

fn unknown() -> Failure {
    Fault::NotUnderstood.because("there is no such command")
}

/// It adds any second word to the `name` that the reply is to carry.
fn command(name: &mut String, words: &mut Words) -> Result<Command, Failure> {
    let first = name.clone();
    let mut second = |words: &mut Words| {
        let word = words.keyword("its second word")?;
        *name = format!("{first} {word}");
        Ok::<_, Failure>(word)
    };
    let is_next = |words: &Words, known: &[&str]| {
        words.peek().is_some_and(|word| known.iter().any(|known| word.eq_ignore_ascii_case(known)))
    };
    Ok(match first.as_str() {
        "LOADBG" => on_layer(words, |words| load::load(words).map(LayerCommand::LoadBackground))?,
        "PLAY" => on_layer(words, |words| load::load_if_any(words).map(LayerCommand::Play))?,
        "LOAD" => on_layer(words, |words| load::load_if_any(words).map(LayerCommand::Load))?,
        "PAUSE" => on_layer(words, |_| Ok(LayerCommand::Pause))?,
        "RESUME" => on_layer(words, |_| Ok(LayerCommand::Resume))?,
        "STOP" => on_layer(words, |_| Ok(LayerCommand::Stop))?,
        "CALL" => on_layer(words, |words| call(words).map(LayerCommand::Call))?,
        "CALLBG" => on_layer(words, |words| call(words).map(LayerCommand::CallBackground))?,
        "CLEAR" if is_next(words, &["ALL"]) => second(words).map(|_| Command::ClearAll)?,
        "CLEAR" => match address(words)? {
            (channel, Some(layer)) => Command::Layer(Address { channel, layer }, LayerCommand::Clear),
            (channel, None) => Command::Channel(channel, ChannelCommand::Clear),
        },
        "SWAP" => swap(words)?,
        "SET" => match (address(words)?.0, second(words)?.as_str()) {
            (channel, "MODE") => Command::Channel(channel, ChannelCommand::SetMode(words.text("a format")?)),
            _ => return Err(Fault::Refused.because("only MODE can be set")),
        },
        "MIXER" => mixer::mixer(address(words)?, words)?,
        "CHANNEL_GRID" => Command::ChannelGrid,
        "CG" => {
            let (channel, layer) = address(words)?;
            Command::Layer(Address { channel, layer: layer.unwrap_or(TEMPLATE_LAYER) }, template(words)?)
        }
        "DATA" => Command::Data(match second(words)?.as_str() {
            "STORE" => Data::Store(words.name_before_data()?, words.rest("the data")?),
            "RETRIEVE" => Data::Retrieve(words.rest("a name")?),
            "REMOVE" => Data::Remove(words.rest("a name")?),
            "LIST" => Data::List(folder(words)),
            _ => return Err(unknown()),
        }),
        "ADD" => {
            let (channel, index) = address(words)?;
            Command::Channel(channel, add(index, words)?)
        }
        "REMOVE" => {
            let (channel, index) = address(words)?;
            let is_described = index.is_none() || !words.is_empty();
            if is_described && !["STREAM", "FILE"].contains(&&*words.keyword("an index or a kind")?) {
                return Err(Fault::NotFound.because("only STREAM and FILE outputs can be there to remove"));
            }
            let (target, arguments) = (words.next(), words.collect());
            Command::Channel(channel, ChannelCommand::RemoveOutput { index, target, arguments })
        }
        "PRINT" => Command::Channel(address(words)?.0, ChannelCommand::Print(None)),
        "VERSION" => {
            words.has_next("SERVER");
            Command::Query(Query::Version)
        }
        "INFO" if is_next(words, &["CONFIG"]) => second(words).map(|_| Command::Query(Query::Config))?,
        "INFO" if is_next(words, &["PATHS"]) => second(words).map(|_| Command::Query(Query::Paths))?,
        "INFO" if words.peek().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit())) => {
            let (channel, layer) = address(words)?;
            Command::Query(Query::Channel(channel, layer))
        }
        "INFO" => Command::Query(Query::Channels),
        "CLS" => Command::Library(Library::Media(folder(words))),
        "CINF" => Command::Library(Library::Describe(words.rest("a name")?)),
        "TLS" => Command::Library(Library::Templates(folder(words))),
        "FLS" => Command::Library(Library::Fonts),
        "THUMBNAIL" => Command::Library(match second(words)?.as_str() {
            "LIST" => Library::Thumbnails(folder(words)),
            "RETRIEVE" => Library::Thumbnail(words.rest("a name")?),
            "GENERATE" => Library::MakeThumbnail(Some(words.rest("a name")?)),
            "GENERATE_ALL" => Library::MakeThumbnail(None),
            _ => return Err(unknown()),
        }),
        "LOCK" => {
            let channel = address(words)?.0;
            let lock = match second(words)?.as_str() {
                "ACQUIRE" => Lock::Acquire(words.text("a phrase")?),
                "RELEASE" => Lock::Release,
                "CLEAR" => Lock::Clear(words.next()),
                _ => return Err(unknown()),
            };
            Command::Lock(channel, lock)
        }
        "KILL" => Command::Server(Server::Kill),
        "RESTART" => Command::Server(Server::Restart),
        "DIAG" => Command::Server(Server::Diagnose),
        "GL" => match second(words)?.as_str() {
            "INFO" => Command::Query(Query::Devices),
            "GC" => Command::Server(Server::FreeMemory),
            _ => return Err(unknown()),
        },
        "LOG" if words.has_next("LEVEL") => match words.next() {
            None => Command::Query(Query::LogLevel),
            Some(word) => {
                let level = LOG_LEVELS.into_iter().find(|level| word.eq_ignore_ascii_case(level));
                let unknown = || Fault::Refused.because(format!("use one of {}", LOG_LEVELS.join(", ")));
                Command::Server(Server::SetLogLevel(level.ok_or_else(unknown)?))
            }
        },
        "OSC" => Command::Server(match second(words)?.as_str() {
            "SUBSCRIBE" => Server::Subscribe(port(words)?),
            "UNSUBSCRIBE" => Server::Unsubscribe(port(words)?),
            _ => return Err(unknown()),
        }),
        _ => return Err(unknown()),
    })
}

/// `C` or `C-L`.
fn split_address(word: &str) -> Option<(u32, Option<u32>)> {
    match word.split_once('-') {
        Some((channel, layer)) => Some((channel.parse().ok()?, Some(layer.parse().ok()?))),
        None => Some((word.parse().ok()?, None)),
    }
}

fn address(words: &mut Words) -> Result<(u32, Option<u32>), Failure> {
    split_address(&words.text("a channel")?)
        .ok_or_else(|| Fault::NoChannel.because("that is no address; use one like 1 or 1-10"))
}

fn on_layer(
    words: &mut Words,
    command: impl FnOnce(&mut Words) -> Result<LayerCommand, Failure>,
) -> Result<Command, Failure> {
    let (channel, layer) = address(words)?;
    Ok(Command::Layer(Address { channel, layer: layer.unwrap_or(0) }, command(words)?))
}

fn call(words: &mut Words) -> Result<Vec<String>, Failure> {
    Ok([words.text("what to call")?].into_iter().chain(words).collect())
}

/// Empty for all of them.
fn folder(words: &mut Words) -> String {
    words.rest("a folder").unwrap_or_default()
}

fn port(words: &mut Words) -> Result<u16, Failure> {
    let port = words.text("a port")?.parse().ok().filter(|&port| port > 0);
    port.ok_or_else(|| Fault::Refused.because("a port is from 1 to 65535"))
}

fn swap(words: &mut Words) -> Result<Command, Failure> {
    let ((channel, one), (other, two)) = (address(words)?, address(words)?);
    if one.is_some() != two.is_some() {
        return Err(Fault::Refused.because("name two layers, or two channels"));
    }
    let (layers, with_mixer) = (one.zip(two).map(Into::into), words.has_next("TRANSFORMS"));
    Ok(Command::Channel(channel, ChannelCommand::Swap { other, layers, with_mixer }))
}

fn template(words: &mut Words) -> Result<LayerCommand, Failure> {
    let action = words.keyword("an action")?;
    let cg_layer = match action.as_str() {
        "CLEAR" if words.is_empty() => None,
        "ADD" | "PLAY" | "STOP" | "NEXT" | "REMOVE" | "CLEAR" | "UPDATE" | "INVOKE" => {
            Some(words.count("the CG layer")?)
        }
        _ => return Err(unknown()),
    };
    let template = match action.as_str() {
        "ADD" => {
            let name = words.text("a template")?;
            if words
                .peek()
                .is_some_and(|label| label.chars().count() > 1 && words::number(label, "").is_err())
            {
                return Err(
                    Fault::Refused.because("a page has no start labels; give 0 or 1 after the template")
                );
            }
            let plays = words.number("whether to play")? != 0.0;
            Template::Add { name, plays, data: words.rest("data").ok().filter(|data| !data.is_empty()) }
        }
        "PLAY" => Template::Play,
        "STOP" => Template::Stop,
        "NEXT" => Template::Next,
        "REMOVE" => Template::Remove,
        "CLEAR" => Template::Clear,
        "UPDATE" => Template::Update(words.rest("the data")?),
        _ => Template::Invoke(words.rest("a function")?),
    };
    Ok(LayerCommand::Template(cg_layer, template))
}

fn add(index: Option<u32>, words: &mut Words) -> Result<ChannelCommand, Failure> {
    match words.keyword("a kind of output")?.as_str() {
        "STREAM" | "FILE" => {
            let target = words.text("a URL or a path")?;
            Ok(ChannelCommand::AddOutput { index, target, arguments: words.collect() })
        }
        "IMAGE" if words.peek().is_some_and(|name| name.contains(":/")) => {
            Err(Fault::Refused.because("an image goes to the media folder; give it a name, and not a URL"))
        }
        "IMAGE" => Ok(ChannelCommand::Print(words.next())),
        "NDI" => Err(Fault::Failed.because("an NDI output is added over REST, or in the console")),
        kind @ ("SCREEN" | "AUDIO" | "DECKLINK" | "BLUEFISH" | "NEWTEK_IVGA" | "ARTNET") => {
            Err(Fault::Failed.because(format!("Lamina has no {kind} output; use STREAM, FILE or IMAGE")))
        }
        _ => Err(Fault::NotFound.because("that is no kind of output; use STREAM, FILE or IMAGE")),
    }
}

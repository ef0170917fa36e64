//! AMCP lines as far as the settings that they come to, and `casparcg.config`.

#![no_main]

use lamina_amcp::clip::Clip;
use lamina_amcp::command::{ChannelCommand, Command, LayerCommand, Request, Template};
use lamina_amcp::formats::Ticks;
use lamina_amcp::mixer::{self, Property};
use lamina_amcp::{Fault, config, formats, output, parse, template, tokens};
use lamina_model::settings::{Channel, FileSource, Layer, patched};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let _ = config::convert(text, "/casparcg".as_ref());
    let file = FileSource::at("a.mp4");
    let (mut layer, mut clip) =
        (Layer::default(), Clip { file, position_s: 0.0, length_s: Some(4.0), frame_s: 0.04 });
    for line in text.split('\n') {
        let texts = |line: &str| Vec::from_iter(tokens::split(line).into_iter().map(|token| token.text));
        assert_eq!(texts(&tokens::join(texts(line))), texts(line));
        let Some((heading, request)) = parse(line) else { continue };
        assert_eq!(
            heading.refusal(Fault::NotUnderstood, &tokens::masked(line)).matches(['\r', '\n']).count(),
            4
        );
        match request {
            Ok(Request::Command(Command::Layer(_, command))) => on_layer(command, &mut layer, &mut clip),
            Ok(Request::Command(Command::Channel(_, ChannelCommand::SetMode(name)))) => {
                drop(formats::named(&name))
            }
            Ok(Request::Command(Command::Channel(
                _,
                ChannelCommand::AddOutput { target, arguments, .. },
            ))) => {
                let _ = output::output(&target, &arguments, &Channel::default().raster());
            }
            _ => {}
        }
    }
});

fn on_layer(command: LayerCommand, layer: &mut Layer, clip: &mut Clip) {
    let pace = Ticks::of(&Default::default());
    match command {
        LayerCommand::Mixer { change, .. } => {
            let Ok((new, _)) = change.made_to(layer, pace) else { return };
            *layer = patched(layer, mixer::patch(layer, &new))
                .expect("what has passed its check can be patched in");
            Property::ALL.iter().for_each(|(property, ..)| {
                assert!(!property.read(layer).contains(['N', 'f']) || *property == Property::Blend)
            });
        }
        LayerCommand::LoadBackground(load) | LayerCommand::Play(Some(load)) => {
            let _ = load.entrance.transition(pace, |name| Ok(name.into()));
            let _ = clip.cut(load.cut, pace);
        }
        LayerCommand::Call(words) => drop((clip.call(&words, pace), template::invocation(&words.join(" ")))),
        LayerCommand::Template(_, Template::Update(data)) => drop(template::as_object(data)),
        _ => {}
    }
    assert!((0.0..=4.0).contains(&clip.position_s));
}

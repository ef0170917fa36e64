//! CEA-608's three character sets.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Where the basic set differs from ASCII.
const BASIC: [(u8, char); 10] = [
    (0x27, '’'),
    (0x2a, 'á'),
    (0x5c, 'é'),
    (0x5e, 'í'),
    (0x5f, 'ó'),
    (0x60, 'ú'),
    (0x7b, 'ç'),
    (0x7c, '÷'),
    (0x7d, 'Ñ'),
    (0x7e, 'ñ'),
];
const SPECIAL: &str = "®°½¿™¢£♪à\u{a0}èâêîôû";
/// Two sets of 32.
const EXTENDED: &str = "ÁÉÓÚÜü‘¡*’—©℠•“”ÀÂÇÈÊËëÎÏïÔÙùÛ«»ÃãÍÌìÒòÕõ{}\\^_|~ÄäÖöß¥¤│ÅåØø┌┐└┘";

/// One column's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Letter {
    Basic(u8),
    Special([u8; 2]),
    /// It replaces a basic letter, which receivers that lack it go on showing.
    Extended(u8, [u8; 2]),
}

/// The nearest that there are.
pub(super) fn letters_for(character: char) -> Vec<Letter> {
    let spelled = match character {
        _ if exactly(character).is_some() => return Vec::from_iter(exactly(character)),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' => "",
        '‐'..='―' | '−' => "-",
        '„' => "\"",
        '‚' | '`' => "'",
        '♫' => "♪",
        'œ' => "oe",
        'Œ' => "OE",
        'æ' => "ae",
        'Æ' => "AE",
        'ł' => "l",
        'Ł' => "L",
        'ı' => "i",
        '€' => "EUR",
        _ => &String::from_iter(character.nfkd().filter(|part| !is_combining_mark(*part))),
    };
    spelled.chars().map(|part| exactly(part).unwrap_or(Letter::Basic(b'?'))).collect()
}

fn exactly(character: char) -> Option<Letter> {
    let index_in = |set: &str| set.chars().position(|known| known == character).map(|index| index as u8);
    if let Some(&(code, _)) = BASIC.iter().find(|(_, known)| *known == character) {
        Some(Letter::Basic(code))
    } else if let Some(index) = index_in(SPECIAL) {
        Some(Letter::Special([0x11, 0x30 + index]))
    } else if let Some(index) = index_in(EXTENDED) {
        let plain = character.nfd().next().filter(char::is_ascii_alphabetic).unwrap_or(' ');
        Some(Letter::Extended(plain as u8, [0x12 + index / 32, 0x20 + index % 32]))
    } else {
        (matches!(character, ' '..='~') && character != '`').then_some(Letter::Basic(character as u8))
    }
}

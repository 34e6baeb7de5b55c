//! Which characters a font keeps, and what stands in for those that its file lacks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::face::{Bitmap, Face};
use super::settings::Settings;
use crate::color::Rgba;
use crate::{read_file, Error, Listing, Result};

/// The most that a font holds.
pub const MOST: usize = 8192;
/// With ASCII and Latin-1, these are what western European text uses.
const TYPOGRAPHY: &str = "ŒœŠšŸŽž–—‘’‚“”„•…‹›€™";
/// Hebrew to Arabic, the scripts of India, Tibetan and Burmese, Khmer, and Arabic's further forms.
const SHAPED: [(char, char); 5] = [
    ('\u{590}', '\u{8FF}'),
    ('\u{900}', '\u{DFF}'),
    ('\u{F00}', '\u{109F}'),
    ('\u{1780}', '\u{18AF}'),
    ('\u{FB1D}', '\u{FDFF}'),
];

#[derive(Default)]
pub struct Wanted {
    /// All that are kept if the file has them.
    pub all: BTreeSet<char>,
    /// Those that the user asked for, and is told of if it does not.
    named: BTreeSet<char>,
    /// The text files and folders that were read.
    pub sources: Vec<PathBuf>,
}

impl Wanted {
    /// A sheet's `characters` name its cells, and so leave it the usual stand-ins.
    pub fn new(settings: &Settings, is_sheet: bool) -> Result<Self> {
        let mut wanted = Self::default();
        for path in &settings.text {
            if !path.is_dir() {
                wanted.read(path, false)?;
                continue;
            }
            let listing = Listing::of(path)?;
            listing.files.iter().try_for_each(|file| wanted.read(file, true))?;
            wanted.sources.extend(listing.folders);
        }
        let listed = settings.characters.as_deref().filter(|_| !is_sheet);
        wanted.named.extend(listed.unwrap_or_default().chars());
        for range in &settings.ranges {
            wanted.all.extend(range.clone().take(MOST + 1));
        }
        // Numbers and names are formatted as the game runs, so they are in no file.
        if listed.is_none() || !settings.text.is_empty() {
            wanted.all.extend(' '..='~');
        }
        if is_sheet || (listed.is_none() && settings.text.is_empty() && settings.ranges.is_empty())
        {
            wanted.all.extend(('\u{A0}'..='ÿ').chain(TYPOGRAPHY.chars()));
        }
        wanted.named.retain(|&letter| !clutch_core::text::is_invisible(letter.into()));
        wanted.all.extend(wanted.named.iter().chain(&[' ', '?']));
        wanted.all.retain(|&letter| !letter.is_control() && letter != '\u{AD}');
        if wanted.all.len() > MOST {
            let help = "list the game's `text` files, so that only what they use is kept";
            return Err(Error::new(format!("a font holds at most {MOST} characters")).help(help));
        }
        Ok(wanted)
    }

    fn read(&mut self, path: &Path, is_in_folder: bool) -> Result<()> {
        self.sources.push(path.into());
        let bytes = read_file(path)?;
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        // A folder may hold pictures too, and a zero tells those from text in an old encoding.
        if is_in_folder && text.contains('\0') {
            return Ok(());
        }
        if let Some(at) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_garbled) {
            let error = Error::new("this is not UTF-8").help("save it as UTF-8").in_file(path);
            return Err(error.at_line(1 + text[..at].matches('\n').count()));
        }
        self.named.extend(text.chars().chain(text.split("\\u").skip(1).filter_map(escaped)));
        Ok(())
    }

    /// The characters to read from a font file: those wanted, and those that may stand in for them.
    pub fn with_stand_ins(&self) -> BTreeSet<char> {
        let spellings = self.all.iter().flat_map(|&letter| spellings(letter));
        spellings
            .flat_map(|it| Vec::from_iter(it.chars()))
            .chain(self.all.iter().copied())
            .collect()
    }

    /// Gives `face` a stand-in for each missing character that has one, and notes what is missing.
    pub fn complete(&self, face: &mut Face) {
        let missing = self.all.iter().filter(|letter| !face.glyphs.contains_key(letter));
        let found: Vec<_> = missing.map(|&letter| (letter, stand_in(letter, face))).collect();
        let list = |is_spelt: bool| {
            let own = found.iter().filter(|(letter, glyph)| {
                glyph.is_some() == is_spelt
                    && self.named.contains(letter)
                    && !letter.is_whitespace()
            });
            quoted(own.map(|&(letter, _)| letter))
        };
        let is_shaped =
            |&letter: &char| SHAPED.iter().any(|&(first, last)| (first..=last).contains(&letter));
        face.notes.extend(
            [
                list(true)
                    .map(|list| format!("it lacks {list}, which plainer letters stand in for")),
                list(false).map(|list| format!("it lacks {list}")),
                quoted(self.named.iter().copied().filter(is_shaped)).map(|list| {
                    format!("{list} would need shaping, but text is drawn left to right, unjoined")
                }),
            ]
            .into_iter()
            .flatten(),
        );
        face.glyphs.extend(found.into_iter().filter_map(|(letter, glyph)| Some((letter, glyph?))));
    }
}

/// The character of a `\u` escape of JSON or Rust, given what follows those two.
fn escaped(after: &str) -> Option<char> {
    let digits = match after.strip_prefix('{') {
        Some(rest) => rest.get(..rest.bytes().take(7).position(|byte| byte == b'}')?)?,
        None => after.get(..4)?,
    };
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}

/// Other ways to write `letter`, best first: in the other case, and without its accent.
fn spellings(letter: char) -> Vec<String> {
    let is_latin = letter.is_alphabetic() && matches!(letter, 'À'..='ɏ' | 'Ḁ'..='ỿ');
    let plain =
        deunicode::deunicode_char(letter).filter(|_| is_latin || matches!(letter, '…' | '€'));
    let own = [Some(letter.to_string()), plain.map(String::from)].into_iter().flatten();
    own.flat_map(|it| [it.clone(), it.to_uppercase(), it.to_lowercase()]).collect()
}

fn stand_in(letter: char, face: &Face) -> Option<Bitmap<Rgba>> {
    spellings(letter).iter().find_map(|spelling| {
        let glyphs: Option<Vec<_>> =
            spelling.chars().map(|it| face.glyphs.get(&it).cloned()).collect();
        glyphs?.into_iter().reduce(|all, next| all.followed_by(&next))
    })
}

/// Some characters for a message, if there are any.
fn quoted(letters: impl Iterator<Item = char>) -> Option<String> {
    const SHOWN: usize = 24;
    let letters: Vec<_> = letters.collect();
    let shown = String::from_iter(letters.iter().take(SHOWN));
    match letters.len() {
        0 => None,
        1..=SHOWN => Some(format!("{shown:?}")),
        count => Some(format!("{shown:?} and {} more", count - SHOWN)),
    }
}

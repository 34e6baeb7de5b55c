//! Constants that say which texture of a sheet is which.

use std::collections::{HashMap, HashSet};

use super::names::identifier;
use super::unit::Extra;
use crate::source::Tag;
use crate::Image;

/// The tags and members of a sheet, by the number of each frame in it.
#[derive(Default)]
pub struct Clips {
    tags: Vec<Tag>,
    members: Vec<(String, usize)>,
    frames: usize,
}

impl Clips {
    /// Takes the next file of the sheet, and its name if the sheet has several.
    pub fn add(&mut self, member: Option<String>, image: &Image) {
        let start = self.frames;
        self.frames += image.frames.len();
        let prefix = member.clone().unwrap_or_default();
        self.members.extend(member.map(|name| (name, start)));
        if image.frames.len() < 2 || image.frames[0].millis == 0 {
            return;
        }
        let whole = whole(image.frames.len(), &image.tags);
        let tags: Vec<_> = image.tags.iter().chain(&whole).collect();
        for (tag, name) in tags.iter().zip(distinct_names(&tags)) {
            let frames = tag.frames.iter().map(|frame| start + frame).collect();
            self.tags.push(Tag { name: format!("{prefix} {name}"), frames, loops: tag.loops });
        }
    }

    /// `textures` has the texture of each frame of `image`. `frame_ms` replaces each duration.
    pub fn constants(
        mut self,
        image: &Image,
        textures: &[usize],
        frame_ms: Option<u32>,
    ) -> Vec<Extra> {
        if frame_ms.is_some() {
            self.tags.extend(whole(self.frames, &self.tags));
        }
        let members = self.members.into_iter().map(|(suffix, frame)| Extra {
            suffix,
            doc: "The index of a file's first texture in the sheet.".into(),
            type_name: "usize".into(),
            value: textures[frame].to_string(),
        });
        let clips = self.tags.into_iter().map(|tag| {
            let (mut steps, mut end) = (String::new(), 0_u32);
            for &frame in &tag.frames {
                end = end.saturating_add(frame_ms.unwrap_or(image.frames[frame].millis));
                steps += &format!("clutch::art::Step::new({}, {end}), ", textures[frame]);
            }
            Extra {
                suffix: tag.name,
                doc: "Which texture of the sheet to show when.".into(),
                type_name: "clutch::art::Clip<'static>".into(),
                value: format!("clutch::art::Clip {{ steps: &[{steps}], loops: {} }}", tag.loops),
            }
        });
        members.chain(clips).collect()
    }
}

/// A loop of all of `frames`, unless one of `tags` has its name.
fn whole(frames: usize, tags: &[Tag]) -> Option<Tag> {
    let is_taken = tags.iter().any(|tag| identifier(&tag.name) == "FRAMES");
    (!is_taken).then(|| Tag { name: "frames".into(), frames: (0..frames).collect(), loops: true })
}

/// Aseprite lets tags share a name. A repeat is numbered from 2, past any name that a tag has.
fn distinct_names(tags: &[&Tag]) -> Vec<String> {
    let own: HashSet<_> = tags.iter().map(|tag| identifier(&tag.name)).collect();
    let mut numbers = HashMap::new();
    let distinct = |tag: &&Tag| {
        let name = identifier(&tag.name);
        let number = numbers.entry(name.clone()).or_insert(0);
        loop {
            *number += 1;
            let numbered = format!("{name}_{number}");
            match number {
                1 => break tag.name.clone(),
                _ if !own.contains(&numbered) => break numbered,
                _ => {}
            }
        }
    };
    tags.iter().map(distinct).collect()
}

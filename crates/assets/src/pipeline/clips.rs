//! Constants that say which texture of a sheet is which.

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
        for tag in image.tags.iter().chain(&whole) {
            let frames = tag.frames.iter().map(|frame| start + frame).collect();
            self.tags.push(Tag { name: format!("{prefix} {}", tag.name), frames, ..*tag });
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
    let is_taken = tags.iter().any(|tag| tag.name.trim().eq_ignore_ascii_case("frames"));
    (!is_taken).then(|| Tag { name: "frames".into(), frames: (0..frames).collect(), loops: true })
}

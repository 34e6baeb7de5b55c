//! Gathering several images into one.

use crate::source::{Image, Pixels};

impl Image {
    /// The frames of several images as those of one, so that they share a palette. Images that
    /// have the same palettes already keep them.
    pub fn group(images: &[Self]) -> Self {
        let is_indexed = |image: &Self| matches!(image.pixels, Pixels::Indexed(_));
        let alike = images.iter().all(|it| is_indexed(it) && it.palettes == images[0].palettes);
        let (mut indices, mut colors) = (Vec::new(), Vec::new());
        for image in images {
            match &image.pixels {
                Pixels::Indexed(more) if alike => indices.extend(more),
                _ => colors.extend_from_slice(&image.rgba()),
            }
        }
        let pixels = if alike { Pixels::Indexed(indices) } else { Pixels::Rgba(colors) };
        let mut group = Self::new(0, 0, pixels);
        group.frames = images.iter().flat_map(|image| image.frames.clone()).collect();
        if !alike {
            group.frames.iter_mut().for_each(|frame| frame.palette = 0);
        }
        group.notes = images.iter().flat_map(|image| image.notes.clone()).collect();
        match images.first() {
            Some(first) if alike => {
                (group.palettes, group.tim) = (first.palettes.clone(), first.tim)
            }
            _ if images.iter().any(is_indexed) => {
                group.notes.push("their palettes differ, so one was made anew for all".into());
            }
            _ => {}
        }
        group
    }
}

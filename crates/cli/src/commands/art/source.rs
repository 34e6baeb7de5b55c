//! The options that `convert` and `preview` share.

use std::path::{Path, PathBuf};

use clutch_assets::spec::Spec;
use clutch_assets::{CellArt, ColorKey, Converted, Error, Grid, Image, Options};
use clutch_core::tim::Mode;

use super::coloring::Coloring;

#[derive(clap::Args)]
pub struct Source {
    /// Add an effect's rows beneath each palette: permute, grey, invert, hue:DEGREES,
    /// fade:PERCENT and the others in the manual (repeatable)
    #[arg(long = "variant", value_name = "SPEC")]
    pub variants: Vec<Spec>,
    /// Bits a pixel: 4, 8, 16 or 24 [default: a TIM's own, or 4 if it fits, or 8]
    #[arg(long, alias = "bpp", value_name = "BITS", value_parser = mode)]
    depth: Option<Mode>,
    #[command(flatten)]
    pub coloring: Coloring,
    /// Use the palette of this palette or image file in place of the image's own
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cell", "normals"])]
    palette: Option<PathBuf>,
    /// Add the palette of this palette or image file as a further row (repeatable)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cell", "normals"])]
    add_palette: Vec<PathBuf>,
    /// Add a palette that shows the image as this recoloured copy of it (repeatable)
    #[arg(long, alias = "recolour", value_name = "FILE", conflicts_with_all = ["cell", "normals"])]
    recolor: Vec<PathBuf>,
    /// Put this image of 2 or 4 colours in other bits of the same texture (repeatable)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cell", "normals"])]
    plane: Vec<PathBuf>,
    /// Take one frame of an animation, counted from 0, or `all` one beneath another
    #[arg(long, value_name = "N|all", value_parser = frames)]
    frame: Option<Frames>,
    /// Make this colour (RRGGBB or magenta), or this entry of the palette, transparent
    #[arg(long, alias = "colour-key", value_name = "COLOUR|N")]
    color_key: Option<ColorKey>,
    /// Cut the image into frames of this size, in reading order
    #[arg(long, value_name = "W,H", value_parser = pair)]
    grid: Option<[usize; 2]>,
    /// The pixels between the image's edge and its grid
    #[arg(long, value_name = "N|X,Y", value_parser = pair, requires = "grid")]
    margin: Option<[usize; 2]>,
    /// The pixels between the cells of the grid
    #[arg(long, value_name = "N|X,Y", value_parser = pair, requires = "grid")]
    spacing: Option<[usize; 2]>,
}

/// How much of an image the output has a place for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Colors,
    /// The first frame, unless another was chosen.
    Still,
    Animation,
}

#[derive(Clone, Copy)]
enum Frames {
    One(usize),
    All,
}

fn mode(text: &str) -> Result<Mode, &'static str> {
    Mode::ALL.into_iter().find(|mode| text == mode.bits().to_string()).ok_or("give 4, 8, 16 or 24")
}

fn frames(text: &str) -> Result<Frames, &'static str> {
    match text {
        "all" => Ok(Frames::All),
        _ => text.parse().map(Frames::One).map_err(|_| "give a frame's number, or `all`"),
    }
}

fn pair(text: &str) -> Result<[usize; 2], &'static str> {
    let (across, down) = text.split_once([',', 'x']).unwrap_or((text, text));
    match [across, down].map(|number| number.trim().parse()) {
        [Ok(across), Ok(down)] => Ok([across, down]),
        _ => Err("give one number of pixels, or two as in 16,24"),
    }
}

impl Source {
    /// Whether any of these options was given.
    pub fn is_used(&self) -> bool {
        let lists = self.add_palette.len() + self.recolor.len() + self.plane.len();
        let values = self.depth.is_some() || self.palette.is_some() || self.frame.is_some();
        let cuts = self.color_key.is_some() || self.grid.is_some();
        self.coloring.is_used() || cuts || values || lists + self.variants.len() > 0
    }

    /// Reads and converts `input` as a picture with many CLUTs, if that was asked for.
    pub fn convert_cells(&self, input: &Path) -> Result<Option<CellArt>, Error> {
        let Some(options) = self.coloring.cells() else { return Ok(None) };
        if self.depth.is_some_and(|depth| depth != Mode::Four) {
            return Err(Error::new("--cell makes 4-bit art").help("leave out --depth"));
        }
        let picture =
            self.open(input, true, self.color_key).and_then(|image| CellArt::new(image, options));
        picture.map(Some).map_err(|error| error.in_file(input))
    }

    /// Reads and converts `input`, but does not add the variants. `indexed` asks for a palette.
    pub fn convert(
        &mut self,
        input: &Path,
        indexed: bool,
        wanted: Wanted,
    ) -> Result<Converted, Error> {
        let still = wanted == Wanted::Still;
        let open = |path: &Path| {
            self.open(path, still, self.color_key).map_err(|error| error.in_file(path))
        };
        let mut image = open(input)?;
        if let Some(path) = &self.coloring.normals {
            let lit = |map| Converted::lit(image, &map, self.depth, self.coloring.green);
            let (art, normals) =
                self.open(path, still, None).and_then(lit).map_err(|error| error.in_file(path))?;
            self.variants.iter_mut().for_each(|spec| spec.set_normals(&normals, ""));
            return Ok(art);
        }
        let is_art = self.palette.is_some() || !self.recolor.is_empty() || !self.plane.is_empty();
        if let Some(swatches) =
            (wanted == Wanted::Colors && !is_art).then(|| image.swatches()).flatten()
        {
            image = Image::from_palette(swatches);
        }
        if !self.plane.is_empty() {
            let mut planes = vec![image.into_plane().map_err(|error| error.in_file(input))?];
            for path in &self.plane {
                planes.push(open(path)?.into_plane().map_err(|error| error.in_file(path))?);
            }
            image = Image::from_planes(&planes).map_err(|error| error.in_file(input))?;
        }
        for path in &self.recolor {
            image.add_recolor(&open(path)?, self.depth).map_err(|error| error.in_file(path))?;
        }
        let beneath = self.variants.iter().map(Spec::rows).sum();
        image.fit_frame_palettes(1 + self.add_palette.len(), beneath);
        let options = Options {
            mode: self.depth,
            indexed: indexed || !self.variants.is_empty(),
            dither: self.coloring.dither,
            palette: self.palette.as_ref().map(Image::open_palette).transpose()?,
            palettes: self.add_palette.iter().map(Image::open_palette).collect::<Result<_, _>>()?,
        };
        Converted::new(image, &options).map_err(|error| error.in_file(input))
    }

    fn open(&self, path: &Path, still: bool, key: Option<ColorKey>) -> Result<Image, Error> {
        let mut image = Image::open(path)?;
        if let Some(key) = key {
            image = image.with_color_key(key)?;
        }
        if let Some(cell) = self.grid {
            let [margin, spacing] = [self.margin, self.spacing].map(Option::unwrap_or_default);
            image = image.into_grid(Grid { cell, margin, spacing })?;
        }
        match (self.frame, image.frames.len()) {
            (Some(Frames::All), _) => Ok(image.into_strip()),
            (Some(Frames::One(number)), _) => image.into_frame(number),
            (None, count @ 2..) if still => {
                let others = "--frame N takes another, and --frame all every one";
                image.notes.push(format!("took the first of {count} frames; {others}"));
                image.into_frame(0)
            }
            (None, _) => Ok(image),
        }
    }
}

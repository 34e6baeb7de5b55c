//! Pictures of maps by `tmxrasterizer`, which is Tiled's own renderer.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::Shot;

/// The renderer widens its picture by the largest offset of any layer, so one is given this.
const MARGIN: i32 = 640;

/// The `size` pixels of a map from its corner on, `millis` after its animations start. With `middle`,
/// each layer is where the editor shows it when that pixel is in the middle of its view.
///
/// Shapes are hidden, since a game does not draw them. The file must have one tag on each line.
pub fn rasterize(map: &Path, size: (i32, i32), millis: u32, middle: Option<(i32, i32)>) -> Shot {
    let folder = TempDir::new().unwrap();
    let (copy, picture) = (rewrite(map, folder.path(), middle), folder.path().join("picture.png"));
    let output = Command::new("tmxrasterizer")
        .args(["--no-smoothing", "--advance-animations", &millis.to_string(), &copy])
        .arg(&picture)
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("XDG_RUNTIME_DIR", folder.path())
        .output()
        .expect("tmxrasterizer is in Debian's `tiled`");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Shot::open(picture).crop((MARGIN, MARGIN), size)
}

fn attribute<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

fn number(line: &str, name: &str) -> Option<f64> {
    attribute(line, name).map(|text| text.parse().unwrap())
}

fn set(line: &str, name: &str, value: impl std::fmt::Display) -> String {
    let old = attribute(line, name).map_or(String::new(), |old| format!(" {name}=\"{old}\""));
    let (tag, rest) = line.trim().split_once(' ').unwrap();
    format!("{tag} {name}=\"{value}\"{}", format!(" {rest}").replacen(&old, "", 1))
}

/// Copies a map or a tileset into `folder`, and returns the copy's path. Debian's renderer is older
/// than tiles that are parts of an image, so each of those gets an image of its own.
fn rewrite(file: &Path, folder: &Path, middle: Option<(i32, i32)>) -> String {
    let (mut lines, mut origin, mut part) = (Vec::new(), [0.0; 2], None);
    for (index, line) in fs::read_to_string(file).unwrap().lines().enumerate() {
        let mut line = line.trim().to_owned();
        let source = attribute(&line, "source").map(|name| file.with_file_name(name));
        match (line.split(' ').next().unwrap_or(""), source) {
            ("<map", _) => origin = ["parallaxoriginx", "parallaxoriginy"].map(|it| number(&line, it).unwrap_or(0.0)),
            ("<object", _) if attribute(&line, "gid").is_none() => line = set(&line, "visible", 0),
            ("<tile", _) => part = number(&line, "x").map(|_| ["x", "y", "width", "height"].map(|it| number(&line, it).unwrap() as i32)),
            ("<tileset", Some(source)) => line = set(&line, "source", rewrite(&source, folder, None)),
            ("<image", Some(mut source)) => {
                if let Some([x, y, width, height]) = part.take() {
                    let cut = Shot::open(&source).crop((x, y), (width, height));
                    source = folder.join(format!("{index}.png"));
                    cut.save(&source);
                }
                line = set(&line, "source", source.display());
            }
            ("</map>", _) => line = format!("<layer width=\"1\" height=\"1\" offsetx=\"-{MARGIN}\" offsety=\"-{MARGIN}\"/></map>"),
            _ => {}
        }
        for (way, (axis, middle)) in
            middle.into_iter().flat_map(|(x, y)| [("x", x), ("y", y)]).enumerate()
        {
            if let Some(factor) = number(&line, &format!("parallax{axis}")) {
                let (name, shift) =
                    (format!("offset{axis}"), (f64::from(middle) - origin[way]) * (1.0 - factor));
                line =
                    set(&line, &name, number(&line, &name).unwrap_or(0.0) + (shift + 0.5).floor());
            }
        }
        lines.push(line);
    }
    let copy = folder.join(file.file_name().unwrap());
    fs::write(&copy, lines.join("\n")).unwrap();
    copy.display().to_string()
}

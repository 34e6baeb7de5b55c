//! Reads the vertices and faces of an OBJ.

use std::collections::HashMap;
use std::path::Path;

use glam::{DAffine3, DVec2, DVec3};

use super::lines::{statements, Statement};
use super::materials::{self, Material, Paint};
use super::outline;
use crate::model::source::{self, Face, Mesh, Node, Placement, Source, Vertex, MOST_FACES, WHITE};
use crate::{Error, Result};

/// The most corners of one face.
const MOST_CORNERS: usize = 1024;

struct Reader<'a> {
    path: &'a Path,
    source: Source,
    /// Each with its colour, from 0 to 1.
    positions: Vec<(DVec3, DVec3)>,
    uvs: Vec<DVec2>,
    normals: Vec<DVec3>,
    library: HashMap<String, Material>,
    /// That of each material that has been used, and of the faces that follow.
    paints: HashMap<String, Paint>,
    paint: Paint,
    /// The name of the object that they belong to, and the mesh of each object so far.
    object: String,
    meshes: HashMap<String, usize>,
    is_smooth: bool,
    /// The mesh and the index of each face that is smooth and has no normals.
    to_smooth: Vec<(usize, usize)>,
    faces: usize,
}

/// Reads `bytes`, which came from `path`. Each object or group is a node, with its pivot in its middle.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Source> {
    let (source, positions, uvs, normals, library, object, meshes, to_smooth) = Default::default();
    let mut reader = Reader {
        path,
        source,
        positions,
        uvs,
        normals,
        library,
        paints: HashMap::new(),
        paint: Paint::PLAIN,
        object,
        meshes,
        is_smooth: false,
        to_smooth,
        faces: 0,
    };
    statements(bytes).iter().try_for_each(|statement| reader.apply(statement))?;
    reader.smooth();
    let mut source = reader.source;
    for (node, mesh) in source.nodes.iter_mut().zip(&mut source.meshes) {
        let [low, high] = Face::bounds(&mesh.faces);
        node.rest.translation = low.midpoint(high);
        source::transform(&mut mesh.faces, DAffine3::from_translation(-node.rest.translation));
    }
    Ok(source)
}

impl Reader<'_> {
    fn apply(&mut self, statement: &Statement) -> Result<()> {
        match &*statement.keyword {
            "v" => {
                let numbers = statement.numbers(3)?;
                let color = numbers.get(3..6).map_or(DVec3::ONE, DVec3::from_slice);
                self.positions.push((DVec3::from_slice(&numbers), color));
            }
            "vt" => {
                let numbers = statement.numbers(1)?;
                self.uvs.push(DVec2::new(numbers[0], 1.0 - numbers.get(1).unwrap_or(&0.0)));
            }
            // Exporters write NaN for the normal of a face that has no area.
            "vn" => self.normals.push(
                statement
                    .numbers(3)
                    .map_or(DVec3::ZERO, |it| DVec3::from_slice(&it).normalize_or_zero()),
            ),
            "o" | "g" if !statement.rest.is_empty() => self.object = statement.rest.clone(),
            "s" => self.is_smooth = !matches!(&*statement.rest, "off" | "0"),
            "mtllib" => self.add_library(statement)?,
            "usemtl" => self.choose(&statement.rest)?,
            "f" | "l" => self.add_faces(statement)?,
            _ => {}
        }
        Ok(())
    }

    fn add_library(&mut self, statement: &Statement) -> Result<()> {
        let find = |name: &str| materials::find(self.path, name);
        let mut paths: Vec<_> = find(&statement.rest).into_iter().collect();
        if paths.is_empty() {
            paths.extend(statement.words().take(32).filter_map(find));
        }
        if paths.is_empty() {
            let error =
                Error::new(format!("it needs the file {:?}, which is not there", statement.rest));
            return Err(error
                .at_line(statement.line)
                .help("copy that beside it, or remove this line"));
        }
        for path in paths {
            if !self.source.files.contains(&path) {
                materials::read(&path, &mut self.library)?;
                self.source.files.push(path);
                self.paints.clear();
            }
        }
        Ok(())
    }

    fn choose(&mut self, name: &str) -> Result<()> {
        if !self.paints.contains_key(name) {
            let material = self.library.get(name).unwrap_or(&Material::PLAIN);
            self.paints.insert(name.into(), material.paint(&mut self.source)?);
        }
        self.paint = self.paints[name];
        Ok(())
    }

    fn add_faces(&mut self, statement: &Statement) -> Result<()> {
        let corners = statement
            .words()
            .map(|word| self.vertex(word, statement))
            .collect::<Result<Vec<_>>>()?;
        let (mut surface, least) =
            (self.paint.surface, if statement.keyword == "l" { 2 } else { 3 });
        if corners.len() < least || least == 3 && corners.len() > MOST_CORNERS {
            return Err(statement.fault(format!(
                "a face has 3 to {MOST_CORNERS} corners and a line 2 or more, not {}",
                corners.len()
            )));
        }
        if self.paint.is_invisible {
            return Ok(());
        }
        let pieces: Vec<Vec<_>> = if least == 2 {
            surface.texture = None;
            corners.windows(2).map(<[_]>::to_vec).collect()
        } else {
            let points: Vec<_> = corners.iter().map(|corner| corner.position).collect();
            outline::triangles(&points)
                .into_iter()
                .map(|triangle| triangle.map(|at| corners[at]).into())
                .collect()
        };
        self.faces += pieces.len();
        if self.faces > MOST_FACES {
            return Err(Error::new(Face::too_many()).at_line(statement.line));
        }
        let Source { nodes, meshes, .. } = &mut self.source;
        let mesh = *self.meshes.entry(self.object.clone()).or_insert_with_key(|name| {
            let name = Some(name.clone()).filter(|name| !name.is_empty());
            nodes.push(Node {
                name,
                parent: None,
                rest: Placement::IDENTITY,
                mesh: Some(meshes.len()),
                is_marker: false,
            });
            meshes.push(Mesh::default());
            meshes.len() - 1
        });
        for vertices in pieces {
            if self.is_smooth && vertices[0].normal == DVec3::ZERO {
                self.to_smooth.push((mesh, meshes[mesh].faces.len()));
            }
            meshes[mesh].faces.push(Face { vertices, surface });
        }
        Ok(())
    }

    /// The vertex that a word such as `3/1/2` names.
    fn vertex(&self, word: &str, statement: &Statement) -> Result<Vertex> {
        fn item<T: Copy>(list: &[T], number: &str) -> Option<T> {
            let index = match number.parse::<isize>().ok()? {
                number @ 1.. => number as usize - 1,
                back => list.len().checked_add_signed(back)?,
            };
            list.get(index).copied()
        }
        let mut numbers = word.split('/');
        let [position, uv, normal] = [(); 3].map(|()| numbers.next().unwrap_or_default());
        let vertex = || {
            let (position, color) = item(&self.positions, position)?;
            let uv = if uv.is_empty() { DVec2::ZERO } else { item(&self.uvs, uv)? };
            let normal = if normal.is_empty() { DVec3::ZERO } else { item(&self.normals, normal)? };
            Some(Vertex {
                position,
                normal,
                color: (color * self.paint.color).clamp(DVec3::ZERO, WHITE),
                uv,
                bone: 0,
            })
        };
        vertex().ok_or_else(|| {
            statement.fault(format!("{word:?} names a vertex, UV or normal that is not there"))
        })
    }

    /// Gives each vertex of a smooth face the mean normal of the smooth faces that meet there.
    fn smooth(&mut self) {
        let key =
            |mesh: usize, vertex: &Vertex| (mesh, vertex.position.to_array().map(f64::to_bits));
        let mut sums = HashMap::<_, DVec3>::new();
        for &(mesh, face) in &self.to_smooth {
            let face = &self.source.meshes[mesh].faces[face];
            face.vertices.iter().for_each(|vertex| {
                *sums.entry(key(mesh, vertex)).or_default() += face.area_vector()
            });
        }
        for &(mesh, face) in &self.to_smooth {
            for vertex in &mut self.source.meshes[mesh].faces[face].vertices {
                vertex.normal = sums[&key(mesh, vertex)].normalize_or_zero();
            }
        }
    }
}

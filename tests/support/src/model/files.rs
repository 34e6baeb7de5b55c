//! Writes TMD and TOD files word by word, sharing no code with the parsers.

/// A polygon or line, with a value for each corner whether or not its mode stores one.
#[derive(Clone, Debug, Default)]
pub struct Poly {
    pub mode: u8,
    pub flag: u8,
    pub points: Vec<[i16; 3]>,
    pub normals: [[i16; 3]; 4],
    pub colors: [[u8; 3]; 4],
    pub uv: [[u8; 2]; 4],
    pub cba: u16,
    pub tsb: u16,
}

/// Each kind of face: its mode, its flag, and the words of its body as the format lists them.
pub const KINDS: [(u8, u8, usize); 22] = [
    (0x20, 0, 3),
    (0x28, 0, 4),
    (0x20, 4, 5),
    (0x28, 4, 7),
    (0x30, 0, 4),
    (0x38, 0, 5),
    (0x30, 4, 6),
    (0x38, 4, 8),
    (0x24, 0, 5),
    (0x2C, 0, 7),
    (0x34, 0, 6),
    (0x3C, 0, 8),
    (0x21, 1, 3),
    (0x29, 1, 3),
    (0x31, 1, 5),
    (0x39, 1, 6),
    (0x25, 1, 6),
    (0x2D, 1, 7),
    (0x35, 1, 8),
    (0x3D, 1, 10),
    (0x40, 1, 2),
    (0x50, 1, 3),
];

pub const fn corners_of(mode: u8) -> usize {
    match mode & 0x48 {
        0x40 => 2,
        0x08 => 4,
        _ => 3,
    }
}

impl Poly {
    pub fn is_lit(&self) -> bool {
        (self.mode | self.flag) & 1 == 0
    }

    pub fn is_textured(&self) -> bool {
        self.mode & 4 != 0
    }

    fn is_gouraud(&self) -> bool {
        self.mode & 0x10 != 0
    }

    fn stored_colors(&self) -> usize {
        match (self.is_lit(), self.is_textured()) {
            (true, true) => 0,
            (true, false) if self.flag & 4 != 0 => self.points.len(),
            (false, _) if self.is_gouraud() => self.points.len(),
            _ => 1,
        }
    }

    /// The colour that the file gives `corner`.
    pub fn color(&self, corner: usize) -> [u8; 3] {
        self.stored_colors().checked_sub(1).map_or([128; 3], |last| self.colors[corner.min(last)])
    }

    /// The normal that the file gives `corner`, if it is lit.
    pub fn normal(&self, corner: usize) -> [i16; 3] {
        self.normals[if self.is_gouraud() { corner } else { 0 }]
    }

    /// Its header and body, if its vertices and normals start at index `first`.
    pub fn bytes(&self, first: u16) -> Vec<u8> {
        let mut body = Vec::new();
        if self.is_textured() {
            for (uv, extra) in
                self.uv.iter().zip([self.cba, self.tsb, 0, 0]).take(self.points.len())
            {
                body.extend(uv.iter().chain(&extra.to_le_bytes()));
            }
        }
        for [r, g, b] in &self.colors[..self.stored_colors()] {
            body.extend([r, g, b, &self.mode]);
        }
        for corner in 0..self.points.len() as u16 {
            if self.is_lit() && (corner == 0 || self.is_gouraud()) {
                body.extend((first + corner).to_le_bytes());
            }
            body.extend((first + corner).to_le_bytes());
        }
        body.resize(body.len().next_multiple_of(4), 0);
        [vec![0, (body.len() / 4) as u8, self.flag, self.mode], body].concat()
    }
}

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn halves(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A TMD with an object for each list. Its data runs primitives, normals, vertices.
pub fn tmd(objects: &[Vec<Poly>]) -> Vec<u8> {
    let (mut file, mut data) = (words(&[0x41, 0, objects.len() as i32]), Vec::new());
    for polys in objects {
        let (mut primitives, mut normals, mut vertices) = (Vec::new(), Vec::new(), Vec::new());
        for poly in polys {
            primitives.extend(poly.bytes(vertices.len() as u16 / 8));
            for (&[x, y, z], [nx, ny, nz]) in poly.points.iter().zip(poly.normals) {
                vertices.extend(halves(&[x, y, z, 0]));
                normals.extend(halves(&[nx, ny, nz, 0]));
            }
        }
        let count = vertices.len() as i32 / 8;
        let [primitives, normals, vertices] = [primitives, normals, vertices].map(|area| {
            data.extend(&area);
            (objects.len() * 28 + data.len() - area.len()) as i32
        });
        file.extend(words(&[vertices, count, normals, count, primitives, polys.len() as i32, 0]));
    }
    [file, data].concat()
}

/// A TOD packet, but for its object's id.
#[derive(Clone, Debug)]
pub enum Step {
    Attributes {
        keep: u32,
        set: u32,
    },
    Coordinate {
        add: bool,
        turn: Option<[i32; 3]>,
        scale: Option<[i16; 3]>,
        shift: Option<[i32; 3]>,
    },
    Model(u16),
    Parent(u16),
    Matrix([i16; 9], [i32; 3]),
    Create,
    Remove,
    /// A type and that many words of filler.
    Other(u8, usize),
}

impl Step {
    fn bytes(&self, object: u16) -> Vec<u8> {
        let (kind, data) = match *self {
            Self::Attributes { keep, set } => (0, words(&[keep as i32, set as i32])),
            Self::Coordinate { add, turn, scale, shift } => {
                let fields = [
                    turn.map(|turn| words(&turn)),
                    scale.map(|[x, y, z]| halves(&[x, y, z, 0])),
                    shift.map(|shift| words(&shift)),
                ];
                let present = (0..3).map(|index| u8::from(fields[index].is_some()) << (5 + index));
                (
                    1 | u8::from(add) << 4 | present.sum::<u8>(),
                    fields.into_iter().flatten().flatten().collect(),
                )
            }
            Self::Model(id) => (2, words(&[id.into()])),
            Self::Parent(id) => (3, words(&[id.into()])),
            Self::Matrix(elements, shift) => {
                (4, [halves(&elements), vec![0; 2], words(&shift)].concat())
            }
            Self::Create => (8, Vec::new()),
            Self::Remove => (0x18, Vec::new()),
            Self::Other(kind, length) => (kind, vec![0xEE; length * 4]),
        };
        [halves(&[object as i16]), vec![kind, (data.len() / 4 + 1) as u8], data].concat()
    }
}

/// A frame's number, and its packets with their objects' ids.
pub type Moment = (u32, Vec<(u16, Step)>);

pub fn tod(resolution: u16, frames: &[Moment]) -> Vec<u8> {
    let mut file = [halves(&[0x50, resolution as i16]), words(&[frames.len() as i32])].concat();
    for (number, steps) in frames {
        let data: Vec<u8> = steps.iter().flat_map(|(object, step)| step.bytes(*object)).collect();
        file.extend(halves(&[(data.len() / 4 + 2) as i16, steps.len() as i16]));
        file.extend(number.to_le_bytes());
        file.extend(data);
    }
    file
}

//! Lines, triangles and quads, which differ only in their number of vertices.

use core::mem::offset_of;

use super::command;

/// A word that some kinds of polygon have and the others lack: `u32` or `()`.
pub trait OptionalWord: Copy {
    /// Whether the polygon has the word.
    const IS_PRESENT: bool = size_of::<Self>() != 0;

    /// Keeps `word`, or drops it.
    fn new(word: u32) -> Self;
}

impl OptionalWord for u32 {
    #[inline(always)]
    fn new(word: u32) -> Self {
        word
    }
}

impl OptionalWord for () {
    #[inline(always)]
    fn new(_: u32) {}
}

/// Where a polygon keeps its colour: [`Flat`] or [`Gouraud`].
pub trait Shading: Copy {
    /// The colour of the whole polygon.
    type Shared: OptionalWord;
    /// The colour of one vertex.
    type PerVertex: OptionalWord;
}

/// One colour for the whole polygon.
#[derive(Clone, Copy)]
pub struct Flat;

impl Shading for Flat {
    type Shared = u32;
    type PerVertex = ();
}

/// A colour for each vertex.
#[derive(Clone, Copy)]
pub struct Gouraud;

impl Shading for Gouraud {
    type Shared = ();
    type PerVertex = u32;
}

/// Each vertex has a texel.
pub type Textured = u32;
/// No vertex has a texel.
pub type Untextured = ();

/// One vertex of a [`Polygon`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex<Color = u32, Texel = u32> {
    /// Its colour. The first colour of a packet also holds the [`command`].
    pub color: Color,
    /// Its x and y, as a [pair of halves](crate::halves).
    pub position: u32,
    /// `v << 8 | u`. The high half is the CLUT in the first vertex, and the page in the second.
    pub texel: Texel,
}

/// A line, a triangle or a quad, as `N` is 2, 3 or 4. A quad's vertices are in the order of a Z.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Polygon<const N: usize, S: Shading, Texel> {
    color: S::Shared,
    vertices: [Vertex<S::PerVertex, Texel>; N],
}

const _: () = {
    assert!(size_of::<Polygon<2, Flat, Untextured>>() == 3 * 4);
    assert!(size_of::<Polygon<2, Gouraud, Untextured>>() == 4 * 4);
    assert!(size_of::<Polygon<3, Flat, Untextured>>() == 4 * 4);
    assert!(size_of::<Polygon<3, Gouraud, Untextured>>() == 6 * 4);
    assert!(size_of::<Polygon<3, Flat, Textured>>() == 7 * 4);
    assert!(size_of::<Polygon<3, Gouraud, Textured>>() == 9 * 4);
    assert!(size_of::<Polygon<4, Flat, Untextured>>() == 5 * 4);
    assert!(size_of::<Polygon<4, Gouraud, Untextured>>() == 8 * 4);
    assert!(size_of::<Polygon<4, Flat, Textured>>() == 9 * 4);
    assert!(size_of::<Polygon<4, Gouraud, Textured>>() == 12 * 4);
};

impl<const N: usize, S: Shading, Texel: OptionalWord> Polygon<N, S, Texel> {
    /// The polygon whose vertices `vertex` gives, less the words that this kind lacks. The first
    /// colour may have any [`PAINT_BITS`](command::PAINT_BITS). `clut` and `page` are high halves.
    #[inline(always)]
    pub fn new(clut: u32, page: u32, vertex: impl Fn(usize) -> Vertex) -> Self {
        let command = command::polygon(N, S::PerVertex::IS_PRESENT, Texel::IS_PRESENT);
        let mut first = vertex(0);
        first.color |= command;
        // The compiler would leave a loop rolled up, and keep the vertices on the stack.
        let mut vertices = [Self::narrow(first, clut); N];
        vertices[1] = Self::narrow(vertex(1), page);
        if N > 2 {
            vertices[2 % N] = Self::narrow(vertex(2 % N), 0);
        }
        if N > 3 {
            vertices[3 % N] = Self::narrow(vertex(3 % N), 0);
        }
        Self { color: OptionalWord::new(first.color), vertices }
    }

    #[inline(always)]
    fn narrow(Vertex { color, position, texel }: Vertex, high: u32) -> Vertex<S::PerVertex, Texel> {
        Vertex { color: OptionalWord::new(color), position, texel: Texel::new(texel | high) }
    }
}

/// Where the fields of a [`Polygon`] lie, in words from its start. It is for assembly that stores
/// them straight from the GTE.
#[derive(Clone, Copy)]
pub struct PolygonLayout {
    start: usize,
    stride: usize,
    position: usize,
    texel: usize,
}

impl PolygonLayout {
    /// The layout of one kind of polygon, which is the same for any number of vertices.
    pub const fn new(is_gouraud: bool, is_textured: bool) -> Self {
        match (is_gouraud, is_textured) {
            (false, false) => Self::of::<Flat, Untextured>(),
            (false, true) => Self::of::<Flat, Textured>(),
            (true, false) => Self::of::<Gouraud, Untextured>(),
            (true, true) => Self::of::<Gouraud, Textured>(),
        }
    }

    const fn of<S: Shading, Texel>() -> Self {
        Self {
            start: offset_of!(Polygon<4, S, Texel>, vertices) / 4,
            stride: size_of::<Vertex<S::PerVertex, Texel>>() / 4,
            position: offset_of!(Vertex<S::PerVertex, Texel>, position) / 4,
            texel: offset_of!(Vertex<S::PerVertex, Texel>, texel) / 4,
        }
    }

    /// The size of a polygon that has `vertices`.
    #[inline(always)]
    pub const fn words(self, vertices: usize) -> usize {
        self.start + vertices * self.stride
    }

    /// The colour of `vertex`. A flat polygon has only that of vertex 0.
    #[inline(always)]
    pub const fn color(self, vertex: usize) -> usize {
        vertex * self.stride
    }

    /// The position of `vertex`.
    #[inline(always)]
    pub const fn position(self, vertex: usize) -> usize {
        self.words(vertex) + self.position
    }

    /// The texel of `vertex`, in a textured polygon.
    #[inline(always)]
    pub const fn texel(self, vertex: usize) -> usize {
        self.words(vertex) + self.texel
    }
}

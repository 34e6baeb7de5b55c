//! What stands in the yard, in the console's units. A program draws it, and a test casts rays at it.

/// Where the camera stands in each picture, and what it looks at. The last two are very close up.
pub const VIEWS: [[[i32; 3]; 2]; 6] = [
    [[100, -900, -1400], [0, -100, 0]],
    [[1300, -500, -700], [0, -150, 0]],
    [[-900, -1100, 900], [0, -100, 0]],
    [[-300, -200, -1100], [-200, -100, 0]],
    [[280, -70, -520], [250, 0, -400]],
    [[-20, -130, -760], [-60, -110, -600]],
];

/// The feet of each post: on the floor, on the shelf, beneath it, and in a jump that all but touches it.
pub const POSTS: [[i32; 3]; 4] =
    [[250, 0, -400], [-400, -384, -100], [-300, 0, -250], [-560, -90, 120]];

/// The point above each shadow, and its radius. The first three are the posts'. Then one hangs over the
/// shelf's edge, one lies on the ramp, and one has no floor.
pub const SHADOWS: [([i32; 3], u16); 6] = [
    ([250, -50, -400], 120),
    ([-400, -400, -100], 90),
    ([-300, -50, -250], 90),
    ([-40, -600, 100], 130),
    ([768, -500, 100], 140),
    ([1700, -100, 0], 300),
];

/// The middle of each billboard, and its size: one stands on the floor, and one behind the shelf.
pub const BILLBOARDS: [([i32; 3], (u16, u16)); 3] = [
    ([-60, -100, -700], (150, 200)),
    ([-400, -400, 800], (500, 400)),
    ([420, -90, -150], (120, 160)),
];

/// The billboards' four by four texels. A zero is transparent.
#[rustfmt::skip]
pub const PICTURE: [u16; 16] = [
    0x001F, 0x03FF, 0x7C00, 0x0000,
    0x03E0, 0x7FFF, 0x7C1F, 0x7FE0,
    0x7C00, 0x0000, 0x001F, 0x03FF,
    0x7FE0, 0x7C1F, 0x03E0, 0x7FFF,
];

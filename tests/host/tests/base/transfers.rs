use crate::machine;
use crate::reference::noise;

#[test]
fn any_rectangle_is_written_whole_and_alone() {
    let mut session = machine("transfers").start().unwrap();
    let mut expected = session.snapshot().unwrap().vram_rect(0, 0, 1024, 512);
    session.finish().unwrap();
    let rects: Vec<&str> = session.text().lines().filter_map(|l| l.strip_prefix("rect ")).collect();
    assert_eq!(rects.len(), 36);
    for (seed, rect) in (1..).zip(rects) {
        let numbers: Vec<usize> = rect.split(' ').map(|n| n.parse().unwrap()).collect();
        let [x, y, width, height] = numbers[..] else { panic!("{rect}") };
        for cell in 0..width * height {
            expected[(y + cell / width) * 1024 + x + cell % width] = noise(seed, cell);
        }
    }
    let actual = session.snapshot().unwrap().vram_rect(0, 0, 1024, 512);
    let wrong = (0..actual.len()).find(|&cell| actual[cell] != expected[cell]);
    assert_eq!(wrong.map(|cell| (cell % 1024, cell / 1024)), None);
}

/// PCSX-Redux dies if DMA takes only part of an image.
#[test]
fn rows_that_dma_cannot_read_are_asked_for_as_an_image_of_their_own() {
    let mut session = machine("transfers").start().unwrap();
    session.finish().unwrap();
    let state = session.snapshot().unwrap();
    // Of 17 rows of three cells from row 450, DMA takes 16.
    let last_image = ["GPU/FBRW_Y", "GPU/FBRW_H"].map(|name| state.variable(name, 0).unwrap());
    assert_eq!(last_image, [466, 1]);
}

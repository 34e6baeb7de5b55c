#![no_std]
#![no_main]
clutch::entry!(main);
fn main() { let mut c = clutch::Console::take(); c.frame().text((16,16), clutch::Rgb::WHITE, "Hello, world~ {}"); c.finish(); panic!("hello {}", 3) }

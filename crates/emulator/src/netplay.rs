//! The server's side of Mednafen's netplay protocol, version 3.
//!
//! A netplay client emulates a frame only when its server sends that frame's input, and hands over or takes a
//! saved state on request. So a server on the loopback interface is a frame-exact remote control.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

/// How long Mednafen may take over one request, on a busy machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);
const LARGEST_MESSAGE: usize = 12 << 20;
/// Where the login message has the size of each port's input.
const INPUT_SIZES: std::ops::Range<usize> = 48..64;

const FRAME: u8 = 0x00;
const POWER: u8 = 0x02;
const CHANGE_CONTROLLERS: u8 = 0x43;
const CONTROLLERS_CHANGED: u8 = 0x44;
const STATE: u8 = 0x80;
const REQUEST_STATE: u8 = 0x81;
const SET_MEDIA: u8 = 0xD0;
const TRAY_OPEN: u32 = 0;
const TRAY_CLOSED: u32 = 2;

/// How the line begins that Mednafen prints last in each frame. See [`Link::flush_output`].
pub(crate) const FLUSH_NOTICE: &[u8] = b"Rejected attempt to insert medium";

pub(crate) struct Link {
    stream: TcpStream,
    /// Every message is this many bytes of input or argument, and then a command.
    input_bytes: usize,
    /// Messages wait here until a reply is needed. If a frame's came by itself while Mednafen has sound
    /// on, it would take the time that the console does.
    unsent: Vec<u8>,
}

impl Link {
    /// Reads the login of a client that has just connected. It then waits for us.
    pub fn greet(mut stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let login = read_counted(&mut stream)?;
        let sizes = login.get(INPUT_SIZES).ok_or_else(|| nonsense("a short login"))?;
        let input_bytes = sizes.iter().map(|&size| usize::from(size)).sum::<usize>().max(4);
        Ok(Self { stream, input_bytes, unsent: Vec::new() })
    }

    pub fn power_cycle(&mut self) -> io::Result<()> {
        self.send(POWER, &[]);
        self.flush_output();
        self.wait()
    }

    /// Emulates one frame with the ports' input, and returns when it is over.
    pub fn run_frame(&mut self, input: &[u8]) -> io::Result<()> {
        self.send(FRAME, input);
        self.flush_output();
        self.wait()
    }

    pub fn save_state(&mut self) -> io::Result<Vec<u8>> {
        self.send(REQUEST_STATE, &[]);
        self.expect(STATE)?;
        let message = read_counted(&mut self.stream)?;
        let packed = message.get(4..).unwrap_or_default();
        decompress_to_vec_zlib_with_limit(packed, LARGEST_MESSAGE)
            .map_err(|_| nonsense("a damaged state"))
    }

    pub fn load_state(&mut self, state: &[u8]) -> io::Result<()> {
        let message =
            [&(state.len() as u32).to_le_bytes()[..], &compress_to_vec_zlib(state, 0)].concat();
        self.send(STATE, &(message.len() as u32).to_le_bytes());
        self.unsent.extend(message);
        self.wait()
    }

    /// Opens the drive's lid, or closes it on the disc.
    pub fn set_lid(&mut self, is_open: bool) -> io::Result<()> {
        // These are the drive, its state, the disc and the side.
        let media = [0, if is_open { TRAY_OPEN } else { TRAY_CLOSED }, 0, 0];
        self.send(SET_MEDIA, &[]);
        self.unsent.extend(media.map(u32::to_le_bytes).as_flattened());
        self.wait()
    }

    /// Mednafen's warnings stay in its buffer until something else is printed. Asking for a drive that is not there
    /// changes nothing, and has it print a notice.
    fn flush_output(&mut self) {
        self.send(SET_MEDIA, &[]);
        self.unsent.extend([0xFF; 16]);
    }

    /// Waits for everything sent so far, by giving the client no controllers, which it has to acknowledge.
    fn wait(&mut self) -> io::Result<()> {
        self.send(CHANGE_CONTROLLERS, &[]);
        self.expect(CONTROLLERS_CHANGED)?;
        self.stream.read_exact(&mut [0; 4])
    }

    fn send(&mut self, command: u8, payload: &[u8]) {
        let mut message = payload.to_vec();
        message.resize(self.input_bytes, 0);
        message.push(command);
        self.unsent.extend(message);
    }

    fn expect(&mut self, command: u8) -> io::Result<()> {
        self.stream.write_all(&std::mem::take(&mut self.unsent))?;
        let mut reply = [0];
        self.stream.read_exact(&mut reply)?;
        if reply == [command] {
            Ok(())
        } else {
            Err(nonsense("an unexpected reply"))
        }
    }
}

fn read_counted(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > LARGEST_MESSAGE {
        return Err(nonsense("an oversized message"));
    }
    let mut message = vec![0; length];
    stream.read_exact(&mut message)?;
    Ok(message)
}

fn nonsense(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("it sent {what}"))
}

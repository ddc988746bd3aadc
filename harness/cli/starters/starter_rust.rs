// A starter: give each row, column and diagonal to one army, and climb by flipping lines.
// A square holds a queen when its four lines agree, so every board is legal.
use abi::{Host, Piece, Task};

fn next_random(state: &mut u64) -> usize {
    *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    (*state >> 33) as usize
}

/// The queens that the lines allow, with the larger army cut down to the smaller.
fn place_queens(n: usize, lines: &[usize]) -> Vec<Piece> {
    let mut armies = [Vec::new(), Vec::new()];
    for row in 0..n {
        for col in 0..n {
            let army = lines[row];
            let others = [n + col, 3 * n + row - col, 4 * n + row + col];
            if others.iter().all(|&line| lines[line] == army) {
                armies[army].push(Piece { row: row as i32, col: col as i32, kind: army as i32 });
            }
        }
    }
    let size = armies[0].len().min(armies[1].len());
    [&armies[0][..size], &armies[1][..size]].concat()
}

extern "C" fn solve(task: &Task, host: &Host) -> i32 {
    let n = task.n as usize;
    let mut random = task.seed;
    let mut best = None;
    while host.keep_going() {
        let mut lines: Vec<usize> = (0..6 * n).map(|_| next_random(&mut random) % 2).collect();
        let mut queens = 0;
        for _ in (0..200 * n).take_while(|_| host.keep_going()) {
            let line = next_random(&mut random) % (6 * n);
            lines[line] ^= 1;
            let board = place_queens(n, &lines);
            if board.len() < queens {
                lines[line] ^= 1;
                continue;
            }
            queens = board.len();
            if Some(queens) > best {
                best = Some(queens);
                host.submit(&board);
            }
        }
    }
    0
}

#[no_mangle]
#[allow(non_upper_case_globals)]
pub static truce_entry: abi::Plugin = abi::Plugin {
    abi_version: 1,
    size: std::mem::size_of::<abi::Plugin>() as u32,
    name: "my-solver\0".as_ptr().cast(),
    summary: "Hill climbing on line labels\0".as_ptr().cast(),
    options: std::ptr::null(),
    supports: None,
    solve,
};

/// Version 1 of <truce/plugin.h>, which explains each field.
pub mod abi {
    use std::ffi::{CStr, CString};
    use std::os::raw::c_char;

    #[repr(C)]
    #[derive(Clone, Copy)]
    pub struct Piece {
        pub row: i32,
        pub col: i32,
        pub kind: i32,
    }

    #[repr(C)]
    pub struct Task {
        pub size: u32,
        pub problem: i32,
        pub goal: i32,
        pub n: i32,
        pub kinds: i32,
        pub flags: u32,
        pub threads: i32,
        pub given_count: u32,
        pub givens: *const Piece,
        pub max_solutions: u64,
        pub seed: u64,
        pub budget_seconds: f64,
    }

    #[repr(C)]
    pub struct Host {
        size: u32,
        keep_going: extern "C" fn(&Host) -> i32,
        submit: unsafe extern "C" fn(&Host, *const Piece, u32),
        report: unsafe extern "C" fn(&Host, *const c_char, i64),
        option: unsafe extern "C" fn(&Host, *const c_char) -> *const c_char,
        fail: unsafe extern "C" fn(&Host, i32, *const c_char),
    }

    fn c_text(text: &str) -> CString {
        CString::new(text).expect("text for the host holds no NUL")
    }

    // Safety: the host copies what it is given before it returns, and its own text outlives `solve`.
    impl Host {
        pub fn keep_going(&self) -> bool {
            (self.keep_going)(self) != 0
        }
        pub fn submit(&self, board: &[Piece]) {
            unsafe { (self.submit)(self, board.as_ptr(), board.len() as u32) }
        }
        pub fn report(&self, name: &str, value: i64) {
            unsafe { (self.report)(self, c_text(name).as_ptr(), value) }
        }
        pub fn option(&self, name: &str) -> Option<&str> {
            let value = unsafe { (self.option)(self, c_text(name).as_ptr()) };
            (!value.is_null()).then(|| unsafe { CStr::from_ptr(value) })?.to_str().ok()
        }
        pub fn fail(&self, why: i32, message: &str) {
            unsafe { (self.fail)(self, why, c_text(message).as_ptr()) }
        }
    }

    #[repr(C)]
    pub struct PluginOption {
        pub name: *const c_char,
        pub default_value: *const c_char,
        pub help: *const c_char,
    }

    #[repr(C)]
    pub struct Plugin {
        pub abi_version: u32,
        pub size: u32,
        pub name: *const c_char,
        pub summary: *const c_char,
        pub options: *const PluginOption,
        pub supports: Option<extern "C" fn(&Task) -> i32>,
        pub solve: extern "C" fn(&Task, &Host) -> i32,
    }

    // Safety: it points only to constants.
    unsafe impl Sync for Plugin {}
}

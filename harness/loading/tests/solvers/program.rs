//! A stand-alone solver in Rust, whose board goes by way of a thread and the scratch folder.
use std::{env, fs, thread};

fn main() -> std::io::Result<()> {
    let n: usize = env::args().nth(1).unwrap().parse().unwrap();
    assert!(n % 2 == 0, "only even sizes");
    let board = move || format!(r#"{{"n": {}, "white": [[0, 0]], "black": [[1, 2]]}}"#, n);
    fs::create_dir_all("a/b")?;
    fs::write("a/b/board", thread::spawn(board).join().unwrap())?;
    fs::copy("a/b/board", "copy")?;
    fs::remove_dir_all("a")?;
    println!("{}", fs::read_to_string("copy")?);
    Ok(())
}

//! Installs that are refused, cut off or run at once. Each is this test program, run again under its own home.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};

use cudatest_toolchain::command::{self, Command, Selection};
use cudatest_toolchain::{Catalog, Options};

const TEST: &str = "an_install_is_whole_or_absent";
const ROLE: &str = "CUDATEST_TEST_INSTALL";

fn start(home: &Path, role: &str) -> Child {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args([TEST, "--exact", "--nocapture"]).env(ROLE, role).env("CUDATEST_HOME", home);
    command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> (Option<i32>, String) {
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

fn install(offline: bool) {
    let command = Command::Install { names: vec!["libcudacxx-2.8.2".into()], selection: Selection::default() };
    if let Err(error) = command::run(command, &Catalog::built_in(), &Options { offline, ..Options::default() }) {
        eprintln!("{error}");
        std::process::exit(error.exit_code().into());
    }
}

#[test]
fn an_install_is_whole_or_absent() {
    if let Ok(role) = std::env::var(ROLE) {
        return install(role == "offline");
    }
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();

    let mut cut_off = start(home, "online");
    let announcement = BufReader::new(cut_off.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(announcement.contains(" MB from conda-forge"), "{announcement}");
    while !home.join("unfinished").exists() {
        assert!(cut_off.try_wait().unwrap().is_none(), "the install ended before it could be cut off");
    }
    cut_off.kill().unwrap();
    cut_off.wait().unwrap();
    let (code, message) = finish(start(home, "offline"));
    assert!(code == Some(3) && message.contains("cudatest toolchain install libcudacxx-2.8.2"), "{message}");

    let outcomes = [start(home, "online"), start(home, "online")].map(finish);
    assert!(outcomes.iter().all(|(code, _)| *code == Some(0)), "{outcomes:?}");
    assert_eq!(outcomes.iter().filter(|(_, message)| message.contains("Installing")).count(), 1, "{outcomes:?}");
    assert_eq!(finish(start(home, "offline")), (Some(0), String::new()));
}

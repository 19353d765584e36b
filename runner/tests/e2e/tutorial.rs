//! Runs the commands of docs/tutorial.md in order, and holds them to the output that it shows.

use std::path::Path;
use std::process::Command;

use regex::Regex;

use crate::workspace::{Outcome, Workspace, repository};

fn shell(workspace: &Workspace, script: &str) -> Outcome {
    let program_folder = Path::new(env!("CARGO_BIN_EXE_cudatest")).parent().unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-e", "-c", script]).current_dir(workspace.path("project")).env_remove("GITHUB_ACTIONS");
    bash.env("PATH", format!("{}:{}", program_folder.display(), std::env::var("PATH").unwrap()));
    bash.env("CUDATEST_CACHE_DIR", workspace.path("cache")).env("CUDATEST_CHECKOUT", repository(""));
    for role in ["AUTHOR", "COMMITTER"] {
        bash.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.invalid");
    }
    workspace.finish(&mut bash)
}

#[test]
fn the_tutorial_does_what_it_says() {
    let workspace = Workspace::empty();
    std::fs::create_dir(workspace.path("project")).unwrap();
    let page = std::fs::read_to_string(repository("docs/tutorial.md")).unwrap();
    // Times, the machine's own compilers and the width of columns differ from one reader to the next.
    let varying = Regex::new(r"\d+\.\d+s|\d+m \d+s|nvcc-[\d.]+_\w+-\d+|\s").unwrap();
    let mut outputs_checked = 0;
    for block in Regex::new(r"(?ms)^```(sh|console)\n(.*?)^```").unwrap().captures_iter(&page) {
        if &block[1] == "sh" {
            shell(&workspace, &block[2]).exits(0, "");
            continue;
        }
        let (command, shown) = block[2].strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        let outcome = shell(&workspace, command);
        outcome.exits(shown.contains("Failed: ").into(), "");
        let printed = varying.replace_all(&outcome.text, "");
        for piece in shown.lines().flat_map(|line| line.split("...")) {
            assert!(
                printed.contains(&*varying.replace_all(piece, "")),
                "`{command}` did not print `{piece}`:\n{}",
                outcome.text
            );
        }
        outputs_checked += 1;
    }
    assert_eq!(outputs_checked, page.matches("```console").count());
    assert!(outputs_checked > 0 && workspace.path("project/.github/workflows/cudatest.yml").exists());
}

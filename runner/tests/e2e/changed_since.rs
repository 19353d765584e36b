//! `--changed-since` selects every test that a change can reach, with no compile and no cache.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::workspace::{FAILS, NVRTC, PASSES, Workspace};

const ALL: &str = "data/d a b flag plain";

fn git(workspace: &Workspace, line: &str) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "protocol.file.allow=always"]);
    let output = git.args(line.split(' ')).current_dir(workspace.path("")).output().unwrap();
    assert!(output.status.success(), "git {line}: {}", String::from_utf8_lossy(&output.stderr));
}

fn commit(workspace: &Workspace) {
    git(workspace, "add --all");
    git(workspace, "commit --quiet --message change");
}

fn checkout() -> Workspace {
    let workspace = Workspace::with(&[
        ("suite.toml", "name = 'suite'\ninclude = ['first', 'second']\nprobes.works = 'probe.h'"),
        ("probe.h", ""),
        ("first/twice.h", ""),
        ("second/twice.h", ""),
        ("second/outer.h", "#ifdef __CUDA_ARCH__\n#include \"../deep/inner.h\"\n#endif"),
        ("second/linked.h", ""),
        ("deep/inner.h", "#if __has_include(<optional.h>)\n#endif"),
        ("own/flagged.h", ""),
        ("a.pass.cpp", &format!("#include <outer.h>\n{PASSES}")),
        ("b.pass.cpp", &format!("#include <twice.h>\n#include <cuda/std/cstddef>\n#include \"link.h\"\n{PASSES}")),
        ("flag.pass.cpp", &format!("// ADDITIONAL_COMPILE_FLAGS: --include-path=own\n#include <flagged.h>\n{PASSES}")),
        ("plain.pass.cpp", PASSES),
        ("data/d.pass.cpp", PASSES),
        ("data/input.dat", "1"),
    ]);
    symlink("second/linked.h", workspace.path("suite/link.h")).unwrap();
    workspace.write(".gitignore", "cache\nresults.jsonl\ngenerated.h\n");
    git(&workspace, "init --quiet");
    commit(&workspace);
    workspace
}

/// The names of the tests, without their suffix.
#[track_caller]
fn assert_selects(workspace: &Workspace, revision: &str, expected: &str) {
    let listed = workspace.cudatest(&format!("list suite {NVRTC} --changed-since {revision}"));
    let names: Vec<_> = listed.exits(0, "").results.keys().map(|test| test.split('.').next().unwrap()).collect();
    let mut expected: Vec<_> = expected.split_whitespace().collect();
    expected.sort();
    assert_eq!(names, expected, "{}", listed.text);
}

#[test]
fn each_kind_of_change_selects_the_tests_that_it_reaches() {
    let workspace = checkout();
    assert_selects(&workspace, "HEAD", "");
    for (file, content, expected) in [
        ("README.md", Some("words"), ""),
        ("suite/plain.pass.cpp", Some(FAILS), "plain"),
        ("suite/new.pass.cpp", Some(PASSES), "new"),
        ("suite/deep/inner.h", Some("int x;"), "a"),
        ("suite/deep/inner.h", None, "a"),
        ("suite/own/flagged.h", Some("int x;"), "flag"),
        ("suite/second/linked.h", Some("int x;"), "b"),
        ("suite/data/input.dat", None, "data/d"),
        // New headers that shadow one of the suite's and one of the library's, and one that __has_include asks for.
        ("suite/first/outer.h", Some(""), "a"),
        ("suite/first/cuda/std/cstddef", Some(""), "b"),
        ("suite/second/optional.h", Some(""), "a"),
        // Its twin takes its place.
        ("suite/first/twice.h", None, "b"),
        ("suite/probe.h", Some("int x;"), ALL),
        ("suite/suite.toml", Some("name = 'suite'\ndefine = ['X']"), ALL),
        ("toolchains.toml", Some("[profile.release]\nnvrtc = ['-DX']"), ALL),
    ] {
        println!("{file}: {content:?}");
        match content {
            Some(content) => workspace.write(file, content),
            None => std::fs::remove_file(workspace.path(file)).unwrap(),
        }
        assert_selects(&workspace, "HEAD", expected);
        git(&workspace, "reset --quiet --hard");
        git(&workspace, "clean --quiet --force -d");
    }
    git(&workspace, "mv suite/first/twice.h suite/first/renamed.h");
    git(&workspace, "mv suite/plain.pass.cpp suite/moved.pass.cpp");
    commit(&workspace);
    assert_selects(&workspace, "HEAD~", "b moved");
}

#[test]
fn what_git_cannot_vouch_for_is_selected() {
    let (workspace, elsewhere) = (checkout(), Workspace::with(&[("far.pass.cpp", PASSES), ("far.h", "")]));
    workspace.write("suite/generated.h", "");
    workspace.write("suite/ignored.pass.cpp", format!("#include \"generated.h\"\n{PASSES}"));
    workspace.write("suite/outside.pass.cpp", format!("#include {:?}\n{PASSES}", elsewhere.path("suite/far.h")));
    workspace.write("suite/macro.pass.cpp", format!("#define NAME <twice.h>\n#include NAME\n{PASSES}"));
    workspace.write("suite/script.sh.cpp", "// RUN: true");
    commit(&workspace);
    git(&workspace, "update-index --assume-unchanged suite/own/flagged.h");
    assert_selects(&workspace, "HEAD", "ignored outside macro script flag");

    let far = workspace.cudatest(&format!("list {:?} {NVRTC} --changed-since HEAD", elsewhere.path("suite")));
    far.exits(0, "warning: --changed-since").has("far.pass.cpp", "runnable", "outside the checkout");
}

#[test]
fn a_submodule_counts_as_changed_when_anything_in_it_has() {
    let (workspace, module) = (checkout(), checkout());
    git(&workspace, &format!("submodule --quiet add {} module", module.path("").display()));
    workspace.write("suite/user.pass.cpp", format!("#include \"../module/suite/probe.h\"\n{PASSES}"));
    commit(&workspace);
    assert_selects(&workspace, "HEAD", "");
    workspace.write("module/suite/probe.h", "int x;");
    assert_selects(&workspace, "HEAD", "user");
}

#[test]
fn a_run_takes_the_same_tests_and_a_revision_that_is_missing_is_an_error() {
    let workspace = checkout();
    let run = |revision: &str| workspace.cudatest(&format!("run suite {NVRTC} --changed-since {revision}"));
    assert!(run("HEAD").exits(0, "no test reads a file that has changed").results.is_empty());
    workspace.write("suite/plain.pass.cpp", FAILS);
    commit(&workspace);
    run("HEAD~").exits(1, "1 result in").has("plain.pass.cpp", "fail", "returned 1");

    git(&workspace, &format!("clone --quiet --depth 1 file://{} shallow", workspace.path("").display()));
    let mut in_the_clone = workspace.command(&format!("run suite {NVRTC} --changed-since HEAD~"));
    workspace.finish(in_the_clone.current_dir(workspace.path("shallow"))).exits(2, "a shallow clone must fetch it");
    Workspace::with(&[("a.pass.cpp", PASSES)]).cudatest("list --changed-since HEAD").exits(2, "needs a git checkout");
}

//! Building on one machine and running on another.

use std::fs;

use crate::workspace::{FAILS, NVCC, NVRTC, PASSES, Workspace, repository};

#[test]
fn an_archive_runs_with_no_compiler_and_no_sources() {
    let reads_data = "#include <cstdio>\nint main(int, char**) {\n#ifndef __CUDA_ARCH__\nif (!fopen(\"in.dat\", \"r\")) return 2;\n#endif\nreturn 0; }\n";
    let built = Workspace::with(&[
        ("data.pass.cpp", reads_data),
        ("in.dat", "1"),
        ("fails.pass.cpp", FAILS),
        ("broken.pass.cpp", "int broken = ;\n"),
        ("rejected.fail.cpp", "int broken = ;\n"),
        ("gpu.pass.cpp", &format!("// REQUIRES: gpu\n{PASSES}")),
        ("emulator.pass.cpp", &format!("// REQUIRES: emulator\n// XFAIL: emulator\n{FAILS}")),
    ]);
    let outcome = built.cudatest(&format!("build suite {NVCC} --archive tests.tar"));
    outcome.exits(1, "").has("gpu.pass.cpp", "built", "").has("emulator.pass.cpp", "built", "");
    let elsewhere = Workspace::empty();
    fs::copy(built.path("tests.tar"), elsewhere.path("tests.tar")).unwrap();
    drop(built);

    let run = |options: &str| {
        let mut command = elsewhere.command(&format!("run --archive tests.tar {options}"));
        elsewhere.finish(command.env("PATH", "").env("CUDATEST_HOME", elsewhere.path("home")))
    };
    (run("").exits(1, "cudatest run --archive tests.tar --filter"))
        .has("data.pass.cpp", "pass", "")
        .has("fails.pass.cpp", "fail", "returned 1")
        .has("broken.pass.cpp", "fail", "does not compile")
        .has("rejected.fail.cpp", "pass", "")
        .has("gpu.pass.cpp", "unsupported", "requires gpu")
        .has("emulator.pass.cpp", "xfail", "");
    let mut sharded: Vec<_> =
        (1..=3).flat_map(|index| run(&format!("--shard {index}/3")).results.into_keys()).collect();
    sharded.sort();
    assert_eq!(sharded, run("").results.into_keys().collect::<Vec<_>>());
}

#[test]
fn a_damaged_or_unsafe_archive_is_refused() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    workspace.cudatest(&format!("build suite {NVRTC} --archive good.tar")).exits(0, "");
    let good = fs::read(workspace.path("good.tar")).unwrap();
    let refuses = |content: &[u8], cause| {
        workspace.write("bad.tar", content);
        assert!(workspace.cudatest("run --archive bad.tar").exits(3, cause).results.is_empty());
    };
    let edited = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    refuses(&edited(1600, !good[1600]), "damaged");
    refuses(&good[..good.len() / 2], "damaged");
    refuses(&edited(512, b'9'), "upgrade cudatest");
    refuses(b"plain text", "not a cudatest archive");

    let mut header = tar::Header::new_old();
    header.as_old_mut().name[..10].copy_from_slice(b"../escaped");
    header.set_size(0);
    header.set_cksum();
    refuses(&[&good[..1024], header.as_bytes(), &good[1024..]].concat(), "unsafe path");
}

/// The fixture was written by the first release, with `--compiler nvrtc --sm 90-virtual`, and is never rebuilt.
#[test]
#[cfg(target_arch = "x86_64")]
fn an_archive_of_format_1_still_opens() {
    let workspace = Workspace::empty();
    let outcome = workspace
        .finish(workspace.command("run").arg("--archive").arg(repository("runner/tests/archive-format-1.tar")));
    outcome.has("ok.pass.cpp", "pass", "").has("xfail_fails.pass.cpp", "xfail", "").has(
        "launch_directive.pass.cpp",
        "pass",
        "",
    );
    outcome.has("does_not_compile.pass.cpp", "fail", "").has("broken_expression.pass.cpp", "error", "").has(
        "static_assert.fail.cpp",
        "pass",
        "",
    );
}

//! Discovery, `suite.toml`, `init` and `lint`.

use std::os::unix::fs::symlink;

use crate::workspace::{NVCC, NVRTC, PASSES, Workspace};

#[test]
fn the_manifest_sets_flags_features_and_probes() {
    let manifest = r#"
        name = "suite"
        define = ["ALL=1"]
        force_include = ["forced.h"]
        features = ["extra"]
        exclude = ["skipped"]
        warnings_as_errors = true
        probes = { has-int = "yes.cpp", has-magic = "no.cpp" }
        [[rule]]
        when = "nvcc && has-int"
        folder = "inner"
        define = ['PAIR=1, "a b $(c)"']
        host_flags = ["-DHOST=2"]
    "#;
    let inner = "// REQUIRES: extra, has-int\nconstexpr int f(int a, const char* b) { return a + b[4]; }\n\
                 static_assert(f(PAIR) == ALL + FORCED + '$' && HOST == 2, \"\");\n";
    let workspace = Workspace::with(&[
        ("suite.toml", manifest),
        ("forced.h", "#define FORCED 0\n"),
        ("yes.cpp", "using x = int;\n"),
        ("no.cpp", "using x = magic;\n"),
        ("inner/t.compile.pass.cpp", inner),
        ("outer.compile.pass.cpp", "#ifdef PAIR\n#error\n#endif\n"),
        ("magic.pass.cpp", "// REQUIRES: has-magic\n"),
        ("warns.pass.cpp", "int main(int, char**) { int unused; return 0; }\n"),
        ("warns.fail.cpp", "int main(int, char**) { int unused; return 0; }\n"),
        ("skipped/t.pass.cpp", ""),
    ]);
    for shortcuts in ["", "--no-shortcuts"] {
        let outcome = workspace.cudatest(&format!("build suite {NVCC} {shortcuts}"));
        outcome.has("inner/t.compile.pass.cpp", "pass", "").has("outer.compile.pass.cpp", "pass", "");
        outcome.has("magic.pass.cpp", "unsupported", "requires has-magic");
        outcome.has("warns.pass.cpp", "fail", "does not compile").has("warns.fail.cpp", "fail", "must be rejected");
        assert_eq!(outcome.results.len(), 5);
    }
}

#[test]
fn a_broken_manifest_is_refused_with_its_place() {
    for (manifest, complaint) in [
        ("name = \"s\"\nincludes = []\n", "suite.toml:2"),
        ("name = \"s\"\n[[rule]]\nwhen = \"a &&\"\n", "expected a feature name"),
        ("name = \"s\"\ninclude = [\"absent\"]\n", "absent, which does not exist"),
        ("name = \"s\"\ntimeout = 0\n", "expected seconds"),
        ("name = 's'\n[[rule]]\nfolder = '../suite'\n", "straight down"),
        ("name = 's'\n[[rule]]\nwhen = 'a'\nfeatures = ['b']\n[[rule]]\nfeatures = ['a']\n", "move it below"),
        ("", "name"),
    ] {
        Workspace::with(&[("suite.toml", manifest), ("t.pass.cpp", PASSES)]).cudatest("run suite").exits(2, complaint);
    }
    let workspace = Workspace::empty();
    workspace.write("t.pass.cpp", PASSES);
    workspace.cudatest("run t.pass.cpp").exits(2, "cudatest init");
    workspace.cudatest("run absent").exits(2, "absent");
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let workspace = Workspace::with(&[]);
    workspace
        .write("suite/suite.toml", b"\xef\xbb\xbf# Gr\xf6\xdfe\r\nname\t=\t\"suite\"\r\nfeatures = [\"here\"]\r\n");
    workspace.write("suite/t.pass.cpp", b"\xef\xbb\xbf//\tREQUIRES:\there \r\n// Gr\xf6\xdfe\r\n// LAUNCH:\tthreads=2\r\nint main(int, char**) { return blockDim.x != 2; }\r\n");
    workspace.write("suite/wide.fail.cpp", PASSES.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    workspace.write("suite/huge.fail.cpp", " ".repeat(5 << 20));
    workspace.write("suite/deep.pass.cpp", format!("\n// REQUIRES: {}", "(".repeat(100_000)));
    (workspace.cudatest(&format!("run suite {NVRTC}")))
        .has("t.pass.cpp", "pass", "")
        .has("wide.fail.cpp", "error", "UTF-8")
        .has("huge.fail.cpp", "error", "4 MiB")
        .has("deep.pass.cpp", "error", "deep.pass.cpp:2: REQUIRES: the expression is nested");
}

#[test]
fn discovery_survives_link_loops_and_finds_inner_suites() {
    let workspace = Workspace::with(&[
        ("a/t.pass.cpp", PASSES),
        (".hidden.pass.cpp", ""),
        ("b/suite.toml", "name = \"b\""),
        ("b/u.pass.cpp", PASSES),
    ]);
    symlink("..", workspace.path("suite/a/up")).unwrap();
    symlink("self.pass.cpp", workspace.path("suite/self.pass.cpp")).unwrap();
    let outcome = workspace.cudatest(&format!("list suite {NVRTC}"));
    outcome.has("a/t.pass.cpp", "runnable", "").has("self.pass.cpp", "error", "cannot read");
    assert_eq!((outcome.field("u.pass.cpp", "suite"), outcome.results.len()), ("b", 3));
}

#[test]
fn init_describes_a_libcxx_style_tree() {
    let workspace = Workspace::empty();
    workspace.write("tree/.git", "");
    workspace.write("tree/include/own.h", "#define OWN 1\n");
    workspace.write("tree/test/support/macros.h", "#define SUPPORT 1\n");
    workspace.write("tree/test/std/lit.local.cfg", "config.unsupported = True\n");
    workspace.write(
        "tree/test/std/t.pass.cpp",
        "#include <own.h>\n#include \"macros.h\"\nint main(int, char**) { return OWN + SUPPORT + GIVEN + FORCED; }\n",
    );
    workspace.write(
        "tree/test/std/harness.h",
        "#include <stdio.h>\n#define CALL(f, ...) \\\n  f(__VA_ARGS__)\n#define main other\n",
    );
    workspace.write("forced.h", "#define FORCED 0\n");
    let init =
        |options: &str| workspace.cudatest(&format!("init tree/test/std -DGIVEN=-2 --include forced.h {options}"));
    init("--suite-file elsewhere/s.toml").exits(0, "for 1 test;");
    workspace.cudatest(&format!("run --suite-file elsewhere/s.toml {NVRTC}")).exits(0, "lit.local.cfg").has(
        "t.pass.cpp",
        "pass",
        "",
    );
    init("").exits(0, "suite.toml");
    workspace.cudatest(&format!("run tree/test/std {NVRTC}")).has("t.pass.cpp", "pass", "");
    assert!(
        workspace.read("tree/test/std/suite.toml").contains("[\"stdio.h\"]\ndefine = [\"CALL(f,...)=f(__VA_ARGS__)\"]")
    );
    init("").exits(2, "exists");
}

#[test]
fn lint_finds_lost_coverage() {
    let findings = [
        (
            "misspelt.pass.cpp",
            "// UNSUPORTED: nvrtc",
            "misspelt.pass.cpp:1: `UNSUPORTED:` is ignored; did you mean UNSUPPORTED:?",
        ),
        ("colon.pass.cpp", "\n// XFAIL nvrtc", "colon.pass.cpp:2: `XFAIL` is ignored"),
        ("malformed.pass.cpp", "// XFAIL: a b", "malformed.pass.cpp:1: XFAIL: expected"),
        (
            "feature.pass.cpp",
            "// UNSUPPORTED: nvrct",
            "feature.pass.cpp:1: no configuration defines `nvrct`; did you mean nvrtc?",
        ),
        ("never.pass.cpp", "// REQUIRES: c++17\n// UNSUPPORTED: !c++20", "never.pass.cpp: no configuration can run"),
        ("unchecked.fail.cpp", "", "unchecked.fail.cpp: any rejection passes"),
        ("marked.pass.cpp", "// expected-warning {{x}}", "marked.pass.cpp:1: only a .verify.cpp"),
        ("checks.ptx.cpp", "// CHECK-DAG: x", "checks.ptx.cpp: line 1: CHECK-DAG:"),
        ("lost.pas.cpp", PASSES, "lost.pas.cpp: it looks like a test"),
        ("lit.local.cfg", "", "lit.local.cfg: "),
    ];
    let outcome = Workspace::with(&findings.map(|(name, content, _)| (name, content))).cudatest("lint suite");
    findings.iter().for_each(|(_, _, complaint)| _ = outcome.exits(1, complaint));

    let clean = "// NOTE: fine\n// Requires: prose, as the standard words it\n// UNSUPPORTED: msvc, gcc-7.5, pre-sm-70, pre-libcudacxx-3.2\n// REQUIRES: gpu && gcc-{{1.}}\n";
    Workspace::with(&[("t.pass.cpp", clean), ("helper.cpp", "")]).cudatest("lint suite").exits(0, "");
    let workspace = Workspace::empty();
    workspace.cudatest("lint").exits(0, "");
}

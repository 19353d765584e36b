//! The build cache never serves a stale build, and saves what it can.

use std::fs;

use crate::workspace::{CLANG, FAILS, NVCC, NVRTC, Outcome, PASSES, Workspace};

const TEST: &str = "t.pass.cpp";
const RETURNS_VALUE: &str = "#include <value.h>\nint main(int, char**) { return VALUE; }\n";
const TWO_FOLDERS: &str = "name = \"suite\"\ninclude = [\"first\", \"second\"]\n";

fn with_header(header: &str) -> Workspace {
    Workspace::with(&[
        ("suite.toml", TWO_FOLDERS),
        ("first/other.h", ""),
        ("second/value.h", header),
        (TEST, RETURNS_VALUE),
    ])
}

fn steps_reused(outcome: &Outcome) -> u64 {
    outcome.events.last().unwrap()["cache"]["step_hits"].as_u64().unwrap()
}

#[test]
fn notices_each_way_that_a_header_can_change() {
    for axes in [NVCC, CLANG, NVRTC] {
        let workspace = with_header("#if __has_include(<maybe.h>)\n#define VALUE 4\n#else\n#define VALUE 0\n#endif\n");
        let run = || workspace.cudatest(&format!("run suite {axes} -v"));
        assert!(!run().has(TEST, "pass", "").cached(TEST));
        assert!(run().has(TEST, "pass", "").cached(TEST), "{axes}");

        workspace.write("suite/first/maybe.h", "");
        run().has(TEST, "fail", "returned 4").exits(1, "first/maybe.h has appeared");
        fs::remove_file(workspace.path("suite/first/maybe.h")).unwrap();
        assert!(run().has(TEST, "pass", "").cached(TEST), "{axes}");

        workspace.write("suite/first/value.h", "#define VALUE 5\n");
        run().has(TEST, "fail", "returned 5");

        // The same size and time, so that only the content tells.
        let time = fs::metadata(workspace.path("suite/first/value.h")).unwrap().modified().unwrap();
        workspace.write("suite/first/value.h", "#define VALUE 6\n");
        fs::File::open(workspace.path("suite/first/value.h")).unwrap().set_modified(time).unwrap();
        run().has(TEST, "fail", "returned 6").exits(1, "first/value.h changed");
    }
}

#[test]
fn follows_the_headers_of_every_pass_and_architecture() {
    let header = "#ifndef __CUDA_ARCH__\n#include <host.h>\n#elif __CUDA_ARCH__ == 800\n#include <old.h>\n#else\n#define VALUE 0\n#endif\n";
    for axes in [NVCC, CLANG] {
        let workspace = with_header(header);
        ["host.h", "old.h"].iter().for_each(|name| workspace.write(format!("suite/first/{name}"), "#define VALUE 0\n"));
        let run = || workspace.cudatest(&format!("run suite {axes} --sm '80;90'"));
        run().has(TEST, "pass", "");
        workspace.write("suite/first/host.h", "#define VALUE 7\n");
        run().has(TEST, "fail", "host half returned 7");
        workspace.write("suite/first/old.h", "#define VALUE undeclared\n");
        run().has(TEST, "fail", "does not compile");
    }
}

#[test]
fn an_edit_reruns_only_the_steps_that_it_reaches() {
    let header = |lead: &str, host: u8| {
        format!(
            "{lead}\n#ifdef __CUDA_ARCH__\n#define VALUE 0\n#else\n#define VALUE {host}\n#endif\ninline void f() {{}}\n"
        )
    };
    let workspace = with_header(&header("// one", 0));
    let edit = |header: String| {
        workspace.write("suite/second/value.h", header);
        workspace.cudatest(&format!("run suite {NVCC}"))
    };
    edit(header("// one", 0)).has(TEST, "pass", "");
    assert!(edit(header("// reworded", 0)).cached(TEST));
    assert_eq!(steps_reused(edit(header("/* moved\n lines */", 0)).has(TEST, "pass", "")), 5);
    assert_eq!(steps_reused(edit(header("// one", 8)).has(TEST, "fail", "returned 8")), 2, "cicc and ptxas");
}

#[test]
fn moved_lines_reach_the_code_and_the_diagnostics() {
    let workspace = Workspace::with(&[]);
    for line in [1, 4] {
        let lead = "\n".repeat(line - 1);
        workspace.write("suite/line.pass.cpp", format!("{lead}int main(int, char**) {{ return __builtin_LINE(); }}\n"));
        workspace.write("suite/warns.pass.cpp", format!("{lead}int main(int, char**) {{ int unused; return 0; }}\n"));
        let outcome = workspace.cudatest(&format!("run suite {NVCC}"));
        outcome.has("line.pass.cpp", "fail", &format!("returned {line}"));
        assert!(outcome.field("warns.pass.cpp", "output").contains(&format!("warns.pass.cpp({line})")));
    }
}

#[test]
fn a_missing_header_is_served_until_it_appears_or_is_no_longer_included() {
    let workspace = with_header("#include \"switch.h\"\n#if WANTED\n#include \"late.h\"\n#endif\n#define VALUE 0\n");
    workspace.write("suite/first/switch.h", "#define WANTED 1\n");
    let run = || workspace.cudatest(&format!("run suite {NVCC}"));
    assert!(!run().has(TEST, "error", "late.h").cached(TEST));
    assert!(run().has(TEST, "error", "late.h").cached(TEST));
    for place in ["suite/first/late.h", "suite/second/late.h"] {
        workspace.write(place, "");
        run().has(TEST, "pass", "");
        fs::remove_file(workspace.path(place)).unwrap();
    }
    workspace.write("suite/first/switch.h", "#define WANTED 0\n");
    run().has(TEST, "pass", "");

    // No file spells this name.
    workspace.write("suite/second/value.h", "#define TEXT(name) #name\n#include TEXT(late.h)\n");
    run().has(TEST, "error", "late.h");
    workspace.write("suite/first/late.h", "#define VALUE 0\n");
    run().has(TEST, "pass", "");
}

#[test]
fn a_test_that_reads_the_clock_is_never_served() {
    let pasted = "#define CAT(a, b) a##b\n#define VALUE (CAT(__TI, ME__)[2] - ':')\n";
    for (axes, header) in
        [(NVRTC, "#define VALUE (sizeof(__DATE__) - 12)\n"), (NVRTC, pasted), (NVCC, pasted), (CLANG, pasted)]
    {
        let workspace = with_header(header);
        let run = || workspace.cudatest(&format!("run suite {axes} -v"));
        run().has(TEST, "pass", "").exits(0, "not stored, because it reads the clock");
        assert!(!run().has(TEST, "pass", "").cached(TEST));
    }
}

#[test]
fn compiler_variables_change_nothing() {
    let workspace =
        with_header("#if defined(INJECTED) || __has_include(<elsewhere.h>)\n#error\n#endif\n#define VALUE 0\n");
    workspace.write("more/elsewhere.h", "");
    let mut command = workspace.command(&format!("run suite {NVCC}"));
    command.env("CPATH", workspace.path("more")).env("NVCC_CCBIN", "/bin/false");
    command.env("NVCC_PREPEND_FLAGS", "-DINJECTED").env("NVCC_APPEND_FLAGS", "-DINJECTED");
    workspace.finish(&mut command).has(TEST, "pass", "");
}

#[test]
fn a_compiler_changed_behind_a_wrapper_or_link_rebuilds() {
    let workspace = with_header("");
    let run = || workspace.cudatest(&format!("run suite {NVCC} --host ./bin/g++"));
    let wrap = |name, value: u8| workspace.write_script(name, &format!("exec g++ -DVALUE={value} \"$@\""));
    let link = |name| {
        let _ = fs::remove_file(workspace.path("bin/g++"));
        std::os::unix::fs::symlink(name, workspace.path("bin/g++")).unwrap();
    };
    wrap("bin/one", 0);
    link("one");
    run().has(TEST, "pass", "");
    wrap("bin/one", 1);
    run().has(TEST, "fail", "returned 1");
    wrap("bin/two", 2);
    link("two");
    run().has(TEST, "fail", "returned 2");
}

#[test]
fn a_header_edited_during_the_compile_is_not_taken_for_the_one_compiled() {
    let workspace = with_header("#define VALUE 0\n");
    // The host step for the test comes after its headers were read.
    let (once, header) = (workspace.path("once"), workspace.path("suite/second/value.h"));
    let edit = format!(
        "if [[ $* == *cudafe1.cpp* ]] && grep -qs t.pass.cpp \"${{@: -3:1}}\" && mkdir {once:?} 2>/dev/null; then echo '#define VALUE 9' > {header:?}; fi"
    );
    workspace.write_script("bin/g++", &format!("{edit}\nexec g++ \"$@\""));
    let run = || workspace.cudatest(&format!("run suite {NVCC} --host ./bin/g++"));
    run().has(TEST, "pass", "");
    run().has(TEST, "fail", "returned 9");
}

#[test]
fn rejections_are_cached_and_damage_is_a_miss() {
    let workspace =
        Workspace::with(&[(TEST, PASSES), ("r.fail.cpp", "int broken = ;\n"), ("m.fail.cpp", "#include <absent>\n")]);
    let run = || workspace.cudatest(&format!("run suite {NVRTC}"));
    run();
    let again = run();
    assert_eq!([TEST, "r.fail.cpp", "m.fail.cpp"].map(|test| again.cached(test)), [true, true, true]);
    for file in
        walkdir::WalkDir::new(workspace.path("cache")).into_iter().flatten().filter(|file| file.file_type().is_file())
    {
        let content = fs::read(file.path()).unwrap();
        fs::write(file.path(), &content[..content.len() / 2]).unwrap();
    }
    assert!(!run().has(TEST, "pass", "").has("r.fail.cpp", "pass", "").cached(TEST));
    assert!(run().cached(TEST));
}

#[test]
fn stats_and_clean_touch_only_the_cache() {
    let workspace = Workspace::with(&[(TEST, PASSES)]);
    workspace.write("cache/mine.txt", "mine");
    workspace.cudatest(&format!("build suite {NVRTC}"));
    workspace.cudatest("cache stats").exits(0, "entries  4");
    workspace.cudatest("cache clean").exits(0, "removed 4 entries");
    assert!(!workspace.cudatest(&format!("build suite {NVRTC} --cache-size 1")).cached(TEST));
    workspace.cudatest("cache stats").exits(0, "entries  0");
    assert_eq!(workspace.read("cache/mine.txt"), "mine");
}

#[test]
fn a_checkouts_own_path_in_a_definition_is_not_shared() {
    let workspace = Workspace::empty();
    for (checkout, status) in [("a", "pass"), ("b", "fail")] {
        let root = workspace.path(checkout);
        workspace.write(format!("{checkout}/suite.toml"), format!("name = 's'\ndefine = ['ROOT={root:?}']\n"));
        workspace
            .write(format!("{checkout}/{TEST}"), "int main(int, char**) { return ROOT[sizeof ROOT - 2] - 'a'; }\n");
        workspace.cudatest(&format!("run {checkout} {NVRTC}")).has(TEST, status, "");
    }
}

#[test]
fn a_header_asked_for_through_macros_is_noticed() {
    for axes in [NVCC, CLANG, NVRTC] {
        let workspace = with_header("#define TEXT(name) #name\n#define HAS __has_include(TEXT(maybe.h))\n");
        workspace.write(format!("suite/{TEST}"), format!("#include <value.h>\n#if HAS\n#error\n#endif\n{PASSES}"));
        let run = || workspace.cudatest(&format!("run suite {axes} -v"));
        run().has(TEST, "pass", "");
        assert!(run().cached(TEST), "{axes}");
        workspace.write("suite/maybe.h", "");
        run().has(TEST, "fail", "does not compile").exits(1, "maybe.h has appeared");
    }
}

#[test]
fn what_the_assembler_reads_is_an_input() {
    let source = "#ifndef __CUDA_ARCH__\nasm(\".include \\\"more.s\\\"\");\n#endif\n\
                  extern \"C\" const char blob[];\nint main() { return blob[3] - '0'; }\n";
    for axes in [NVCC, CLANG] {
        let workspace = Workspace::with(&[
            ("suite.toml", "name = 's'\nharness = 'none'\n"),
            ("more.s", ".section .rodata\n.global blob\nblob: .incbin \"data\"\n.text\n"),
            // In a header this would be a comment, whose wording does not count.
            ("data", "// 0\n"),
            (TEST, source),
        ]);
        let run = || workspace.cudatest(&format!("run suite {axes} -v"));
        run().has(TEST, "pass", "");
        assert!(run().cached(TEST), "{axes}");
        workspace.write("suite/data", "// 1\n");
        run().has(TEST, "fail", "with 1").exits(1, "data changed");
    }
}

#[test]
fn an_embedded_file_is_an_input() {
    let source = "constexpr char data[] = {\n#embed \"data\"\n};\nint main(int, char**) { return data[3] - '0'; }\n";
    let workspace = Workspace::with(&[("data", "// 0\n"), (TEST, source)]);
    workspace.write("suite/suite.toml", "name = 's'\n[[rule]]\nhost_flags = ['-Wno-c23-extensions']\n");
    let run = || workspace.cudatest(&format!("run suite {CLANG}"));
    run().has(TEST, "pass", "");
    workspace.write("suite/data", "// 1\n");
    run().has(TEST, "fail", "returned 1");
}

#[test]
fn what_the_linker_finds_is_an_input() {
    let appeared = "first/libvalue.a has appeared";
    // gold lists each folder, and does not ask for the library by name.
    for (axes, linker, shadowed) in [(NVCC, "bfd", appeared), (CLANG, "bfd", appeared), (NVCC, "gold", "first changed")]
    {
        let flags = format!("['-fuse-ld={linker}', '-Lfirst', '-Lsecond', '-lvalue']");
        let workspace = Workspace::with(&[
            ("suite.toml", &format!("name = 's'\nharness = 'none'\n[[rule]]\nlink_flags = {flags}\n")),
            // A linker script, so that no flag names the object.
            ("second/libvalue.a", "INPUT(../value.o)\n"),
            ("first/libother.a", ""),
            (TEST, "extern \"C\" int value;\nint main() { return value; }\n"),
        ]);
        let compile = |value: u8, object: &str| {
            workspace.write("suite/value.c", format!("int value = {value};"));
            let mut compiler = std::process::Command::new("cc");
            compiler.args(["-c", "value.c", "-o", object]).current_dir(workspace.path("suite"));
            assert!(compiler.status().unwrap().success());
            workspace.cudatest(&format!("run suite {axes} -v"))
        };
        compile(0, "value.o").has(TEST, "pass", "");
        assert!(compile(9, "unused.o").cached(TEST), "{axes}");
        compile(1, "value.o").has(TEST, "fail", "with 1").exits(1, "value.o changed");
        compile(2, "first/libvalue.a").has(TEST, "fail", "with 2").exits(1, shadowed);
    }
}

#[test]
fn a_ptxas_changed_behind_a_wrapper_assembles_again() {
    let workspace = Workspace::with(&[(TEST, PASSES)]);
    let installed = workspace.installed("nvcc-13.0");
    fs::create_dir_all(workspace.path("toolkit/bin")).unwrap();
    let tools = ["bin/crt", "bin/cudafe++", "bin/fatbinary", "bin/nvlink"];
    for part in ["lib", "nvvm", "targets"].into_iter().chain(tools) {
        std::os::unix::fs::symlink(installed.join(part), workspace.path("toolkit").join(part)).unwrap();
    }
    fs::copy(installed.join("bin/nvcc"), workspace.path("toolkit/bin/nvcc")).unwrap();
    let profile = fs::read_to_string(installed.join("bin/nvcc.profile")).unwrap();
    workspace.write("toolkit/bin/nvcc.profile", profile.replace("+= $(TOP)/bin:", "+= $(_HERE_):"));
    workspace.write_script("toolkit/bin/ptxas", &format!("exec {} \"$@\"", workspace.path("behind").display()));
    let build = |behind: &str| {
        workspace.write_script("behind", behind);
        workspace.cudatest("build suite --compiler nvcc --ctk ./toolkit")
    };
    build(&format!("exec {} \"$@\"", installed.join("bin/ptxas").display())).exits(0, "1 built");
    build("echo another ptxas; exit 1").exits(3, "another ptxas");
}

#[test]
fn a_file_of_options_is_an_input() {
    let workspace = with_header("");
    workspace.write("suite/suite.toml", format!("{TWO_FOLDERS}[[rule]]\nflags = ['--options-file=outer']\n"));
    workspace.write("suite/outer", "--options-file=inner\n");
    for (value, status) in [(0, "pass"), (1, "fail")] {
        workspace.write("suite/inner", format!("-DVALUE={value}\n"));
        workspace.cudatest(&format!("run suite {NVCC}")).has(TEST, status, "");
    }
}

#[test]
fn a_compiler_that_cannot_be_watched_is_never_served() {
    let workspace = with_header("#define VALUE 0\n");
    workspace.write_script("bin/g++", "unset LD_PRELOAD\nexec g++ \"$@\"");
    let run = || workspace.cudatest(&format!("run suite {NVCC} --host ./bin/g++ -v"));
    run().has(TEST, "pass", "").exits(0, "not stored, because a tool could not be watched");
    assert!(!run().cached(TEST));
}

#[test]
fn an_altered_probe_is_not_believed() {
    let workspace = Workspace::with(&[(TEST, &format!("// REQUIRES: nvrtc-13\n{FAILS}"))]);
    let run = || workspace.cudatest(&format!("run suite {NVRTC}"));
    run().has(TEST, "fail", "returned 1");
    let mut altered = 0;
    for file in walkdir::WalkDir::new(workspace.path("cache/toolchain-probes-1")).min_depth(2) {
        let file = file.unwrap().into_path();
        let mut content = fs::read(&file).unwrap();
        // The toolkit's version, whether it is stored as a number or as text.
        for (old, new) in [(&b"\"major\":13"[..], &b"\"major\":12"[..]), (b"\"13.0.", b"\"12.0.")] {
            if let Some(at) = memchr::memmem::find(&content, old) {
                content[at..at + old.len()].copy_from_slice(new);
                altered += 1;
            }
        }
        fs::write(file, content).unwrap();
    }
    assert!(altered > 0);
    run().has(TEST, "fail", "returned 1");
}

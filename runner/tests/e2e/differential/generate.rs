//! A suite that follows from a seed: two families of tests, each with a header of its own after one that all share.
//!
//! One family is ordinary, so that the shortcuts run. The other has a hazard, and successive seeds take each in turn.

use super::snippets::{HAZARDS, ORDINARY, Snippet};
use crate::workspace::{NVRTC, Workspace};

/// Enough for each shortcut to pay.
const TESTS_PER_FAMILY: usize = 5;
/// The number of that test in each family.
pub const SLOW_TO_OPTIMISE: usize = 1;
const FAMILIES: [&str; 2] = ["ordinary", "hazard"];

const MANIFEST: &str = "name = 'suite'\ninclude = ['first', 'second']\n[[rule]]\nhost_flags = ['-Wshadow']\n";
const MACROS: &str = "\
#define BOTH __host__ __device__
#define PASTE(a, b) a##b
#define CAT(a, b) PASTE(a, b)
#define SPELL(...) #__VA_ARGS__
#define TEXT(...) SPELL(__VA_ARGS__)
#define PRAGMA(...) _Pragma(SPELL(__VA_ARGS__))
";

pub struct Generated {
    pub workspace: Workspace,
    dice: blake3::OutputReader,
}

/// A header that is large enough to be worth sharing. Sizes are estimated without regard to conditions, so most of it
/// can be skipped, which keeps the tests quick.
pub fn large_header(prefix: &str) -> String {
    let declarations: String = (0..2500).map(|number| format!("struct {prefix}_filler_{number};\n")).collect();
    format!("{declarations}#if 0\n{}#endif\n", format!("{};\n", "x".repeat(99)).repeat(8000))
}

/// The function `much`, which counts as slow to optimise. Long names make it large without making it slow.
pub fn much_device_code() -> String {
    let (both, name) = ("__host__ __device__", format!("link_{}", "x".repeat(2000)));
    format!(
        "template <int N> {both} unsigned {name}(unsigned n) {{ return n ^ {name}<N - 1>(n * N + 1); }}\n\
         template <> {both} inline unsigned {name}<0>(unsigned n) {{ return n; }}\n\
         {both} inline int much(int n) {{ return {name}<60>(n) & 1023; }}\n"
    )
}

impl Generated {
    pub fn new(seed: u64, axes: &str) -> Self {
        let workspace = Workspace::with(&[
            ("suite.toml", MANIFEST),
            ("first/common.h", &format!("{MACROS}{}{}", much_device_code(), large_header("common"))),
            ("second/guarded.h", "#ifndef GUARDED_H\n#define GUARDED_H\nconstexpr int guarded = 1;\n#endif\n"),
            ("second/once.h", "#pragma once\nconstexpr int only_once = 2;\n"),
            ("second/shadowed.h", "#define SHADOWED 1\n"),
            ("data.bin", "old"),
        ]);
        let mut suite = Self { workspace, dice: blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof() };
        let suitable = |snippets: &[Snippet]| -> Vec<_> {
            snippets.iter().copied().filter(|snippet| snippet.suits_nvrtc || axes != NVRTC).collect()
        };
        let (ordinary, hazards) = (suitable(ORDINARY), suitable(HAZARDS));
        for family in FAMILIES {
            let mut snippets: Vec<_> = (0..8).map(|_| ordinary[suite.roll(ordinary.len())]).collect();
            if family == "hazard" {
                snippets.insert(suite.roll(snippets.len()), hazards[seed as usize % hazards.len()]);
            }
            suite.write_family(family, &snippets);
        }
        suite
    }

    fn roll(&mut self, sides: usize) -> usize {
        let mut bytes = [0; 4];
        self.dice.fill(&mut bytes);
        u32::from_le_bytes(bytes) as usize % sides
    }

    fn write_family(&mut self, family: &str, snippets: &[Snippet]) {
        let joined = |part: fn(&Snippet) -> &str, separator: &str| {
            let numbered = snippets.iter().enumerate().map(|(index, it)| part(it).replace('@', &index.to_string()));
            numbered.collect::<Vec<_>>().join(separator)
        };
        // Code follows the snippets, so that a shared header can end after them.
        let header =
            format!("// A header.\n#define EDITED 1\n{}\n#include <{family}_end.h>\n", joined(|it| it.header, "\n"));
        self.workspace.write(format!("suite/first/{family}.h"), header);
        self.workspace.write(format!("suite/first/{family}_end.h"), large_header(family));
        for number in 0..TESTS_PER_FAMILY {
            // Names decide the order of the builds, and their lengths differ.
            let name = format!("{}{}_{family}{number}", self.roll(10), "x".repeat(number));
            let (kind, mistake) = match number {
                0 => (
                    "fail",
                    format!("static_assert({}, \"\"); // expected-error", ["false", "undeclared"][self.roll(2)]),
                ),
                _ => ("pass", String::new()),
            };
            let own_value = if number == SLOW_TO_OPTIMISE { "much(count)".into() } else { number.to_string() };
            let source = format!(
                "// A test.\n{}#include <common.h>\n{}#include <{family}.h>\n{}\n{mistake}\n\
                 int main(int count, char**) {{ return {own_value} + count * int({}); }}\n",
                "\n".repeat(self.roll(3)),
                "// More.\n".repeat(self.roll(2)),
                joined(|it| it.test, "\n"),
                joined(|it| it.value, ") * 3 + int("),
            );
            self.workspace.write(format!("suite/{name}.{kind}.cpp"), source);
        }
    }

    /// Changes what every test reads, and the code of none.
    pub fn add_unused_code(&self) {
        let header = "suite/first/common.h";
        self.workspace
            .write(header, format!("template <class T> struct Unused {{}};\n{}", self.workspace.read(header)));
    }

    /// Changes the suite as its author might between two runs, and says how.
    pub fn edit(&mut self) -> Vec<&'static str> {
        let mut edits = Vec::new();
        for family in FAMILIES {
            let header = format!("suite/first/{family}.h");
            let (edit, old, new) = [
                ("no edit of the header", "", ""),
                ("a reworded comment", "// A header.", "// The header."),
                ("moved lines", "// A header.", "/* A\nheader. */"),
                ("a new value", "#define EDITED 1", "#define EDITED 2"),
                ("an edit in a raw string", "// EDITED", "// EDITED AGAIN"),
            ][self.roll(5)];
            self.workspace.write(&header, self.workspace.read(&header).replacen(old, new, 1));
            edits.push(edit);
        }
        let (edit, file, content) = [
            ("a header that was asked for", "suite/second/late.h", ""),
            ("a header that shadows another", "suite/first/shadowed.h", "#define SHADOWED 2\n"),
            ("no new header", "suite/first/unrelated.h", ""),
        ][self.roll(3)];
        self.workspace.write(file, content);
        self.workspace.write("suite/data.bin", "new");
        edits.push(edit);
        edits
    }
}

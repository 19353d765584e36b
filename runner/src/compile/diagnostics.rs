//! Reads the diagnostics of gcc, clang, NVIDIA's front end, ptxas and the linkers.

use std::sync::LazyLock;

use regex::Regex;

use crate::process::End;
use crate::suite::marks::Severity;

#[derive(Debug, PartialEq)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: usize,
}

#[derive(Debug)]
pub struct Diagnostic<'a> {
    pub severity: Severity,
    pub place: Option<Place<'a>>,
    pub message: &'a str,
    /// The instantiations and macro expansions that led to it.
    pub trace: Vec<Place<'a>>,
    /// Where its line starts in the output.
    offset: usize,
}

macro_rules! pattern {
    ($name:ident, $($part:literal),+) => {
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new(concat!($($part),+)).unwrap());
    };
}

// Quoted source is indented or starts with a line number and a bar, so it matches none of these.
pattern!(LOCATED, r#"^(?:([^\s|][^|]*?)\((\d+)\)|([^\s|][^|]*?):(\d+)(?::\d+)?): +(.*)$"#);
pattern!(LEVEL, r"^(?:(?:fatal |catastrophic |internal compiler )?(error|Error)|(warning))(?: #\S+)?: *(.*)$");
pattern!(
    UNLOCATED,
    r"^(?:(?:ptxas|nvlink|fatbinary|nvcc)\b.*?\b(?:error|fatal) *:|[^\s:]+: (?:fatal )?error:|",
    r"(?:Catastrophic |Command-line |fatal |LLVM )?(?:[Ee]rror|ERROR)(?: #\S+)?:|\S.*: (?:undefined reference to|multiple definition of))",
    r" *(.*)$"
);
pattern!(
    EDG_TRACE,
    r#"^(?:\s+(?:detected during|instantiation of|implicit|processing of).* at line |\()(\d+)(?:\): here| of "?(.*?)"?)?\s*$"#
);
pattern!(
    TRACE_AFTER,
    r"^here$|^note: (?:in instantiation of|in expansion of macro|expanded from macro|while substituting|in call to|.*(?:requested|required) here)"
);
pattern!(TRACE_BEFORE, r"^(?:(?:recursively )?required (?:from|by|for)|in .constexpr. expansion)");
pattern!(
    BREAKAGE,
    r"No such file or directory|' file not found|(?:cannot|could not) open (?:source|output|.*output) file|",
    r"[Uu]nrecognized (?:command.line )?option|[Uu]nknown (?:argument|option)|unsupported option|invalid value '.*' in '-|",
    r"unknown warning option|no option .-W|[Cc]ommand-line error|^nvcc fatal|^fatbinary|^nvrtc: error|cannot find -l|unable to find library|",
    r"internal compiler error|[Ii]nternal (?:Compiler )?[Ee]rror|PLEASE submit a bug report|frontend command failed|",
    r"Segmentation fault|(?:^| )[Kk]illed|died due to signal|terminated with signal|failed due to signal|unable to execute command|",
    r"No space left on device|[Oo]ut of memory|[Mm]emory (?:exhausted|allocation failure)|Cannot allocate memory|",
    r"Disk quota exceeded|File too large|error (?:while )?writing|IO failure|Permission denied|Too many open files|",
    r"cannot execute|error while loading shared libraries|cannot find (?:libdevice|CUDA installation)"
);

pattern!(
    BAD_COMMAND,
    r"^(?:(?:cc1plus|[^\s:]*(?:[cg]\+\+|gcc)[^\s:]*|<command.line>): (?:fatal )?error:|error: (?:unknown|invalid|unsupported))"
);
pattern!(OWN_WORDS, r"^(?:\w+ )?error(?: #\S+)?: (?:static.assert(?:ion)? failed|#error)");

pub fn parse(output: &str) -> Vec<Diagnostic<'_>> {
    let (mut found, mut leading_trace) = (Vec::<Diagnostic>::new(), Vec::new());
    for line in output.lines() {
        let offset = line.as_ptr() as usize - output.as_ptr() as usize;
        let (place, rest) = locate(line);
        if let Some(level) = LEVEL.captures(rest).filter(|_| place.is_some()) {
            let severity = if level.get(1).is_some() { Severity::Error } else { Severity::Warning };
            let message = level.get(3).map_or("", |message| message.as_str());
            found.push(Diagnostic { severity, place, message, trace: std::mem::take(&mut leading_trace), offset });
        } else if place.is_some() && TRACE_BEFORE.is_match(rest) {
            leading_trace.extend(place);
        } else if let Some(last) = found.last_mut().filter(|_| place.is_some() && TRACE_AFTER.is_match(rest)) {
            last.trace.extend(place);
        } else if let Some((step, last)) = EDG_TRACE.captures(line).zip(found.last_mut()) {
            // With no file named, the line is in the file of the diagnostic.
            let file = step.get(2).map(|file| file.as_str()).or(last.place.as_ref().map(|place| place.file));
            last.trace.extend(file.zip(step[1].parse().ok()).map(|(file, line)| Place { file, line }));
        } else if UNLOCATED.is_match(line) {
            found.push(Diagnostic { severity: Severity::Error, place: None, message: line, trace: Vec::new(), offset });
        }
    }
    found
}

fn locate(line: &str) -> (Option<Place<'_>>, &str) {
    let located = LOCATED.captures(line).and_then(|parts| {
        let (file, number) = parts.get(1).zip(parts.get(2)).or(parts.get(3).zip(parts.get(4)))?;
        Some((Some(Place { file: file.as_str(), line: number.as_str().parse().ok()? }), parts.get(5)?.as_str()))
    });
    located.unwrap_or((None, line))
}

/// What shows that a tool's failure was not a judgement on the code, if anything does.
pub fn toolchain_fault(tool: &str, end: End, output: &str) -> Option<String> {
    let End::Exited(code) = end else { return Some(format!("{tool} {end}")) };
    if let Some(line) = breakage(output) {
        return Some(format!("{line:.300}"));
    }
    // A shell gives 126 and above for a program that it could not start, or that a signal ended. 255 is ptxas's own.
    let names_an_error =
        !(126..255).contains(&code) && parse(output).iter().any(|found| found.severity == Severity::Error);
    (!names_an_error).then(|| format!("{tool} exited with {code} and named no error in the code"))
}

/// The first line that blames the command, the machine or the tool itself.
fn breakage(output: &str) -> Option<&str> {
    output.lines().filter(|line| !line.starts_with([' ', '\t'])).find(|line| {
        let (place, message) = locate(line);
        let is_aside = ["note:", "warning", "In ", "required "].iter().any(|start| message.starts_with(start));
        let blames_a_flag = match place {
            Some(place) => place.file.starts_with("<command") && message.starts_with("error"),
            // clang sums up a failed ptxas or link in the words that it uses for its own trouble.
            None => BAD_COMMAND.is_match(line) && !line.contains("command failed with exit code"),
        };
        blames_a_flag
            || BREAKAGE.is_match(message) && !is_aside && !OWN_WORDS.is_match(message) && !message.contains(": In ")
    })
}

impl Place<'_> {
    pub fn is_in(&self, file: &str) -> bool {
        self.file.trim_start_matches("./") == file
    }
}

impl Diagnostic<'_> {
    pub fn is_about_a_missing_return(&self) -> bool {
        let wordings = ["end of non-void function", "non-void function does not return", "no return statement"];
        wordings.iter().any(|words| self.message.contains(words))
    }

    /// Its line and the indented ones after it, which quote the source.
    pub fn with_quote<'a>(&self, output: &'a str) -> &'a str {
        let mut lines = output[self.offset..].split_inclusive('\n');
        let first = lines.next();
        let quoted = lines.take_while(|line| line.starts_with(' ')).take(6);
        &output[self.offset..][..first.into_iter().chain(quoted).map(str::len).sum()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(output: &str) -> Vec<(&str, usize)> {
        let errors = parse(output).into_iter().filter(|found| found.severity == Severity::Error);
        errors
            .flat_map(|error| error.place.into_iter().chain(error.trace))
            .map(|place| (place.file, place.line))
            .collect()
    }

    #[test]
    fn follows_each_compilers_trace() {
        let edg = "h.h(4): error: static assertion failed\n    x(9): error: quoted\n          detected during:\n            \
                   instantiation of \"f\" at line 7\n            instantiation of \"g\" at line 9 of a (1).cpp\n";
        assert_eq!(places(edg), [("h.h", 4), ("h.h", 7), ("a (1).cpp", 9)]);
        let before_12_1 = "h.h(4): error: no\n          detected during instantiation of \"f\" \nt.cpp(9): here\n";
        assert_eq!(places(before_12_1), [("h.h", 4), ("t.cpp", 9)]);
        let same_file = "t.cpp(4): error: no\n          detected during instantiation of \"f\" \n(9): here\n";
        assert_eq!(places(same_file), [("t.cpp", 4), ("t.cpp", 9)]);
        let gcc = "t.cpp:9:3:   required from here\nh.h:4:1: error: no\nt.cpp:2:1: note: declared here\n";
        assert_eq!(places(gcc), [("h.h", 4), ("t.cpp", 9)]);
        let clang =
            "h.h:4:1: error: no\nt.cpp:9:3: note: in instantiation of 'f' requested here\nt.cpp:1:1: warning: w\n";
        assert_eq!(places(clang), [("h.h", 4), ("t.cpp", 9)]);
    }

    #[test]
    fn tells_breakage_from_a_tests_own_words() {
        assert!(breakage("t.cpp:1:10: fatal error: x: No such file or directory").is_some());
        assert!(breakage("t.cpp:1:1: fatal error: static_assert.h: No such file or directory").is_some());
        assert!(breakage("cc1plus: error: bad value 'bogus' for '-march=' switch").is_some());
        assert!(breakage("clang++: error: ptxas command failed with exit code 255").is_none());
        assert!(breakage("g++: fatal error: Killed signal terminated program cc1plus").is_some());
        assert!(breakage("t.cpp(1): error: static assertion failed with \"out of memory\"").is_none());
        assert!(breakage("killed.cpp(1): error: no match\n    f(\"Segmentation fault\");").is_none());
    }
}

//! The flags that are known to leave the code blind to a test's name, line numbers and comments.
//!
//! Any other flag may act like `-g`, `-lineinfo` or `-fsanitize`, which record them. A build with such a flag takes no
//! shortcut that renames, moves or drops text, and the cache compares its comments too.

use super::request::Request;

/// Without the leading dashes, since nvcc and NVRTC take either number.
const KNOWN_NAMES: &str = "\
    allow-unsupported-compiler arch cuda-gpu-arch default-device default-stream device-as-default-execution-space \
    device-float128 device-int128 diag-error diag-suppress diag-warn disable-warnings display-error-number \
    expt-extended-lambda expt-relaxed-constexpr extended-lambda extra-device-vectorization fmad ftz gencode \
    generate-code maxrregcount no-exceptions pedantic pedantic-errors pipe prec-div prec-sqrt pthread rdc rdynamic \
    relocatable-device-code restrict static-global-template-stub static-libgcc static-libstdc++ std stdlib \
    use_fast_math w \
    faligned-allocation faligned-new fPIC fPIE fbracket-depth fchar8_t fconcepts fconstexpr-backtrace-limit \
    fconstexpr-depth fconstexpr-loop-limit fconstexpr-ops-limit fconstexpr-steps fcoroutines fcuda-flush-denormals-to-zero \
    ferror-limit fexceptions fext-numeric-literals ffast-math ffp-contract fgpu-rdc fmax-errors fpermissive fpic fpie \
    frtti fshort-enums fshort-wchar fsigned-char fsized-deallocation fstack-protector fstack-protector-strong \
    fstrict-aliasing ftemplate-backtrace-limit ftemplate-depth funsigned-char fvisibility fvisibility-inlines-hidden \
    fwrapv";
/// Definitions, folders, libraries, optimisation levels, the processor, warnings, and features that are turned off.
const KNOWN_STARTS: [&str; 12] =
    ["-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-L", "-l", "-O", "-m", "-W", "-fno-"];
/// These start like known flags. They record lines, pass on other flags, read comments, or apply to the main file alone.
const LOOKALIKES: [&str; 5] = ["-lineinfo", "-Wa,", "-Wp,", "-Weverything", "-Wunused-macros"];
/// What follows these is for a tool that sees no source code.
const FOR_LATER_TOOLS: [&str; 5] = ["-Xlinker", "-Xptxas", "-Xcuda-ptxas", "-Xnvlink", "-Xfatbin"];

/// The first of the user's flags that is not known.
pub fn first_unknown<'a>(request: &'a Request) -> Option<&'a str> {
    first_unknown_of(request.free_flags().map(String::as_str))
}

fn first_unknown_of<'a>(mut flags: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    while let Some(flag) = flags.next() {
        let (name, joined_value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        if FOR_LATER_TOOLS.contains(&name) {
            joined_value.or_else(|| flags.next());
        } else if name == "-Xcompiler" {
            let passed_on = joined_value.or_else(|| flags.next()).unwrap_or_default();
            if let Some(unknown) = passed_on.split([',', ' ']).find(|flag| !is_known(flag)) {
                return Some(unknown);
            }
        } else if !is_known(flag) {
            return Some(flag);
        }
    }
    None
}

fn is_known(flag: &str) -> bool {
    if !flag.starts_with('-') {
        // An object, a library or the value of the flag before. A response file could hold any flag.
        return !flag.starts_with('@');
    }
    let spelled_as_warning = flag.replace("-Werror=", "-W");
    if LOOKALIKES.iter().any(|start| spelled_as_warning.starts_with(start)) || spelled_as_warning.starts_with("-Wdoc") {
        return false;
    }
    let name = flag.trim_start_matches('-').split('=').next().unwrap_or_default();
    KNOWN_STARTS.iter().any(|start| flag.starts_with(start)) || KNOWN_NAMES.split(' ').any(|known| known == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unknown(flags: &str) -> Option<&str> {
        first_unknown_of(flags.split(' '))
    }

    #[test]
    fn a_folders_name_is_no_flag() {
        assert_eq!(unknown("-L/build/debug -isystem /x-G/lineinfo -lcoverage -Wl,-rpath,/debug debug/a.o"), None);
        assert_eq!(unknown("--extended-lambda -rdc=true -Xptxas -v -Xcompiler=-Wall,-fno-rtti -O2"), None);
    }

    #[test]
    fn a_flag_is_unknown_unless_it_is_listed() {
        for flag in ["-g", "-G", "-lineinfo", "-fsanitize=address", "--coverage", "-fnew", "@more", "-Wa,-g", "-Xclang"]
        {
            assert_eq!(unknown(&format!("-O2 {flag}")), Some(flag));
        }
        assert_eq!(unknown("-Xcompiler -Wall,-g3"), Some("-g3"));
        assert_eq!(unknown("-Werror=documentation"), Some("-Werror=documentation"));
    }
}

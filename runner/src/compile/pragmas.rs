//! The pragmas that shortcuts know.
//!
//! A pragma sets state in the compiler, and a precompiled header keeps only part of that state. So a shortcut looks at the
//! pragmas in preprocessed text, where each is a line of its own however it was spelled, and declines those not known here.

use super::preprocessed::directive;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pragma {
    Push(Stack),
    Pop(Stack),
    /// Turns a warning off from here on.
    IgnoreWarning,
    /// Turns a warning on, or into an error, from here on.
    RaiseWarning,
    /// Leaves no state in gcc or clang: it is about the next statement, or is for NVIDIA's front end.
    Stateless,
    Unknown,
}

/// Neither gcc nor clang keeps these in a precompiled header.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stack {
    Warnings,
    Visibility,
    HostDevice,
}

impl Pragma {
    /// `None` for a line that is no pragma.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let (b"pragma", text) = directive(line)? else { return None };
        let text = String::from_utf8_lossy(text);
        let words: Vec<_> = text.split([' ', '\t', '(']).filter(|word| !word.is_empty()).collect();
        Some(match words[..] {
            ["GCC" | "clang", "diagnostic", "push"] => Self::Push(Stack::Warnings),
            ["GCC" | "clang", "diagnostic", "pop"] => Self::Pop(Stack::Warnings),
            ["GCC" | "clang", "diagnostic", "ignored", ..] => Self::IgnoreWarning,
            ["GCC" | "clang", "diagnostic", "warning" | "error", ..] => Self::RaiseWarning,
            ["GCC", "visibility", "push", ..] => Self::Push(Stack::Visibility),
            ["GCC", "visibility", "pop"] => Self::Pop(Stack::Visibility),
            ["clang", "force_cuda_host_device", "begin"] => Self::Push(Stack::HostDevice),
            ["clang", "force_cuda_host_device", "end"] => Self::Pop(Stack::HostDevice),
            ["unroll" | "nounroll", ..] | ["GCC", "unroll" | "ivdep", ..] | ["clang", "loop", ..] => Self::Stateless,
            ["nv_exec_check_disable" | "hd_warning_disable"] => Self::Stateless,
            ["nv_diagnostic" | "nv_diag_suppress" | "nv_diag_default" | "nv_diag_warning" | "nv_diag_error", ..] => {
                Self::Stateless
            }
            _ => Self::Unknown,
        })
    }
}

/// How many pushes are not yet popped.
#[derive(Default)]
pub struct Depths([usize; 3]);

impl Depths {
    pub fn follow(&mut self, pragma: Pragma) {
        match pragma {
            Pragma::Push(stack) => self.0[stack as usize] += 1,
            Pragma::Pop(stack) => self.0[stack as usize] = self.of(stack).saturating_sub(1),
            _ => {}
        }
    }

    pub fn of(&self, stack: Stack) -> usize {
        self.0[stack as usize]
    }

    pub fn are_all_zero(&self) -> bool {
        self.0 == [0; 3]
    }
}

/// Why a shortcut declines the pragma on `line`.
pub fn not_handled(line: &[u8]) -> String {
    format!("it is not known to handle `{:.80}`", String::from_utf8_lossy(line.trim_ascii()))
}

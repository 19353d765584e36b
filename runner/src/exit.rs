//! The errors that end a command, and their exit codes.

#[derive(Debug, thiserror::Error)]
pub enum Stop {
    /// Bad usage or configuration.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    NothingSelected(String),
    /// There may be tests, but the command's own options leave them all out. One matrix row of several may end so.
    #[error("{0}")]
    AllLeftOut(String),
}

/// Returns a [`Stop::Usage`] from the calling function.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::exit::Stop::Usage(format!($($message)*)).into())
    };
}
pub(crate) use refuse;

/// Something that the run needs is missing or broken.
pub const BROKEN: u8 = 3;

pub fn code(error: &anyhow::Error) -> u8 {
    if let Some(signal) = crate::process::interrupt::signal() {
        return 128 + signal as u8;
    }
    match error.downcast_ref() {
        Some(Stop::Usage(_)) => 2,
        Some(Stop::NothingSelected(_) | Stop::AllLeftOut(_)) => 4,
        None => (error.downcast_ref().map(cudatest_toolchain::Error::exit_code))
            .or_else(|| error.downcast_ref().map(cudatest_report::command::Error::exit_code))
            .unwrap_or(BROKEN),
    }
}

/// Turns a panic in `work` into its message, so that the reports can still be written.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|panic| {
        let fixed = panic.downcast_ref::<&str>().map(ToString::to_string);
        fixed.or_else(|| panic.downcast_ref::<String>().cloned()).unwrap_or_default()
    })
}

//! The one flag that ends a run early: a signal, or a limit on failures or time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static CANCELLED: AtomicBool = AtomicBool::new(false);

/// From here on a signal cancels the work and leaves time to write the reports.
pub fn catch_signals() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    Ok(())
}

pub fn signal() -> Option<i32> {
    Some(SIGNAL.load(Relaxed) as i32).filter(|signal| *signal != 0)
}

pub fn cancel() {
    CANCELLED.store(true, Relaxed);
}

pub fn cancelled() -> bool {
    CANCELLED.load(Relaxed) || signal().is_some()
}

/// Sleeps, but not past a cancellation.
pub fn sleep(time: std::time::Duration) {
    let start = std::time::Instant::now();
    while !cancelled() && start.elapsed() < time {
        std::thread::sleep(time.min(std::time::Duration::from_millis(20)));
    }
}

/// Does `work` that knows nothing of signals, such as an installation, and abandons it if one comes.
pub fn abandon_on_signal<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> anyhow::Result<T> {
    let (sender, result) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    loop {
        if let Some(signal) = signal() {
            anyhow::bail!("signal {signal} ended the run before its first test");
        }
        match result.recv_timeout(std::time::Duration::from_millis(20)) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return received.map_err(|_| anyhow::anyhow!("cudatest itself failed")),
        }
    }
}

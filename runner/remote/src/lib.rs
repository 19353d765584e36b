//! A blocking, thread-safe store of blobs in S3. A store that fails costs one warning and is then left alone.

mod settings;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use object_store::ObjectStoreExt;
use object_store::aws::AmazonS3;
use object_store::path::Path;
use tokio::runtime::{self, Runtime};
use tokio::sync::Semaphore;

use settings::Settings;

/// How long the store may make no progress before it is given up.
const PATIENCE: Duration = Duration::from_secs(4);
/// How long `finish` waits for uploads to a store that has answered: a large one can take a while on a slow link.
const FINISH_LIMIT: Duration = Duration::from_secs(30);
/// How long the store may answer nothing but "slow down" before it is given up.
const LONGEST_OVERLOAD: Duration = Duration::from_secs(30);
const PARALLEL_UPLOADS: usize = 8;
const BACKLOG_BYTES: usize = 256 << 20;

/// A mistake in how the store was named. A store that is merely down is not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the remote cache `{0}` is not of the form s3://BUCKET/PREFIX")]
    Url(String),
    #[error("the S3 endpoint `{0}` in AWS_ENDPOINT_URL is not an http:// or https:// URL")]
    Endpoint(String),
    #[error("{0} holds a character that it cannot have, such as a space; set it again")]
    Variable(&'static str),
    #[error(
        "the remote cache needs both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or a role, as by AWS_ROLE_ARN and \
         AWS_WEB_IDENTITY_TOKEN_FILE; with none of them, --remote-cache-read-only reads a public bucket"
    )]
    Keys,
    #[error("cannot set up the remote cache: {0}")]
    Setup(Box<dyn std::error::Error + Send + Sync>),
}

pub struct Remote {
    /// Taken only on drop.
    runtime: Option<Runtime>,
    prefix: Path,
    reader: AmazonS3,
    writer: Option<AmazonS3>,
    state: Arc<State>,
}

struct State {
    url: String,
    reading: AtomicBool,
    writing: AtomicBool,
    answered: AtomicBool,
    denied: AtomicBool,
    succeeded: AtomicBool,
    /// Since when every answer has been that the store is overloaded.
    overloaded_since: Mutex<Option<Instant>>,
    warned: Once,
    backlog: Mutex<Backlog>,
    upload_ended: Condvar,
    upload_slots: Semaphore,
}

#[derive(Default)]
struct Backlog {
    uploads: usize,
    bytes: usize,
}

impl Remote {
    /// Checks the settings; nothing is sent until the first `get` or `put`.
    pub fn open(url: &str, read_only: bool) -> Result<Self, Error> {
        Self::open_with(url, read_only, Settings::new(url, read_only, |name| std::env::var(name).ok())?)
    }

    fn open_with(url: &str, read_only: bool, settings: Settings) -> Result<Self, Error> {
        // An error means that the toolchain installer has already chosen the same provider.
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but the toolchain installer shares it")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let runtime = runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
        Ok(Self {
            runtime: Some(runtime.map_err(|error| Error::Setup(error.into()))?),
            reader: settings.connect(Some(PATIENCE))?,
            writer: (!read_only).then(|| settings.connect(None)).transpose()?,
            prefix: settings.prefix,
            state: Arc::new(State {
                url: url.to_owned(),
                reading: AtomicBool::new(true),
                writing: AtomicBool::new(true),
                answered: AtomicBool::new(false),
                denied: AtomicBool::new(false),
                succeeded: AtomicBool::new(false),
                overloaded_since: Mutex::default(),
                warned: Once::new(),
                backlog: Mutex::default(),
                upload_ended: Condvar::new(),
                upload_slots: Semaphore::new(PARALLEL_UPLOADS),
            }),
        })
    }

    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        let state = &self.state;
        if !state.reading.load(Relaxed) {
            return None;
        }
        let answer = self.runtime.as_ref()?.block_on(async { self.reader.get(&self.path(key)).await?.bytes().await });
        match answer {
            _ if state.is_briefly_overloaded(&answer) => {}
            Ok(bytes) => {
                state.succeeded.store(true, Relaxed);
                return Some(bytes.into());
            }
            Err(error @ object_store::Error::NotFound { .. }) if !error.to_string().contains("NoSuchBucket") => {
                state.answered.store(true, Relaxed);
            }
            // S3 also says this of a missing key, to a caller who may not list the bucket.
            Err(object_store::Error::PermissionDenied { .. }) => state.denied.store(true, Relaxed),
            Err(error) => {
                state.reading.store(false, Relaxed);
                state.stop_writing(&format!("cannot be used, so this run goes on without it: {}", reason(&error)));
            }
        }
        None
    }

    /// Uploads in the background; does nothing when read-only.
    pub fn put(&self, key: &str, bytes: Vec<u8>) {
        let (Some(runtime), Some(writer), true) = (&self.runtime, &self.writer, self.state.writing.load(Relaxed))
        else {
            return;
        };
        let size = bytes.len();
        {
            let mut backlog = self.state.backlog();
            if backlog.bytes > BACKLOG_BYTES {
                return self.state.warn("is slower than the build, so some entries are not uploaded");
            }
            backlog.uploads += 1;
            backlog.bytes += size;
        }
        let (writer, path, state) = (writer.clone(), self.path(key), self.state.clone());
        runtime.spawn(async move {
            let _slot = state.upload_slots.acquire().await;
            if state.writing.load(Relaxed) {
                match writer.put(&path, bytes.into()).await {
                    answer if state.is_briefly_overloaded(&answer) => {}
                    Ok(_) => state.succeeded.store(true, Relaxed),
                    Err(error) => state.stop_writing(&format!("cannot be written: {}", reason(&error))),
                }
            }
            let mut backlog = state.backlog();
            backlog.uploads -= 1;
            backlog.bytes -= size;
            state.upload_ended.notify_all();
        });
    }

    /// Waits for the uploads, within a limit.
    pub fn finish(&self) {
        let state = &self.state;
        let reachable = state.answered.load(Relaxed) || state.succeeded.load(Relaxed);
        let limit = if reachable { FINISH_LIMIT } else { PATIENCE };
        let unfinished = |backlog: &mut Backlog| backlog.uploads > 0 && state.writing.load(Relaxed);
        let waited = state.upload_ended.wait_timeout_while(state.backlog(), limit, unfinished);
        let (backlog, wait) = waited.unwrap_or_else(PoisonError::into_inner);
        if wait.timed_out() {
            state.stop_writing(&format!("is too slow; uploads left undone: {}", backlog.uploads));
        }
        if !reachable && state.overloaded_since.lock().is_ok_and(|since| since.is_some()) {
            state.warn("was overloaded for the whole run");
        }
        if state.denied.load(Relaxed) && !state.succeeded.load(Relaxed) {
            state.warn("denied every read; check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and the bucket's policy");
        }
    }

    fn path(&self, key: &str) -> Path {
        self.prefix.parts().chain(Path::from(key).parts()).collect()
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        // The plain drop would wait for a name lookup that hangs.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

impl State {
    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes note of an answer. S3 sheds load in bursts, which cost the entries asked for meanwhile and no more.
    fn is_briefly_overloaded<T>(&self, answer: &object_store::Result<T>) -> bool {
        let says =
            |status| answer.as_ref().is_err_and(|error| error.to_string().contains(&format!("status code: {status}")));
        let mut since = self.overloaded_since.lock().unwrap_or_else(PoisonError::into_inner);
        *since = [429, 500, 502, 503, 504].into_iter().any(says).then(|| since.unwrap_or_else(Instant::now));
        since.is_some_and(|since| since.elapsed() < LONGEST_OVERLOAD)
    }

    fn stop_writing(&self, why: &str) {
        self.warn(why);
        self.writing.store(false, Relaxed);
    }

    fn warn(&self, what: &str) {
        self.warned.call_once(|| _ = writeln!(io::stderr(), "warning: the remote cache {} {what}", self.url));
    }
}

/// The innermost cause, which is the one that a person can act on, as one line.
fn reason(error: &object_store::Error) -> String {
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    let innermost = causes.last().map(ToString::to_string).unwrap_or_default();
    let s3_message = innermost.split_once("<Message>").and_then(|(_, rest)| rest.split_once("</Message>"));
    s3_message
        .map_or(&*innermost, |(message, _)| message)
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c })
        .take(300)
        .collect()
}

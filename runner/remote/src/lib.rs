//! A blocking, thread-safe store of blobs in S3. A store that fails costs one warning and is then left alone.

mod settings;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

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
        "the remote cache needs both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY; \
         with neither, --remote-cache-read-only reads a public bucket"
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
        Self::open_with(url, read_only, |name| std::env::var(name).ok())
    }

    fn open_with(url: &str, read_only: bool, environment: impl Fn(&str) -> Option<String>) -> Result<Self, Error> {
        let settings = Settings::new(url, read_only, environment)?;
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
        match self.runtime.as_ref()?.block_on(async { self.reader.get(&self.path(key)).await?.bytes().await }) {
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

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::time::Instant;

    use super::*;

    /// A store that accepts connections and never answers.
    fn silent_store() -> (TcpListener, Remote) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}", listener.local_addr().unwrap());
        let remote = Remote::open_with("s3://bucket/prefix", false, |name| match name {
            "AWS_ENDPOINT_URL" => Some(endpoint.clone()),
            "AWS_ACCESS_KEY_ID" | "AWS_SECRET_ACCESS_KEY" => Some("test".to_owned()),
            _ => None,
        });
        (listener, remote.unwrap())
    }

    #[test]
    fn a_silent_store_is_waited_for_once() {
        let (_listener, remote) = silent_store();
        let began = Instant::now();
        for key in 0..100 {
            remote.put(&key.to_string(), vec![1]);
            assert_eq!(remote.get(&key.to_string()), None);
        }
        remote.finish();
        assert!((PATIENCE..2 * PATIENCE).contains(&began.elapsed()), "{:?}", began.elapsed());
    }

    #[test]
    fn uploads_that_hang_do_not_hold_the_end_of_a_run() {
        let (_listener, remote) = silent_store();
        let began = Instant::now();
        (0..100).for_each(|key| remote.put(&key.to_string(), vec![1]));
        remote.finish();
        assert!((PATIENCE..2 * PATIENCE).contains(&began.elapsed()), "{:?}", began.elapsed());
    }
}

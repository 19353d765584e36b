//! `cudatest cache`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cache::{Store, Usage, history};
use crate::cli::{Cache, CacheAction, CachePlace};
use crate::exit::Stop;

const PROBES: &str = "toolchain-probes-1";

impl CachePlace {
    pub fn folder(&self) -> Result<PathBuf> {
        let from_xdg = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
        let default =
            from_xdg.or_else(|| Some(std::env::home_dir()?.join(".cache"))).map(|folder| folder.join("cudatest"));
        let folder = self.cache_dir.clone().or(default);
        Ok(std::path::absolute(folder.ok_or(Stop::Usage("there is no home folder; pass --cache-dir".into()))?)?)
    }
}

impl Cache {
    pub fn open(&self) -> Result<Option<Store>> {
        if self.no_cache || self.no_shortcuts {
            return Ok(None);
        }
        let open = |url: &String| cudatest_remote::Remote::open(url, self.remote_cache_read_only);
        let remote = self.remote_cache.as_ref().filter(|url| !url.is_empty()).map(open).transpose();
        let remote = remote.map_err(|error| Stop::Usage(error.to_string()))?;
        Ok(Some(Store::new(&self.place.folder()?, self.place.cache_size, remote)))
    }

    pub fn probe_folder(&self) -> Result<Option<PathBuf>> {
        (!self.no_cache).then(|| Ok(self.place.folder()?.join(PROBES).join(crate::cache::BUILD))).transpose()
    }
}

pub fn act(action: CacheAction, place: &CachePlace) -> Result<()> {
    let folder = place.folder()?;
    let store = Store::new(&folder, place.cache_size, None);
    let Usage { entries, bytes } = store.usage();
    let megabytes = |bytes: u64| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20));
    let report = match action {
        CacheAction::Stats => {
            format!(
                "folder   {}\nentries  {entries}\nsize     {}\nlimit    {}",
                folder.display(),
                megabytes(bytes),
                megabytes(place.cache_size)
            )
        }
        CacheAction::Clean => {
            // Only what cudatest wrote: the user may have named a folder that holds more.
            for part in [store.folder(), &folder.join(history::FOLDER), &folder.join(PROBES)]
                .into_iter()
                .filter(|part| part.exists())
            {
                std::fs::remove_dir_all(part).with_context(|| format!("cannot remove {}", part.display()))?;
            }
            format!("removed {entries} entries, {}, from {}", megabytes(bytes), folder.display())
        }
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}

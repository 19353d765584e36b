//! Solves, fetches and links conda packages, in this process.

use crate::store::Recipe;
use crate::{Error, Version};
use indicatif::{DecimalBytes, MultiProgress, ProgressDrawTarget};
use rattler::install::{IndicatifReporter, Installer};
use rattler::package_cache::PackageCache;
use rattler_conda_types::{
    Channel, ChannelConfig, GenericVirtualPackage, MatchSpec, ParseStrictness, RepoDataRecord, Subdir,
};
use rattler_repodata_gateway::Gateway;
use rattler_solve::{SolveError, SolverImpl, SolverTask, resolvo::Solver};
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Fixed, not detected, so that every machine gets the same packages.
const SYSTEM: [(&str, &str); 3] = [("__unix", "0"), ("__linux", "4.18"), ("__glibc", "2.28")];

/// Builds in `draft` a prefix that will work once it is moved to `prefix`.
pub(crate) fn install(
    recipe: &Recipe,
    draft: &Path,
    prefix: &Path,
    downloads: &Path,
    quiet: bool,
) -> Result<(), Error> {
    let steps = async {
        let client = client()?;
        let records = solve(recipe, &client, downloads).await?;
        // Even a quiet run says this: it is the user who accepts the licence.
        eprintln!("{}", announcement(recipe, &records, prefix));
        let target = if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let progress = IndicatifReporter::builder()
            .with_multi_progress(MultiProgress::with_draw_target(target))
            .clear_when_done(true)
            .finish();
        Installer::new()
            .with_download_client(client)
            .with_package_cache(PackageCache::new(downloads.join("packages")))
            .with_target_platform(recipe.platform)
            .with_alternative_target_prefix(prefix)
            .with_execute_link_scripts(false)
            .with_reporter(progress)
            .install(draft, records)
            .await?;
        Outcome::Ok(())
    };
    wait_for(steps, &format!("install {}", recipe.name), recipe)
}

/// The versions that the channel has of the recipe's first package.
pub(crate) fn published_versions(recipe: &Recipe, downloads: &Path) -> Result<Vec<Version>, Error> {
    let package = recipe.packages.first().and_then(|spec| spec.split(' ').next()).unwrap_or_default();
    let steps = async {
        let spec = MatchSpec::from_str(package, ParseStrictness::Lenient)?;
        let (gateway, channel) = gateway(recipe, &client()?, downloads)?;
        let listings = gateway.query([channel], [recipe.platform, Subdir::NoArch], [spec]).await?;
        let records = listings.iter().flat_map(|listing| listing.iter());
        Ok(records.filter_map(|record| record.package_record.version.to_string().parse().ok()).collect())
    };
    wait_for(steps, &format!("list the releases of {package}"), recipe)
}

fn wait_for<T>(steps: impl Future<Output = Outcome<T>>, task: &str, recipe: &Recipe) -> Result<T, Error> {
    let outcome = tokio::runtime::Runtime::new().map_err(Into::into).and_then(|runtime| runtime.block_on(steps));
    outcome.map_err(|error| {
        let chain = std::iter::successors(Some(&*error), |error| error.source());
        let mut causes: Vec<String> = chain.map(|cause| cause.to_string().trim().to_owned()).collect();
        causes.dedup();
        let advice = if error.is::<SolveError>() {
            // The solver goes on to list every other version of the package.
            causes = causes.iter().filter_map(|cause| Some(cause.lines().next()?.to_owned())).collect();
            "the channel lacks a package of this release; choose another"
        } else {
            "check the network and the free space"
        };
        Error::Unavailable(format!(
            "cannot {task} from the channel {}: {}\n{advice}, or name a toolchain that this machine has by its path",
            recipe.channel,
            causes.join(": ")
        ))
    })
}

fn gateway(recipe: &Recipe, client: &reqwest::Client, downloads: &Path) -> Outcome<(Gateway, Channel)> {
    let channel = Channel::from_str(&recipe.channel, &ChannelConfig::default_with_root_dir(downloads.to_owned()))?;
    Ok((Gateway::builder().with_client(client.clone()).with_cache_dir(downloads.join("index")).finish(), channel))
}

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, which public packages do not need")]
fn client() -> Outcome<reqwest::Client> {
    // This fails only if a provider is already set, and any will do.
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = reqwest::Client::builder()
        .user_agent(concat!("cudatest/", env!("CARGO_PKG_VERSION")))
        .no_gzip()
        .connect_timeout(Duration::from_secs(15))
        .read_timeout(Duration::from_secs(120));
    Ok(client.build()?)
}

async fn solve(recipe: &Recipe, client: &reqwest::Client, downloads: &Path) -> Outcome<Vec<RepoDataRecord>> {
    let (gateway, channel) = gateway(recipe, client, downloads)?;
    let specs = recipe.packages.iter().map(|spec| MatchSpec::from_str(spec, ParseStrictness::Lenient));
    let specs = specs.collect::<Result<Vec<_>, _>>()?;
    let available = gateway.query([channel], [recipe.platform, Subdir::NoArch], specs.clone()).recursive(true).await?;
    let mut virtual_packages = Vec::new();
    for (name, version) in SYSTEM {
        virtual_packages.push(GenericVirtualPackage {
            name: name.parse()?,
            version: version.parse()?,
            build_string: "0".parse()?,
        });
    }
    let task = SolverTask { specs, virtual_packages, ..SolverTask::from_iter(&available) };
    let mut records = Solver.solve(task)?.records;
    records.retain(|record| !recipe.skip.iter().any(|name| name == record.package_record.name.as_normalized()));
    Ok(records)
}

fn announcement(recipe: &Recipe, records: &[RepoDataRecord], prefix: &Path) -> String {
    let packages = || records.iter().map(|record| &record.package_record);
    let licences: BTreeSet<&str> = packages().filter_map(|package| package.license.as_deref()).collect();
    let terms = if licences.iter().any(|licence| licence.contains("NVIDIA-End-User")) {
        "; using it means accepting NVIDIA's licence, the CUDA Toolkit End User License Agreement"
    } else {
        ""
    };
    format!(
        "Installing {} ({} from {}) in {}{terms}",
        recipe.name,
        DecimalBytes(packages().filter_map(|package| package.size).sum()),
        recipe.channel,
        prefix.display()
    )
}

//! How much of the machine a run may use.

use std::fs;

/// What a heavy compile needs, and what a job gets by default, with its share of the snapshots.
const BYTES_PER_COMPILE: u64 = 1 << 30;
const BYTES_PER_JOB: u64 = 3 << 29;

/// What that many compiles leave.
pub fn spare_memory(jobs: usize) -> u64 {
    memory_limit().saturating_sub(jobs as u64 * BYTES_PER_COMPILE)
}

/// As many as the cores and the memory allow, cgroup limits included.
pub fn default_jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    cores.min((memory_limit() / BYTES_PER_JOB).max(1) as usize)
}

fn memory_limit() -> u64 {
    let read = |file: &str| fs::read_to_string(file).unwrap_or_default();
    let kilobytes = read("/proc/meminfo")
        .lines()
        .find_map(|line| line.strip_prefix("MemAvailable:")?.split_whitespace().next()?.parse::<u64>().ok());
    let groups = read("/proc/self/cgroup");
    let paths = groups
        .lines()
        .filter_map(|line| line.splitn(3, ':').nth(2))
        .flat_map(|path| std::path::Path::new(path).ancestors());
    let files = paths.flat_map(|path| {
        [
            format!("/sys/fs/cgroup{}/memory.max", path.display()),
            format!("/sys/fs/cgroup/memory{}/memory.limit_in_bytes", path.display()),
        ]
    });
    files
        .filter_map(|file| read(&file).trim().parse().ok())
        .chain(kilobytes.map(|kilobytes| kilobytes << 10))
        .min()
        .unwrap_or(u64::MAX)
}

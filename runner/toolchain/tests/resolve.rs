//! Resolving against real toolchains, which are installed on first use.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use cudatest_toolchain::command::{self, Command, Selection};
use cudatest_toolchain::{Axes, Catalog, Compiler, Config, Error, Options, Version, resolve};

fn one(axes: Axes, cache: Option<&Path>) -> Result<Config, Error> {
    let options = Options { quiet: true, probe_cache: cache.map(Into::into), ..Options::default() };
    let axes = Axes { ctks: if axes.ctks.is_empty() { vec!["13.0".into()] } else { axes.ctks.clone() }, ..axes };
    Ok(resolve(&Catalog::built_in(), &axes, &options)?.configs.remove(0))
}

fn paths(path: &Path) -> Vec<String> {
    vec![path.to_str().unwrap().to_owned()]
}

fn write_script(path: &Path, body: &str) {
    fs::write(path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// The features, less those that name the machine's glibc or a patch release.
fn features(config: &Config) -> String {
    let stable =
        config.features().into_iter().filter(|name| !name.starts_with("glibc-2.") && name.matches('.').count() < 2);
    let stable: Vec<String> =
        stable.filter(|name| !(name.contains('.') && (name.starts_with("gcc") || name.starts_with("clang")))).collect();
    let known = cudatest_toolchain::feature_names(&Catalog::built_in());
    assert!(stable.iter().all(|name| known.contains(name) || name.starts_with("libcudacxx-")), "{stable:?}");
    stable.join(" ")
}

#[test]
fn features_are_lits() {
    let nvcc = Axes { hosts: vec!["gcc-12".into()], sms: vec!["80;90a".parse().unwrap()], ..Axes::default() };
    assert_eq!(
        features(&one(nvcc, None).unwrap()),
        "c++17 c++filesystem-disabled ctk-13 ctk-13.0 dylib-has-no-filesystem gcc gcc-12 glibc glibc-2 libc++ \
         libcpp-no-rtti libcudacxx-3 libcudacxx-3.0 linux long_tests no-aligned-allocation nvcc nvcc-13 nvcc-13.0 \
         pre-sm-90 pre-sm-90a profile-release"
    );
    let (compilers, ctks, hosts) = (vec![Compiler::ClangCuda], vec!["12.6".into()], vec!["clang-19".into()]);
    assert_eq!(
        features(&one(Axes { compilers, ctks, hosts, ..Axes::default() }, None).unwrap()),
        "-faligned-allocation -fsized-deallocation c++17 c++filesystem-disabled clang clang-19 ctk-12 ctk-12.6 \
         diagnose-if-support dylib-has-no-filesystem fdelayed-template-parsing glibc glibc-2 libc++ libcpp-no-rtti \
         libcudacxx-2 libcudacxx-2.5 linux long_tests modules-support pre-sm-90a profile-release"
    );
    assert_eq!(
        features(&one(Axes { compilers: vec![Compiler::Nvrtc], ..Axes::default() }, None).unwrap()),
        "c++17 ctk-13 ctk-13.0 libc++ libcpp-no-exceptions libcpp-no-rtti libcudacxx-3 libcudacxx-3.0 nvrtc nvrtc-13 \
         nvrtc-13.0 pre-sm-90a profile-release thread-safety"
    );
}

#[test]
fn a_warm_resolve_runs_nothing_yet_sees_a_change_behind_a_wrapper() {
    let folder = tempfile::tempdir().unwrap();
    let [outer, link, first, second, log, cache] =
        ["c++", "current", "first", "second", "log", "cache"].map(|name| folder.path().join(name));
    let real = one(Axes::default(), None).unwrap().host.unwrap().path.clone();
    write_script(&first, &format!("exec {real:?} \"$@\""));
    write_script(&second, &format!("exec {real:?} -DCHANGED \"$@\""));
    symlink(&first, &link).unwrap();
    write_script(&outer, &format!("echo >> {log:?}\nexec {link:?} \"$@\""));
    let identities = || {
        let config = one(Axes { hosts: paths(&outer), ..Axes::default() }, Some(&cache)).unwrap();
        [config.identity(), config.portable_identity()]
    };

    let before = identities();
    fs::remove_file(&log).unwrap();
    assert_eq!(identities(), before);
    assert!(!log.exists(), "the compiler ran again");

    fs::read_dir(&cache).unwrap().for_each(|entry| fs::write(entry.unwrap().path(), "[damaged").unwrap());
    assert_eq!(identities(), before);

    fs::remove_file(&link).unwrap();
    symlink(&second, &link).unwrap();
    let after = identities();
    assert!(after[0] != before[0] && after[1] != before[1]);
}

#[test]
fn a_toolkit_is_found_by_its_folder_its_nvcc_or_a_wrapper() {
    let known = one(Axes::default(), None).unwrap();
    let (folder, nvcc) = (tempfile::tempdir().unwrap(), known.toolkit.nvcc.as_ref().unwrap());
    let (link, wrapper) = (folder.path().join("link"), folder.path().join("wrapper"));
    symlink(nvcc, &link).unwrap();
    write_script(&wrapper, &format!("exec {nvcc:?} \"$@\""));
    for path in [&known.toolkit.root, &link, &wrapper] {
        let found = one(Axes { ctks: paths(path), ..Axes::default() }, None).unwrap();
        assert_eq!((&found.id, &found.toolkit.include), (&known.id, &known.toolkit.include));
        assert_eq!(found.identity() == known.identity(), *path != wrapper);
    }
    let error = one(Axes { ctks: paths(folder.path()), ..Axes::default() }, None).unwrap_err();
    assert!(error.to_string().contains("has no include/cuda_runtime.h") && error.exit_code() == 3, "{error}");
}

#[test]
fn a_library_is_a_release_a_checkout_or_an_include_folder() {
    let library = |libraries| one(Axes { libraries, ..Axes::default() }, None).map(|config| config.library);
    // Each of these keeps its version in another header.
    for old in ["2.1.0", "2.3.2"] {
        assert_eq!(library(vec![old.into()]).unwrap().version.to_string(), old);
    }
    let release = library(vec!["2.8.2".into()]).unwrap();
    assert_eq!(release.version, Version::new(2, 8, 2));
    assert_eq!(library(paths(&release.includes[0])).unwrap().includes, release.includes);

    let checkout = tempfile::tempdir().unwrap();
    assert_eq!(library(paths(checkout.path())).unwrap_err().exit_code(), 2);
    for part in ["libcudacxx", "cub", "thrust"] {
        fs::create_dir(checkout.path().join(part)).unwrap();
    }
    symlink(&release.includes[0], checkout.path().join("libcudacxx/include")).unwrap();
    let found = library(paths(checkout.path())).unwrap();
    assert_eq!((found.includes.len(), &found.includes[0]), (3, &release.includes[0]));
}

#[test]
fn two_libraries_of_one_version_are_told_apart_by_their_folders() {
    let folder = tempfile::tempdir().unwrap();
    let libraries = ["a", "b", "a/."].map(|name| {
        let headers = folder.path().join(name).join("cuda/std/__cccl");
        fs::create_dir_all(&headers).unwrap();
        fs::write(headers.join("version.h"), "#define CCCL_VERSION 3001004\r\n").unwrap();
        paths(&folder.path().join(name)).remove(0)
    });
    let axes = Axes {
        compilers: vec![Compiler::Nvrtc],
        ctks: vec!["13.0".into()],
        libraries: libraries.into(),
        ..Axes::default()
    };
    let configs = resolve(&Catalog::built_in(), &axes, &Options::default()).unwrap().configs;
    let ids: Vec<&str> = configs.iter().map(|config| config.id.as_str()).collect();
    assert_eq!(ids, ["nvrtc-13.0_c++17_sm90_libcudacxx-3.1.4_a", "nvrtc-13.0_c++17_sm90_libcudacxx-3.1.4_b"]);
}

#[test]
fn what_is_missing_or_broken_is_exit_code_3() {
    let folder = tempfile::tempdir().unwrap();
    let broken = folder.path().join("g++");
    write_script(&broken, "echo no licence >&2; exit 1");
    for (axes, cause) in [
        (Axes { hosts: paths(&broken), ..Axes::default() }, "no licence"),
        (Axes { hosts: paths(&folder.path().join("absent")), ..Axes::default() }, "No such file"),
        (Axes { sms: vec!["native".parse().unwrap()], ..Axes::default() }, "needs a GPU"),
    ] {
        let error = one(axes, None).unwrap_err();
        assert!(error.to_string().contains(cause) && error.exit_code() == 3, "{error}");
    }
}

#[test]
fn each_compilers_default_toolchain_passes_the_doctor() {
    let selection = || Selection { compiler: Compiler::ALL.into(), ..Selection::default() };
    for command in
        [Command::Install { names: Vec::new(), selection: selection() }, Command::Doctor { selection: selection() }]
    {
        command::run(command, &Catalog::built_in(), &Options::default()).unwrap();
    }
}

//! What cudatest makes of a driver's version, its errors and its exclusive mode. A stand-in plays the driver.

use std::process::Command;

use crate::workspace::{NVRTC, Outcome, PASSES, Workspace};

/// Runs the suite on an sm_90 GPU in exclusive mode, whose kernels end with `status`.
fn run_on_gpu(workspace: &Workspace, driver_version: u32, status: u32, options: &str) -> Outcome {
    workspace.write("driver/driver.c", include_str!("gpu_driver.c"));
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "driver.c", "-o", "libcuda.so.1"]).current_dir(workspace.path("driver"));
    compile.args([format!("-DVERSION={driver_version}"), format!("-DSTATUS={status}")]);
    assert!(compile.arg(format!("-DLOCK={:?}", workspace.path("context"))).status().unwrap().success());
    let mut command = workspace.command(&format!("run --device gpu {options}"));
    workspace.finish(command.env("LD_LIBRARY_PATH", workspace.path("driver")).env_remove("CUDA_VISIBLE_DEVICES"))
}

#[test]
fn an_older_driver_gets_a_toolkit_that_it_can_run_or_one_refusal() {
    let workspace = Workspace::with(&[("a.pass.cpp", PASSES), ("b.pass.cpp", PASSES)]);
    let run = |options: &str| run_on_gpu(&workspace, 12090, 0, options);
    assert_eq!(run("--compiler nvrtc").exits(0, "2 pass").field("a.pass.cpp", "config"), "nvrtc-12.9_c++17_sm90");

    workspace.cudatest(&format!("build {NVRTC} --sm 90 --archive new.tar")).exits(0, "");
    for options in [NVRTC, "--archive new.tar"] {
        let refused = run(&format!("{options} --quiet"));
        refused.exits(3, "release 580 or later").exits(3, "--ctk 12.9");
        assert_eq!(refused.text.matches("supports CUDA 12.9").count(), 1, "{}", refused.text);
    }
}

#[test]
fn ptx_needs_a_driver_as_new_as_its_toolkit_and_machine_code_does_not() {
    let workspace = Workspace::with(&[("a.pass.cpp", PASSES)]);
    let run = |sm: &str| run_on_gpu(&workspace, 12040, 0, &format!("--compiler nvrtc --ctk 12.9 --sm {sm}"));
    run("80-virtual").exits(3, "cannot compile the PTX of toolkit 12.9");
    // As under lit, a virtual architecture has machine code too.
    run("90-virtual").exits(0, "1 pass");
}

#[test]
fn leaked_tensor_memory_is_the_kernels_fault_and_the_watchdog_is_a_hang() {
    let workspace = Workspace::with(&[("a.pass.cpp", PASSES), ("b.runfail.cpp", PASSES)]);
    let leaked = run_on_gpu(&workspace, 13000, 721, NVRTC);
    leaked.has("a.pass.cpp", "fail", "the device half failed").has("b.runfail.cpp", "pass", "");
    let stopped = run_on_gpu(&workspace, 13000, 702, NVRTC);
    stopped.has("a.pass.cpp", "timeout", "the driver stopped").has("b.runfail.cpp", "timeout", "the driver stopped");
}

#[test]
fn a_script_finds_an_exclusive_gpu_free_after_an_nvrtc_test() {
    let workspace = Workspace::with(&[("kernel.pass.cpp", &format!("// REQUIRES: nvrtc\n{PASSES}"))]);
    let context = workspace.path("context");
    workspace.write(
        "suite/script.sh.cpp",
        format!("// RUN: test -e {context:?}\n// RUN: flock --nonblock {context:?} true\n"),
    );
    run_on_gpu(&workspace, 13000, 0, "--compiler nvrtc,nvcc --ctk 13.0 -j 1").exits(0, "2 pass, 2 unsupported");
}

//! What `--keep` leaves behind.

use std::process::Command;

use crate::workspace::{NVCC, NVRTC, PASSES, Workspace};

#[test]
fn a_kept_script_has_a_name_to_guess_and_shows_the_fault() {
    let races = "// LAUNCH: threads=2\n__device__ int shared;\nint main(int, char**) {\n#ifdef __CUDA_ARCH__\n++shared;\n#endif\nreturn 0;\n}";
    let workspace = Workspace::with(&[("in/races.pass.cpp", races), ("sound.pass.cpp", PASSES)]);
    for (run, compiler) in [(1, NVRTC), (2, NVCC)] {
        workspace.cudatest(&format!("run {compiler} --keep kept")).exits(1, "1 pass, 1 fail");
        let replay = |test: &str| {
            let script = workspace.path(format!("kept/cudatest-00000{run}/run-{test}_pass_cpp/run.sh"));
            workspace.finish(&mut Command::new(script))
        };
        replay("in_races").exits(1, "data race");
        replay("sound").exits(0, "");
    }
}

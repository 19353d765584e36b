//! The shared build cache, against a real S3 server on loopback.

use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::optimisers;
use crate::workspace::{NVCC, NVRTC, Outcome, PASSES, Workspace, wait_until};

const KEY_ID: &str = "cudatest";
const SECRET: &str = "only-for-this-test";
const TEST: &str = "a.pass.cpp";

fn free_ports<const N: usize>() -> [u16; N] {
    let listeners = [(); N].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    listeners.map(|listener| listener.local_addr().unwrap().port())
}

/// SeaweedFS with the bucket `builds`.
struct Server {
    process: Child,
    s3_port: u16,
    filer_port: u16,
    _folder: Workspace,
}

impl Server {
    fn start() -> Self {
        let (folder, ports) = (Workspace::empty(), free_ports::<8>());
        let mut weed = Command::new("weed");
        weed.args(["server", "-dir=.", "-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"]);
        weed.args(["-volume.max=100", "-volume.minFreeSpace=0", "-s3.port.iceberg=0", "-master.electionTimeout=1s"]);
        weed.args(["-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock"]);
        for (service, ports) in ["s3", "filer", "master", "volume"].into_iter().zip(ports.chunks(2)) {
            weed.args([format!("-{service}.port={}", ports[0]), format!("-{service}.port.grpc={}", ports[1])]);
        }
        weed.env("AWS_ACCESS_KEY_ID", KEY_ID).env("AWS_SECRET_ACCESS_KEY", SECRET).current_dir(folder.path(""));
        let process = weed.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("SeaweedFS's `weed` is on PATH");
        let mut server = Self { process, s3_port: ports[0], filer_port: ports[2], _folder: folder };
        wait_until("SeaweedFS has the bucket", || {
            assert_eq!(server.process.try_wait().unwrap(), None, "SeaweedFS stopped");
            TcpStream::connect(("127.0.0.1", server.s3_port)).is_ok()
                && server.filer("PUT /buckets/builds/ready", "yes").is_ok_and(|reply| reply.contains(" 201 "))
        });
        // While the bucket's volumes are made, writes through S3 stall or fail.
        wait_until("SeaweedFS takes writes through S3", || {
            warnings(&run_in(&Workspace::with(&[("ready.pass.cpp", PASSES)]), server.s3_port, SECRET, NVRTC)) == 0
        });
        server
    }

    /// Asks the file service beneath S3, which needs no signature.
    fn filer(&self, request: &str, body: &str) -> io::Result<String> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.filer_port))?;
        write!(
            stream,
            "{request} HTTP/1.0\r\nAccept: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )?;
        io::read_to_string(stream)
    }

    /// Every object under `folder`, with its time and content hash.
    fn objects(&self, folder: &str) -> Vec<Value> {
        let reply = self.filer(&format!("GET {folder}/?limit=10000"), "").unwrap();
        let listing: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
        let entries = listing["Entries"].as_array().cloned().unwrap_or_default().into_iter();
        let expand = |entry: Value| match entry["FileSize"].as_u64() {
            Some(0) => self.objects(entry["FullPath"].as_str().unwrap()),
            _ => vec![entry],
        };
        entries.flat_map(expand).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Runs a test that returns `value` from a new checkout with an empty local cache.
fn run_checkout(value: i32, port: u16, secret: &str, options: &str) -> Outcome {
    let source = "#include \"value.h\"\nint main(int, char**) { return VALUE; }\n";
    let header = format!("#define VALUE {value}\n");
    run_in(&Workspace::with(&[(TEST, source), ("value.h", &header)]), port, secret, options)
}

fn run_in(workspace: &Workspace, port: u16, secret: &str, options: &str) -> Outcome {
    let mut command = workspace.command(&format!("run suite --remote-cache s3://builds/ci {options}"));
    command.env("AWS_ENDPOINT_URL_S3", format!("http://127.0.0.1:{port}")).env("NO_PROXY", "127.0.0.1");
    command.env("AWS_ACCESS_KEY_ID", KEY_ID).env("AWS_SECRET_ACCESS_KEY", secret).env_remove("AWS_SESSION_TOKEN");
    workspace.finish(&mut command)
}

fn warnings(outcome: &Outcome) -> usize {
    outcome.text.matches("warning: the remote cache").count()
}

#[test]
#[ignore = "needs SeaweedFS's `weed` on PATH"]
fn checkouts_share_builds_through_s3() {
    let server = Server::start();
    another_checkout_is_spared_the_optimisers_and_starts_with_the_slowest(server.s3_port);
    let run = |value, options: &str| {
        let outcome = run_checkout(value, server.s3_port, SECRET, options);
        assert_eq!((outcome.code, warnings(&outcome)), (value, 0), "{}", outcome.text);
        outcome
    };
    for compiler in [NVCC, NVRTC] {
        assert!(!run(0, compiler).cached(TEST));
        let second = run(0, &format!("{compiler} --remote-cache-read-only"));
        assert!(second.cached(TEST), "{}", second.results[TEST]);
        assert_eq!(second.events.last().unwrap()["cache"]["misses"], 0);
    }

    let stored = server.objects("/buckets/builds/ci");
    assert!(!stored.is_empty());
    let edited = run(1, &format!("{NVRTC} --remote-cache-read-only"));
    assert!(!edited.has(TEST, "fail", "returned 1").cached(TEST));
    assert_eq!(server.objects("/buckets/builds/ci"), stored, "a read-only run wrote to the store");

    let refused = run_checkout(0, server.s3_port, "wrong", NVRTC);
    assert_eq!((refused.code, warnings(&refused), refused.cached(TEST)), (0, 1, false), "{}", refused.text);
}

/// A part of the test above, since a server is slow to start.
fn another_checkout_is_spared_the_optimisers_and_starts_with_the_slowest(port: u16) {
    let run = |lead: &str| {
        // Both its name and its length would put the quick test first.
        let quick = format!("#include \"header.h\"\nstruct {} {{}};\n{PASSES}", "X".repeat(3000));
        let workspace = Workspace::with(&[("0_quick.pass.cpp", &quick)]);
        optimisers::write_suite(&workspace, lead, 0);
        // Enough work for the host compiler alone that a busy machine cannot reverse the order.
        let host_work = "#ifndef __CUDA_ARCH__\n#include <regex>\nstd::regex pattern(\"a\");\n#endif\n";
        let slow = format!("{host_work}{}", workspace.read(&format!("suite/{TEST}")));
        workspace.write(format!("suite/{TEST}"), slow);
        run_in(&workspace, port, SECRET, &format!("{NVCC} -j 1 -v"))
    };
    let first_test = |outcome: &Outcome| outcome.events.iter().find_map(|event| event.get("test").cloned()).unwrap();
    assert_eq!(first_test(run("").exits(0, "2 pass")), "0_quick.pass.cpp");
    let edited = run("struct Unused {};");
    assert_eq!(first_test(edited.exits(0, optimisers::USED)), TEST);
}

#[test]
fn an_unreachable_store_costs_one_warning_and_a_few_seconds() {
    let workspace = Workspace::with(&[("a.pass.cpp", PASSES), ("b.pass.cpp", PASSES), ("c.pass.cpp", PASSES)]);
    let began = Instant::now();
    workspace.cudatest(&format!("run suite --no-cache {NVRTC}")).exits(0, "3 pass");
    let without_store = began.elapsed();

    let ([closed_port], began) = (free_ports(), Instant::now());
    let outcome = run_in(&workspace, closed_port, SECRET, NVRTC);
    assert_eq!(warnings(outcome.exits(0, "3 pass")), 1, "{}", outcome.text);
    assert!(began.elapsed() < 3 * without_store + Duration::from_secs(10), "{:?}", began.elapsed());
}

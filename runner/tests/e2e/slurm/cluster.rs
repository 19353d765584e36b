//! A real Slurm of two nodes, on loopback, with its own key and configuration.

use std::fs::{self, File};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command};

use crate::workspace::{Workspace, wait_until};

pub struct Cluster {
    daemons: Vec<Child>,
    files: Workspace,
}

impl Cluster {
    /// Node `one` has a schedulable `h100`. The only `t4` is in a node that never comes up.
    pub fn start() -> Self {
        let files = Workspace::empty();
        let folder = files.path("").display().to_string();
        let listeners = [(); 4].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [controller, one, two, absent] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let user = String::from_utf8(Command::new("id").arg("-un").output().unwrap().stdout).unwrap();
        let node = "NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=1 RealMemory=1000";
        files.write(
            "slurm.conf",
            format!(
                "ClusterName=cudatest\nSlurmctldHost=localhost(127.0.0.1)\nSlurmctldPort={controller}\n\
                 SlurmUser={user}SlurmdUser={user}AuthInfo=socket={folder}munge.socket\n\
                 CommunicationParameters=NoCtldInAddrAny,NoInAddrAny\nProctrackType=proctrack/linuxproc\n\
                 SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nSlurmdParameters=config_overrides\n\
                 SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1\nGresTypes=gpu\n\
                 StateSaveLocation={folder}state\nSlurmdSpoolDir={folder}spool-%n\n\
                 SlurmctldPidFile={folder}controller.pid\nSlurmdPidFile={folder}%n.pid\n\
                 NodeName=one Port={one} {node} Gres=gpu:h100:1\nNodeName=two Port={two} {node}\n\
                 NodeName=absent Port={absent} {node} Gres=gpu:t4:1 State=DOWN\n\
                 PartitionName=all Nodes=ALL Default=YES State=UP\n"
            ),
        );
        files.write("gres.conf", "NodeName=one Name=gpu Type=h100 File=/dev/null\n");
        files.write("munge.key", blake3::hash(folder.as_bytes()).as_bytes());
        fs::set_permissions(files.path("munge.key"), fs::Permissions::from_mode(0o600)).unwrap();
        // munged insists that anyone can reach its socket.
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();

        let mut cluster = Self { daemons: Vec::new(), files };
        let munge = "-F --key-file=munge.key --pid-file=munge.pid --seed-file=munge.seed --socket=munge.socket";
        cluster.start_daemon("munged", &munge.replace('=', &format!("={folder}")));
        cluster.wait_until("munged listens", |cluster| cluster.files.path("munge.socket").exists());
        cluster.start_daemon("slurmctld", "-D");
        cluster.start_daemon("slurmd", "-D -N one");
        cluster.start_daemon("slurmd", "-D -N two");
        cluster.wait_until("both nodes are idle", |cluster| {
            cluster.ask("sinfo -h -N -o %T").matches("idle\n").count() == 2
        });
        cluster
    }

    pub fn configuration(&self) -> PathBuf {
        self.files.path("slurm.conf")
    }

    fn start_daemon(&mut self, name: &str, options: &str) {
        let program = which::which(name).or_else(|_| which::which_in(name, Some("/usr/sbin"), "/"));
        let program = program.unwrap_or_else(|_| panic!("this test needs {name}; install slurm-wlm and munge"));
        let log = File::options().create(true).append(true).open(self.files.path("daemons.log")).unwrap();
        let mut daemon = Command::new(program);
        daemon.args(options.split(' ')).env("SLURM_CONF", self.configuration()).current_dir(self.files.path(""));
        self.daemons.push(daemon.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    }

    fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        wait_until(what, || {
            let all_alive = self.daemons.iter_mut().all(|daemon| daemon.try_wait().unwrap().is_none());
            assert!(all_alive, "a daemon ended:\n{}", self.files.read("daemons.log"));
            holds(self)
        });
    }

    /// What one of Slurm's commands prints.
    pub fn ask(&self, line: &str) -> String {
        let words: Vec<&str> = line.split(' ').collect();
        let output = Command::new(words[0]).args(&words[1..]).env("SLURM_CONF", self.configuration()).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if std::thread::panicking() && self.daemons.len() > 1 {
            // Jobs would outlive their daemons.
            self.ask("scancel --me");
            std::thread::sleep(std::time::Duration::from_secs(2));
        }
        for daemon in self.daemons.iter_mut().rev() {
            let _ = daemon.kill();
            let _ = daemon.wait();
        }
    }
}

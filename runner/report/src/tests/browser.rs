//! Headless Chromium, driven through its DevTools protocol over a pipe.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Written;

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    last_id: u64,
    /// That of the page, once there is one.
    session: Option<Value>,
}

impl Browser {
    /// Opens the report's page in a window of this width, with the helpers of page.js in it.
    pub fn open(written: &Written, width: u32) -> Self {
        // Chromium takes commands on descriptor 3 and answers on 4.
        let mut chromium = Command::new("sh");
        chromium.args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"]);
        chromium.arg(env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
        chromium.args(["--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"]);
        chromium.arg("--host-resolver-rules=MAP * ~NOTFOUND");
        // Chromium refuses to start as root with its sandbox on.
        if written.folder.path().metadata().unwrap().uid() == 0 {
            chromium.arg("--no-sandbox");
        }
        chromium.arg(format!("--user-data-dir={}", written.path("profile").display()));
        let mut process = chromium.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, last_id: 0, session: None };

        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser.call("Target.attachToTarget", json!({"targetId": target["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        let window = json!({"width": width, "height": 1000, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", window);
        browser.load("Page.navigate", json!({"url": format!("file://{}", written.path("page.html").display())}));
        browser
    }

    fn try_call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": params});
        self.session.iter().for_each(|session| command["sessionId"] = session.clone());
        write!(self.process.stdin.as_mut().unwrap(), "{command}\0").expect("Chromium is running");
        loop {
            let mut message = Vec::new();
            self.replies.read_until(0, &mut message).unwrap();
            assert_eq!(message.pop(), Some(0), "Chromium has ended, or is not on PATH or in CHROMIUM");
            let message: Value = serde_json::from_slice(&message).unwrap();
            if message["id"] == self.last_id {
                return message;
            }
        }
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.try_call(method, params);
        assert!(reply["error"].is_null() && reply["result"]["exceptionDetails"].is_null(), "{method}: {reply:#}");
        reply["result"].take()
    }

    /// The value of a script in the page.
    #[track_caller]
    pub fn ask(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true}))["result"]["value"].take()
    }

    /// Calls a method that leads to another document, and waits until that has loaded.
    pub fn load(&mut self, method: &str, params: Value) {
        let (left, began) = (self.ask("performance.timeOrigin"), Instant::now());
        self.call(method, params);
        let has_loaded =
            json!({"expression": format!("performance.timeOrigin !== {left} && document.readyState === 'complete'")});
        while self.try_call("Runtime.evaluate", has_loaded.clone())["result"]["result"]["value"] != true {
            assert!(began.elapsed() < Duration::from_secs(120), "the page did not load");
            std::thread::sleep(Duration::from_millis(20));
        }
        // A page that comes back from the browser's cache still has them.
        if self.ask("typeof checkPage") == "undefined" {
            self.ask(include_str!("page.js"));
        }
    }

    /// Presses real keys, so that the browser moves the focus as it does for a person.
    pub fn press_keys(&mut self, keys: &[&str]) {
        let codes = [("Tab", 9), ("Enter", 13), ("Escape", 27), ("End", 35), ("ArrowUp", 38), ("ArrowRight", 39)];
        for key in keys {
            let (_, code) = codes.iter().find(|(name, _)| name == key).unwrap();
            for kind in ["rawKeyDown", "keyUp"] {
                self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key, "windowsVirtualKeyCode": code}));
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends, with its helper processes, when its pipe closes.
        self.process.stdin = None;
        let _ = self.process.wait();
    }
}

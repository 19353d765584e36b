//! The store against small servers on loopback.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpListener;
use std::sync::atomic::AtomicUsize;

use object_store::ClientOptions;
use object_store::client::{HttpClient, HttpConnector, ReqwestConnector};

use super::*;

const URL: &str = "s3://bucket/prefix";
const KEYS: [(&str, &str); 2] = [("AWS_ACCESS_KEY_ID", "test"), ("AWS_SECRET_ACCESS_KEY", "test")];

/// The client insists on TLS for a web identity, which the servers here lack.
#[derive(Debug)]
struct PlainHttp;

impl HttpConnector for PlainHttp {
    fn connect(&self, options: &ClientOptions) -> object_store::Result<HttpClient> {
        ReqwestConnector::default().connect(&options.clone().with_allow_http(true))
    }
}

fn open(endpoint: &str, variables: &[(&str, &str)]) -> Remote {
    let variables = [variables, &[("AWS_ENDPOINT_URL", endpoint)]].concat();
    let environment = |name: &str| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into());
    let mut settings = Settings::new(URL, false, environment).unwrap();
    // Whatever the code under test does, a request for a machine's role must stay on loopback.
    if environment("AWS_EC2_METADATA_SERVICE_ENDPOINT").is_none() {
        settings.builder = settings.builder.with_metadata_endpoint(format!("{endpoint}/unasked"));
    }
    settings.builder = settings.builder.with_http_connector(PlainHttp);
    Remote::open_with(URL, false, settings).unwrap()
}

fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    (listener, endpoint)
}

/// Answers each request's head with a status and a body. Returns the server's address.
fn serve(answer: impl Fn(&str) -> (u16, String) + Send + 'static) -> String {
    let (listener, endpoint) = listen();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let (mut reader, mut head) = (BufReader::new(&stream), String::new());
            while reader.read_line(&mut head).is_ok_and(|length| length > 2) {}
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            reader.read_exact(&mut vec![0; length.unwrap_or(0)]).unwrap();
            let (status, body) = answer(&head);
            let fields = "Connection: close\r\nETag: \"1\"\r\nLast-Modified: Thu, 01 Jan 2026 00:00:00 GMT";
            write!(stream, "HTTP/1.1 {status} X\r\n{fields}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        }
    });
    endpoint
}

/// A store that accepts connections and never answers.
fn silent_store() -> (TcpListener, Remote) {
    let (listener, endpoint) = listen();
    (listener, open(&endpoint, &KEYS))
}

#[test]
fn a_burst_of_503_costs_only_the_entries_asked_for_meanwhile() {
    let (is_overloaded, uploads) = (Arc::new(AtomicBool::new(true)), Arc::new(AtomicUsize::new(0)));
    let (overloaded, uploaded) = (is_overloaded.clone(), uploads.clone());
    let endpoint = serve(move |head| match overloaded.load(Relaxed) {
        true => (503, "<Error><Code>SlowDown</Code></Error>".into()),
        false => {
            uploaded.fetch_add(head.starts_with("PUT").into(), Relaxed);
            (200, "entry".into())
        }
    });
    let remote = open(&endpoint, &KEYS);
    assert_eq!(remote.get("a"), None);
    is_overloaded.store(false, Relaxed);
    assert_eq!(remote.get("a").as_deref(), Some(&b"entry"[..]));
    remote.put("b", vec![1]);
    remote.finish();
    assert_eq!((uploads.load(Relaxed), remote.state.warned.is_completed()), (1, false));
}

#[test]
fn keys_come_from_a_web_identity_a_container_or_the_machines_role() {
    let endpoint = serve(|head| {
        let (secret, expiry) = ("secret", "2100-01-01T00:00:00Z");
        let json = |id| {
            format!(r#"{{"AccessKeyId":"{id}","SecretAccessKey":"{secret}","Token":"t","Expiration":"{expiry}"}}"#)
        };
        let body = match head.split([' ', '?']).nth(1).unwrap() {
            "/sts" if head.contains("WebIdentityToken=proof") && head.contains("RoleArn=builder") => format!(
                "<R><AssumeRoleWithWebIdentityResult><Credentials><AccessKeyId>web</AccessKeyId>\
                 <SecretAccessKey>{secret}</SecretAccessKey><SessionToken>t</SessionToken><Expiration>{expiry}</Expiration>\
                 </Credentials></AssumeRoleWithWebIdentityResult></R>"
            ),
            "/pod" if head.contains("authorization: proof") => json("container"),
            "/role/latest/api/token" => "token".into(),
            "/role/latest/meta-data/iam/security-credentials/" => "builder".into(),
            "/role/latest/meta-data/iam/security-credentials/builder" => json("machine"),
            // The entry is the id of the key that signed the request for it.
            "/bucket/prefix/a" => head.split("Credential=").nth(1).unwrap().split('/').next().unwrap().into(),
            _ => return (403, String::new()),
        };
        (200, body)
    });
    let token = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&token, "proof").unwrap();
    let (token, [sts, pod, role]) =
        (token.path().to_str().unwrap(), ["sts", "pod", "role/"].map(|path| format!("{endpoint}/{path}")));
    let web = [("AWS_WEB_IDENTITY_TOKEN_FILE", token), ("AWS_ROLE_ARN", "builder"), ("AWS_ENDPOINT_URL_STS", &sts)];
    let container = [("AWS_CONTAINER_CREDENTIALS_FULL_URI", &*pod), ("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", token)];
    let machine = [("AWS_EC2_METADATA_SERVICE_ENDPOINT", &*role)];
    let keys_and_web = [&KEYS[..], &web].concat();
    for (variables, signer) in
        [(&web[..], "web"), (&container, "container"), (&machine, "machine"), (&keys_and_web, "test")]
    {
        assert_eq!(open(&endpoint, variables).get("a").as_deref(), Some(signer.as_bytes()));
    }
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

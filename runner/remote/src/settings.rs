//! Where the store is and how to sign for it: a URL and the usual `AWS_*` variables.

use std::time::Duration;

use object_store::aws::{AmazonS3, AmazonS3Builder, AmazonS3ConfigKey as Key};
use object_store::path::Path;
use object_store::{BackoffConfig, ClientOptions, RetryConfig};
use reqwest::Url;

use crate::Error;

/// A read that fails later than this is not tried again, since a build waits for it. Uploads run in the background.
const RETRY_WINDOW: Duration = Duration::from_millis(1500);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const TRANSFER_TIMEOUT: Duration = Duration::from_secs(60);

/// The ways to get the keys of a role, in the order that AWS's own tools try them. Each needs all of its variables.
const ROLE_SOURCES: [&[(&str, Key)]; 4] = [
    &[("AWS_WEB_IDENTITY_TOKEN_FILE", Key::WebIdentityTokenFile), ("AWS_ROLE_ARN", Key::RoleArn)],
    &[("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", Key::ContainerCredentialsRelativeUri)],
    &[
        ("AWS_CONTAINER_CREDENTIALS_FULL_URI", Key::ContainerCredentialsFullUri),
        ("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", Key::ContainerAuthorizationTokenFile),
    ],
    // A machine's own role is used only when asked for. A job with no secrets must not gain the runner's.
    &[("AWS_EC2_METADATA_SERVICE_ENDPOINT", Key::MetadataEndpoint)],
];
const ROLE_OPTIONS: [(&str, Key); 2] =
    [("AWS_ROLE_SESSION_NAME", Key::RoleSessionName), ("AWS_ENDPOINT_URL_STS", Key::StsEndpoint)];

pub struct Settings {
    pub prefix: Path,
    pub builder: AmazonS3Builder,
    plain_http: bool,
}

impl Settings {
    pub fn new(url: &str, read_only: bool, environment: impl Fn(&str) -> Option<String>) -> Result<Self, Error> {
        // CI engines give an untrusted branch its secrets as empty variables.
        let variable = |name: &'static str| {
            let value = environment(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
            match value {
                Some(value) if !value.bytes().all(|byte| byte.is_ascii_graphic()) => Err(Error::Variable(name)),
                value => Ok(value),
            }
        };
        let (bucket, prefix) = split(url).ok_or_else(|| Error::Url(url.to_owned()))?;
        let mut builder = AmazonS3Builder::new().with_bucket_name(bucket);
        if let Some(region) = variable("AWS_REGION")?.or(variable("AWS_DEFAULT_REGION")?) {
            if !is_name(&region) {
                return Err(Error::Variable("AWS_REGION"));
            }
            builder = builder.with_region(region);
        }
        let mut plain_http = false;
        if let Some(given) =
            variable("AWS_ENDPOINT_URL_S3")?.or(variable("AWS_ENDPOINT_URL")?).or(variable("AWS_ENDPOINT")?)
        {
            let endpoint = Url::parse(&given).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            let endpoint = endpoint.ok_or(Error::Endpoint(given))?;
            plain_http = endpoint.scheme() == "http";
            builder = builder.with_endpoint(endpoint);
        }
        if let Some(token) = variable("AWS_SESSION_TOKEN")? {
            builder = builder.with_token(token);
        }
        let given = |&(name, key): &(&str, Key)| {
            let value = environment(name).map(|value| value.trim().trim_end_matches('/').to_owned());
            Some((key, value.filter(|value| !value.is_empty())?))
        };
        let role = ROLE_SOURCES.iter().find_map(|source| source.iter().map(given).collect::<Option<Vec<_>>>());
        let builder = match (variable("AWS_ACCESS_KEY_ID")?, variable("AWS_SECRET_ACCESS_KEY")?) {
            (Some(id), Some(secret)) => builder.with_access_key_id(id).with_secret_access_key(secret),
            (None, None) if role.is_some() => {
                let settings = role.into_iter().flatten().chain(ROLE_OPTIONS.iter().filter_map(given));
                settings.fold(builder, |builder, (key, value)| builder.with_config(key, value))
            }
            // Without any keys the client would be set up to ask the instance metadata service for some.
            (None, None) if read_only => {
                builder.with_access_key_id("").with_secret_access_key("").with_skip_signature(true)
            }
            _ => return Err(Error::Keys),
        };
        Ok(Self { prefix, builder, plain_http })
    }

    /// `silence` bounds the wait for each piece of an answer. It is `None` for uploads, which are answered only at their end.
    pub fn connect(&self, silence: Option<Duration>) -> Result<AmazonS3, Error> {
        let options = ClientOptions::new()
            .with_allow_http(self.plain_http)
            .with_connect_timeout(CONNECT_TIMEOUT)
            .with_timeout(TRANSFER_TIMEOUT)
            .with_read_timeout(silence.unwrap_or(TRANSFER_TIMEOUT));
        let backoff = BackoffConfig { max_backoff: RETRY_WINDOW / 3, ..BackoffConfig::default() };
        let (max_retries, retry_timeout) = if silence.is_some() { (3, RETRY_WINDOW) } else { (10, TRANSFER_TIMEOUT) };
        let retry = RetryConfig { backoff, max_retries, retry_timeout };
        self.builder.clone().with_client_options(options).with_retry(retry).build().map_err(|e| Error::Setup(e.into()))
    }
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
}

fn split(url: &str) -> Option<(&str, Path)> {
    let rest = url.strip_prefix("s3://")?;
    let (bucket, prefix) = rest.split_once('/').unwrap_or((rest, ""));
    Some((is_name(bucket).then_some(bucket)?, Path::parse(prefix).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYS: [(&str, &str); 2] = [("AWS_ACCESS_KEY_ID", "id"), ("AWS_SECRET_ACCESS_KEY", "secret\n")];

    fn settings(url: &str, read_only: bool, variables: &[(&str, &str)]) -> Result<Settings, Error> {
        Settings::new(url, read_only, |name| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into()))
    }

    #[test]
    fn a_url_is_a_bucket_and_a_prefix() {
        assert_eq!(settings("s3://bucket/a/b/", false, &KEYS).unwrap().prefix.as_ref(), "a/b");
        assert_eq!(settings("s3://bucket", false, &KEYS).unwrap().prefix.as_ref(), "");
        for url in ["bucket/a", "gs://bucket", "s3://", "s3://a b/c", "s3://bucket/../other"] {
            assert!(matches!(settings(url, false, &KEYS), Err(Error::Url(_))), "{url}");
        }
    }

    #[test]
    fn without_keys_reading_is_unsigned_and_writing_is_refused() {
        let empty = KEYS.map(|(name, _)| (name, ""));
        let unsigned = settings("s3://bucket", true, &empty).unwrap().builder;
        assert_eq!(unsigned.get_config_value(&Key::SkipSignature).as_deref(), Some("true"));
        assert!(matches!(settings("s3://bucket", false, &empty), Err(Error::Keys)));
        assert!(matches!(settings("s3://bucket", true, &KEYS[..1]), Err(Error::Keys)));
    }

    #[test]
    fn an_endpoint_needs_its_scheme() {
        let bare = settings("s3://bucket", true, &[("AWS_ENDPOINT_URL", "localhost:9000")]);
        assert!(matches!(bare, Err(Error::Endpoint(_))));
    }
}

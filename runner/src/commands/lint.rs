pub fn lint(_: &crate::cli::Tests) -> anyhow::Result<u8> {
    anyhow::bail!("x")
}

//! `clutch disc`.

#[derive(clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this build cannot write discs")
    }
}

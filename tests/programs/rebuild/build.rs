//! Packs the manifest that `MANIFEST` names, which must be `art.toml` and list `hero`.

fn main() {
    println!("cargo::rerun-if-env-changed=MANIFEST");
    clutch_assets::build(std::env::var_os("MANIFEST").unwrap_or("art.toml".into()));
}

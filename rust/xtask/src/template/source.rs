//! Debian's source of Godot, with the libraries that Debian strips from it put back. None of the engine's own code is changed.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::godot::apt::{Apt, STABLE, SUITE, Wanted};
use crate::{files, process};

/// Each source package, the folder of it that Godot bundles, and where under `thirdparty`.
const LIBRARIES: [(&str, &str, &str); 6] = [
    ("freetype", "", "freetype"),
    ("zlib", "", "zlib"),
    ("libpng1.6", "", "libpng"),
    ("mbedtls", "", "mbedtls"),
    ("libzstd", "lib", "zstd"),
    ("brotli", "c", "brotli"),
];
/// Godot keeps two files of its own in the mbedtls folder, and they went with it.
const OWN_FILES: [(&str, &str); 3] = [
    ("mbedtls/include/godot_core_mbedtls_config.h", include_str!("mbedtls_config.h")),
    ("mbedtls/library/godot_core_mbedtls_platform.c", include_str!("mbedtls_platform.c")),
    ("certs/ca-bundle.crt", ""),
];

/// Returns the engine's folder within `work`. One that an interrupted build left is used again.
pub fn unpacked(work: &Path, version: &str) -> Result<PathBuf> {
    let (engine, ready) = (work.join("godot"), work.join("ready"));
    if ready.exists() {
        return Ok(engine);
    }
    files::remove(work)?;
    let archives = files::create_folder(work.join("archives"))?;
    // Testing's libpng changes faster than mirrors follow it.
    let with_suite = |package| format!("{package}/{}", if package == "libpng1.6" { STABLE } else { SUITE });
    let packages = Vec::from_iter(LIBRARIES.iter().map(|library| library.0).chain(["godot"]).map(with_suite));
    Apt::private(work.join("apt"), Wanted::Sources)?.download_sources(&packages, &archives)?;
    unpack(&archives, &format!("godot_{version}"), "", &engine)
        .context("Debian's source is not of this engine's version: delete the cache's copy of Godot, to fetch a newer one")?;
    let bundled = engine.join("thirdparty");
    for (package, folder, place) in LIBRARIES {
        unpack(&archives, &format!("{package}_"), folder, &bundled.join(place))?;
    }
    let png_settings = files::read(&bundled.join("libpng/scripts/pnglibconf.h.prebuilt"))?;
    files::write(&bundled.join("libpng/pnglibconf.h"), &png_settings)?;
    for (name, text) in OWN_FILES {
        files::write(&bundled.join(name), text.as_bytes())?;
    }
    files::write(&ready, b"")?;
    Ok(engine)
}

/// One folder of the upstream archive whose name starts with `prefix`.
fn unpack(archives: &Path, prefix: &str, folder: &str, into: &Path) -> Result<()> {
    let is_wanted =
        |name: &String| name.starts_with(prefix) && name.contains(".orig.tar.") && !name.ends_with(".asc");
    let name = files::list(archives)?
        .into_iter()
        .find(is_wanted)
        .with_context(|| format!("no source starts with {prefix}"))?;
    let mut tar = Command::new("tar");
    tar.arg("--extract")
        .arg("--file")
        .arg(archives.join(name))
        .arg("--directory")
        .arg(files::create_folder(into.into())?);
    if folder.is_empty() {
        tar.arg("--strip-components=1");
    } else {
        tar.args([
            "--strip-components=2",
            "--wildcards",
            "--no-wildcards-match-slash",
            &format!("*/{folder}"),
        ]);
    }
    process::stdout(&mut tar).map(drop)
}

//! How each platform's libraries are compiled and linked.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::{Context, Result, anyhow};
use fat_macho::FatWriter;

use super::target::Target;
use super::toolchain::Toolchain;
use crate::files::{self, Tree};
use crate::{cargo, workspace};

/// What Godot's own builds need.
pub const GLIBC: &str = "2.28";
/// As the engine's web builds are made.
const WEB_FLAGS: [&str; 5] = [
    "-Clink-arg=-sSIDE_MODULE=2",
    "-Cllvm-args=-enable-emscripten-cxx-exceptions=0",
    "-Zdefault-visibility=hidden",
    "-Zlink-native-libraries=no",
    "-Zemscripten-wasm-eh=false",
];
/// Players wait for the download, so only the maths is built for speed.
const WEB_PROFILE: [&str; 3] = ["opt-level='s'", "lto=true", "package.sightline-core.opt-level=3"];
/// The linker signs the library, and stripping it afterwards would break the signature.
const MACOS_FLAGS: [&str; 7] = [
    "-Cstrip=none",
    "-Clink-arg=-S",
    "-Clink-arg=-adhoc_codesign",
    "-Clink-arg=-install_name",
    "-Clink-arg=@rpath/libsightline.dylib",
    // Room for a game's own signature.
    "-Clink-arg=-headerpad",
    "-Clink-arg=0x1000",
];

pub fn build(targets: &[Target]) -> Result<Tree> {
    let toolchain = Toolchain::get(targets)?;
    // One run of Cargo builds the two architectures of a system side by side. Most of a build is on one
    // core, so the web's, which cannot share a run, go on beside the rest.
    let runs: Vec<_> = targets.chunk_by(|a, b| a.os() == b.os() && a.is_desktop()).collect();
    let (started, has_failed) = (AtomicUsize::new(1), AtomicBool::new(false));
    let build_all = |is_web: bool| {
        let mut libraries = Tree::new();
        let own = runs.iter().filter(|run| (run[0].os() == "web") == is_web);
        for &run in own.take_while(|_| !has_failed.load(Ordering::Relaxed)) {
            let names = run.iter().map(|target| target.name()).collect::<Vec<_>>().join(" and ");
            eprintln!("[{}/{}] Building for {names}", started.fetch_add(1, Ordering::Relaxed), runs.len());
            libraries.extend(
                build_run(&toolchain, run)
                    .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
                    .with_context(|| format!("the library for {names}"))?,
            );
        }
        anyhow::Ok(libraries)
    };
    std::thread::scope(|scope| {
        let web = scope.spawn(|| build_all(true));
        let mut libraries = build_all(false)?;
        libraries.extend(web.join().map_err(|_| anyhow!("the web's build panicked"))??);
        Ok(libraries)
    })
}

fn build_run(toolchain: &Toolchain, targets: &[Target]) -> Result<Tree> {
    let mut command = cargo_for(toolchain, targets, "build")?;
    command
        .args(["--release", "--package=sightline"])
        .args((!targets[0].is_desktop()).then_some("--no-default-features"));
    let built =
        cargo::artifacts(&mut command)?.into_iter().filter(|artifact| artifact.target.name == "sightline");
    let built: Vec<_> = built.flat_map(|artifact| artifact.filenames).collect();
    let mut libraries = Tree::new();
    for target in targets {
        let name = target.library();
        let read = |triple: &&str| {
            let is_ours = |path: &&cargo_metadata::camino::Utf8PathBuf| {
                path.iter().any(|folder| folder == *triple) && path.extension() == name.rsplit('.').next()
            };
            files::read(
                built
                    .iter()
                    .find(is_ours)
                    .with_context(|| format!("Cargo built no library for {triple}"))?
                    .as_std_path(),
            )
        };
        let halves = target.triples().iter().map(read).collect::<Result<Vec<_>>>()?;
        libraries.insert(name, if halves.len() > 1 { universal(halves)? } else { halves.concat() });
    }
    Ok(libraries)
}

/// Cargo, set up for targets of one system.
pub fn cargo_for(toolchain: &Toolchain, targets: &[Target], subcommand: &str) -> Result<Command> {
    let (target, os) = (targets[0], targets[0].os());
    let mut command =
        toolchain.command(if matches!(os, "linux" | "windows") { "cargo-zigbuild" } else { "cargo" })?;
    command.arg(subcommand).arg("--locked");
    // The web's two builds would displace each other's library, and each system has its own flags.
    let folder = if os == "web" { target.name() } else { os.into() };
    command.env("CARGO_TARGET_DIR", workspace::path("target/cross").join(folder));
    if !matches!(os, "linux" | "macos") {
        command.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
    }
    let (mut flags, mut linker): (Vec<String>, Option<PathBuf>) = (Vec::new(), None);
    match os {
        // The library would otherwise export all of the standard library.
        "windows" if subcommand == "build" => {
            let exports = toolchain.home.join("sightline.def");
            files::write(&exports, b"EXPORTS\nsightline_init\n")?;
            flags.push(format!("-Clink-arg={}", exports.display()));
        }
        // cargo-zigbuild would ask for macOS 13, and leave the Intel half unsigned.
        "macos" => {
            command.env("SDKROOT", toolchain.macos_sdk()?);
            (flags, linker) = (MACOS_FLAGS.map(String::from).into(), Some("rust-lld".into()));
        }
        "web" => {
            let threads = ["-Clink-arg=-pthread", "-Ctarget-feature=+atomics"]
                .into_iter()
                .filter(|_| target == Target::WebThreads);
            flags.extend(WEB_FLAGS.into_iter().chain(threads).map(String::from));
            command.args(WEB_PROFILE.map(|setting| format!("--config=profile.release.{setting}")));
        }
        // Android 15 has devices with pages of this size.
        "android" => {
            (flags, linker) =
                (vec!["-Clink-arg=-Wl,-z,max-page-size=16384".into()], Some(Toolchain::android_linker()?))
        }
        _ => {}
    }
    for triple in targets.iter().flat_map(|target| target.triples()) {
        command.arg(if os == "linux" {
            format!("--target={triple}.{GLIBC}")
        } else {
            format!("--target={triple}")
        });
        command.arg(format!("--config=target.{triple}.rustflags={}", serde_json::to_string(&flags)?));
        command.envs(linker.iter().map(|linker| {
            (format!("CARGO_TARGET_{}_LINKER", triple.to_uppercase().replace('-', "_")), linker)
        }));
    }
    Ok(command)
}

fn universal(halves: Vec<Vec<u8>>) -> Result<Vec<u8>> {
    let (mut writer, mut joined) = (FatWriter::new(), Vec::new());
    halves.into_iter().try_for_each(|half| writer.add(half))?;
    writer.write_to(&mut joined)?;
    Ok(joined)
}

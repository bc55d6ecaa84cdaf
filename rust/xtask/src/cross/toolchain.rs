//! The compilers and linkers for other platforms, fetched into the cache on first use.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::target::Target;
use crate::{files, process, system, workspace};

/// The newest for which conda-forge has every standard library below.
const RUST: &str = "1.94.0";
/// The others are built from source.
const PREBUILT: [&str; 4] =
    ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-apple-darwin"];
const ZIG: [&str; 2] = ["ziglang==0.15.2", "cargo-zigbuild==0.24.1"];
const EMSCRIPTEN: &str = "4.0.9";
/// conda-forge pairs Emscripten with a Binaryen that lacks options which an optimised link passes.
const BINARYEN: &str = "121";
const GET_MICROMAMBA: &str = "bash <(curl -L https://micro.mamba.pm/install.sh)";

pub struct Toolchain {
    /// For files that builds need beside the tools.
    pub home: PathBuf,
    rust: PathBuf,
    /// The folders that hold its programs.
    path: Vec<PathBuf>,
    binaryen: Option<PathBuf>,
}

impl Toolchain {
    /// Stops before fetching anything if the system lacks what the targets need.
    pub fn get(targets: &[Target]) -> Result<Self> {
        ensure!(
            (OS, ARCH) == ("linux", "x86_64"),
            "other platforms' libraries are built on Linux x86-64 only"
        );
        let needs_zig = targets.iter().any(|target| target.is_desktop());
        let needs_emscripten =
            targets.iter().any(|target| target.os() == "web") && workspace::variable("EMSDK").is_none();
        let home = system::cache()?.join("toolchains");
        let [zig, emscripten, binaryen] = [
            ZIG.join("-").replace("==", "-"),
            format!("emscripten-{EMSCRIPTEN}"),
            format!("binaryen-{BINARYEN}"),
        ]
        .map(|name| home.join(name));
        system::require(&[("python3 -c __import__('ensurepip')", "python3-venv")])?;
        if needs_emscripten && !(is_ready(&emscripten) && is_ready(&binaryen)) {
            micromamba("Emscripten (or activate an emsdk)")?;
        }
        if targets.contains(&Target::AndroidArm64) {
            Self::android_linker()?;
        }

        let _lock = files::lock(&home)?;
        let rust = home.join(format!("rust-{RUST}"));
        fetch(&rust, fetch_rust)?;
        let rust = Some(rust.join(format!("toolchains/{RUST}-{}", PREBUILT[0])))
            .filter(|own| own.is_dir())
            .unwrap_or(rust);
        if needs_zig {
            fetch(&zig, |folder| {
                process::run(Command::new("python3").args(["-m", "venv"]).arg(folder))?;
                process::run(
                    Command::new(folder.join("bin/pip"))
                        .args(["install", "--disable-pip-version-check"])
                        .args(ZIG),
                )
            })?;
        }
        if needs_emscripten {
            fetch(&emscripten, |folder| {
                conda(micromamba("Emscripten")?, folder, &[format!("emscripten={EMSCRIPTEN}")])
            })?;
            fetch(&binaryen, |folder| {
                conda(micromamba("Binaryen")?, folder, &[format!("binaryen={BINARYEN}")])
            })?;
        }
        let ours =
            [Some(&rust), needs_zig.then_some(&zig)].into_iter().flatten().map(|folder| folder.join("bin"));
        let mut path: Vec<_> =
            ours.chain(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())).collect();
        // Last, since it brings a clang and a Python of its own.
        path.extend(needs_emscripten.then(|| emscripten.join("bin")));
        Ok(Self { home, rust, path, binaryen: needs_emscripten.then_some(binaryen) })
    }

    /// One of its programs, which finds the others.
    pub fn command(&self, program: &str) -> Result<Command> {
        let path = std::env::join_paths(&self.path)?;
        let found = which::which_in(program, Some(&path), &self.home)
            .with_context(|| format!("the toolchain has no {program}"))?;
        let mut command = Command::new(found);
        command.current_dir(workspace::root()).env("PATH", path);
        command.env("CARGO", self.rust.join("bin/cargo")).env("RUSTC", self.rust.join("bin/rustc"));
        command.envs(self.binaryen.iter().map(|folder| ("EM_BINARYEN_ROOT", folder)));
        // Flags for the user's own machine would replace those of each target.
        for variable in ["RUSTUP_TOOLCHAIN", "RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "LD_LIBRARY_PATH"] {
            command.env_remove(variable);
        }
        Ok(command)
    }

    /// The linker that comes with Rust.
    pub fn lld(&self) -> PathBuf {
        self.rust.join(format!("lib/rustlib/{}/bin/gcc-ld/ld.lld", PREBUILT[0]))
    }

    /// The only part of a macOS SDK that the libraries need is the list of the system's symbols, and zig has one.
    pub fn macos_sdk(&self) -> Result<PathBuf> {
        let zig = process::stdout(
            self.command("python")?.args(["-c", "import ziglang; print(ziglang.__path__[0])"]),
        )?;
        let (stubs, sdk) = (Path::new(zig.trim()).join("lib/libc/darwin"), self.home.join("MacOSX.sdk"));
        files::write(&sdk.join("SDKSettings.json"), &files::read(&stubs.join("SDKSettings.json"))?)?;
        for name in ["System", "c", "m"] {
            files::write(
                &sdk.join(format!("usr/lib/lib{name}.tbd")),
                &files::read(&stubs.join("libSystem.tbd"))?,
            )?;
        }
        Ok(sdk)
    }

    /// For Android 7, the oldest that Godot runs on.
    pub fn android_linker() -> Result<PathBuf> {
        let ndk = workspace::variable("ANDROID_NDK_HOME")
            .context("android-arm64 needs the NDK: set ANDROID_NDK_HOME")?;
        let linker = ndk.join("toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang");
        ensure!(linker.is_file(), "ANDROID_NDK_HOME: there is no {}", linker.display());
        Ok(linker)
    }
}

fn is_ready(folder: &Path) -> bool {
    folder.join("ready").exists()
}

/// What an interrupted fetch left is thrown away.
fn fetch(folder: &Path, install: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    if !is_ready(folder) {
        eprintln!("Fetching {}", folder.display());
        files::remove(folder)?;
        install(folder).with_context(|| format!("cannot fetch {}", folder.display()))?;
        files::write(&folder.join("ready"), b"")?;
    }
    Ok(())
}

/// Into a home of its own, so that the user's toolchains stay as they are.
fn fetch_rust(folder: &Path) -> Result<()> {
    let mut rustup = Command::new("rustup");
    rustup.env("RUSTUP_HOME", folder).env_remove("RUSTUP_TOOLCHAIN");
    rustup.args([
        "toolchain",
        "install",
        RUST,
        "--no-self-update",
        "--profile=minimal",
        "--component=rust-src",
    ]);
    let Err(error) = process::run(rustup.arg(format!("--target={}", PREBUILT.join(",")))) else {
        return Ok(());
    };
    eprintln!("{error:#}. Trying conda-forge.");
    files::remove(folder)?;
    let packages = ["rust".into(), "rust-src".into()]
        .into_iter()
        .chain(PREBUILT.map(|triple| format!("rust-std-{triple}")));
    let arguments: Vec<_> =
        packages.map(|package| format!("{package}={RUST}")).chain(["--no-deps".into()]).collect();
    conda(micromamba("Rust without rustup")?, folder, &arguments)
}

fn micromamba(wanted: &str) -> Result<PathBuf> {
    which::which("micromamba")
        .ok()
        .with_context(|| format!("fetching {wanted} needs micromamba. Run:\n{GET_MICROMAMBA}"))
}

fn conda(micromamba: PathBuf, folder: &Path, packages: &[String]) -> Result<()> {
    process::run(
        Command::new(micromamba)
            .args(["create", "--yes", "--channel=conda-forge", "--prefix"])
            .arg(folder)
            .args(packages),
    )
}

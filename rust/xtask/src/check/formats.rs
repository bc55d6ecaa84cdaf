//! What a library says that it is, needs and offers.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use object::read::elf::{ElfFile64, ProgramHeader};
use object::read::macho::{FatArch, LoadCommandVariant, MachOFatFile32, MachOFile64};
use object::{Architecture, Endianness, Object, elf, macho};

use super::signature;
use crate::cross::{GLIBC, Target};

const ENTRY: &str = "sightline_init";
/// godot-rust exports this on Linux, so that the editor can unload the library.
const RELOAD_HOOK: &str = "__cxa_thread_atexit_impl";
/// Windows 10's own. Those of its C runtime start with `api-ms-win-`.
const WINDOWS_LIBRARIES: [&str; 6] =
    ["kernel32.dll", "ntdll.dll", "bcryptprimitives.dll", "advapi32.dll", "userenv.dll", "ws2_32.dll"];
const GLIBC_LIBRARIES: [&str; 7] = [
    "libc.so.6",
    "libm.so.6",
    "libdl.so.2",
    "libpthread.so.0",
    "librt.so.1",
    "ld-linux-x86-64.so.2",
    "ld-linux-aarch64.so.1",
];
/// The first for Apple's processors.
const NEWEST_MACOS: u32 = 11;
const ANDROID_PAGE: u64 = 16_384;

/// Returns what it found.
pub fn check(target: Target, library: &[u8]) -> Result<String> {
    let architecture = if target.tags().1 == "arm64" { Architecture::Aarch64 } else { Architecture::X86_64 };
    match target.os() {
        "linux" => linux(library, architecture),
        "windows" => windows(library, architecture),
        "macos" => macos(library),
        "android" => android(library),
        _ => {
            ensure!(library.starts_with(b"\0asm"), "it is not WebAssembly");
            Ok("WebAssembly".into())
        }
    }
}

/// Returns the libraries that it imports from.
fn open(library: &[u8], architecture: Architecture, entry: &str) -> Result<BTreeSet<String>> {
    let file = object::File::parse(library)?;
    ensure!(file.architecture() == architecture, "it is for {:?}", file.architecture());
    let names = file.exports()?.into_iter().map(|export| String::from_utf8_lossy(export.name()));
    let exports: Vec<_> = names.filter(|name| name != RELOAD_HOOK).collect();
    ensure!(exports == [entry], "it has {} exports, and should have {entry} alone", exports.len());
    let sources =
        file.imports()?.into_iter().map(|import| String::from_utf8_lossy(import.library()).to_lowercase());
    Ok(sources.filter(|source| !source.is_empty()).collect())
}

fn linux(library: &[u8], architecture: Architecture) -> Result<String> {
    open(library, architecture, ENTRY)?;
    let file = ElfFile64::<Endianness>::parse(library)?;
    let (sections, endian) = (file.elf_section_table(), file.endian());
    let (entries, link) = sections.dynamic(endian, library)?.context("it is not a shared library")?;
    let strings = sections.strings(endian, library, link)?;
    for entry in entries.iter().filter(|entry| entry.d_tag.get(endian) == u64::from(elf::DT_NEEDED)) {
        let name = String::from_utf8_lossy(strings.get(entry.d_val.get(endian) as u32).unwrap_or_default());
        ensure!(GLIBC_LIBRARIES.contains(&&*name), "it needs {name}, which is no part of glibc");
    }
    let numbers =
        |version: &str| version.split('.').map(|part| part.parse().unwrap_or(u32::MAX)).collect::<Vec<_>>();
    let (mut needs, mut versions) =
        (sections.gnu_verneed(endian, library)?.context("it names no versions")?.0, Vec::new());
    while let Some((_, mut wanted)) = needs.next()? {
        while let Some(version) = wanted.next()? {
            versions.push(str::from_utf8(version.name(endian, strings)?)?.trim_start_matches("GLIBC_"));
        }
    }
    let newest = versions.into_iter().max_by_key(|version| numbers(version)).unwrap_or_default();
    ensure!(numbers(newest) <= numbers(GLIBC), "it needs glibc {newest}, and Godot only {GLIBC}");
    Ok(format!("one entry point; needs glibc {newest} and nothing else"))
}

fn android(library: &[u8]) -> Result<String> {
    open(library, Architecture::Aarch64, ENTRY)?;
    let file = ElfFile64::<Endianness>::parse(library)?;
    let mut loaded =
        file.elf_program_headers().iter().filter(|header| header.p_type(file.endian()) == elf::PT_LOAD);
    ensure!(
        loaded.all(|header| header.p_align(file.endian()) >= ANDROID_PAGE),
        "it is not aligned for 16 KB pages"
    );
    Ok("one export; aligned for 16 KB pages".into())
}

fn windows(library: &[u8], architecture: Architecture) -> Result<String> {
    let sources = open(library, architecture, ENTRY)?;
    if let Some(foreign) = sources
        .iter()
        .find(|name| !name.starts_with("api-ms-win-") && !WINDOWS_LIBRARIES.contains(&name.as_str()))
    {
        bail!("it needs {foreign}, which Windows may not have");
    }
    Ok(format!("one export; imports from {} of Windows' own libraries and no other", sources.len()))
}

fn macos(library: &[u8]) -> Result<String> {
    let halves = MachOFatFile32::parse(library).context("it is not universal")?.arches();
    let mut found = Vec::new();
    for architecture in [Architecture::Aarch64, Architecture::X86_64] {
        let half = halves.iter().find(|half| half.architecture() == architecture);
        let half = half.with_context(|| format!("it has no half for {architecture:?}"))?.data(library)?;
        found.push(format!(
            "{architecture:?}: {}",
            macos_half(half, architecture).with_context(|| format!("{architecture:?}"))?
        ));
    }
    Ok(found.join(". "))
}

fn macos_half(half: &[u8], architecture: Architecture) -> Result<String> {
    open(half, architecture, &format!("_{ENTRY}"))?;
    let file = MachOFile64::<Endianness>::parse(half)?;
    let (mut commands, endian, mut version, mut pages) =
        (file.macho_load_commands()?, file.endian(), None, None);
    while let Some(command) = commands.next()? {
        match command.variant()? {
            LoadCommandVariant::Dylib(needed) => {
                let name = String::from_utf8_lossy(command.string(endian, needed.dylib.name)?);
                ensure!(name == "/usr/lib/libSystem.B.dylib", "it needs {name}");
            }
            LoadCommandVariant::BuildVersion(build) => version = Some(build.minos.get(endian)),
            LoadCommandVariant::VersionMin(least) => version = Some(least.version.get(endian)),
            LoadCommandVariant::LinkeditData(data) if command.cmd() == macho::LC_CODE_SIGNATURE => {
                pages = Some(signature::verify(half, data.dataoff.get(endian) as usize)?);
            }
            _ => {}
        }
    }
    let (version, pages) =
        (version.context("it names no version of macOS")?, pages.context("it is not signed")?);
    let (major, minor) = (version >> 16, version >> 8 & 0xff);
    ensure!((major, minor) <= (NEWEST_MACOS, 0), "it needs macOS {major}.{minor}");
    Ok(format!("one export; needs macOS {major}.{minor} and libSystem; {pages} signed pages match"))
}

#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn a_program_passes_for_no_library() {
        let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        let fault = |target| format!("{:#}", check(target, &program).unwrap_err());
        assert!(fault(Target::LinuxX86_64).contains("should have sightline_init alone"));
        assert_eq!(fault(Target::WindowsArm64), "it is for X86_64");
        assert!(fault(Target::Macos).starts_with("it is not universal"));
        assert_eq!(fault(Target::Web), "it is not WebAssembly");
    }
}

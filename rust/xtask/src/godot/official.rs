//! The official releases of Godot, checked against their published checksums.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use zip::ZipArchive;

use crate::{files, process};

const PINNED: &str = "4.7.2";
const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";
const CHECKSUMS: &str = "SHA512-SUMS.txt";

pub struct Release {
    server: String,
    tag: String,
}

impl Release {
    pub fn pinned() -> Self {
        Self::numbered(PINNED)
    }

    pub fn numbered(number: &str) -> Self {
        Self { server: RELEASES.into(), tag: format!("{number}-stable") }
    }

    pub fn editor(&self, cache: &Path) -> Result<PathBuf> {
        let (archive, program) = self.editor_names()?;
        let home = cache.join(format!("official-{}", self.tag));
        if !home.join(&program).exists() {
            eprintln!("No Godot 4 found. Downloading Godot {} into {}", self.tag, home.display());
            // Unpacked aside and then renamed, so that an interrupted run leaves nothing that looks whole.
            let scratch = tempfile::tempdir_in(cache)?;
            let unpacked = scratch.path().join("unpacked");
            self.download(&archive, scratch.path())?.extract(&unpacked)?;
            ensure!(unpacked.join(&program).is_file(), "{archive} does not hold {program}");
            files::remove(&home)?;
            fs::rename(unpacked, &home)?;
        }
        Ok(home.join(program))
    }

    pub fn template(&self, cache: &Path, name: &str) -> Result<PathBuf> {
        let template = cache.join(format!("templates-{}", self.tag)).join(name);
        if !template.exists() {
            eprintln!("Downloading the export templates of Godot {} (about 1 GB)", self.tag);
            let scratch = tempfile::tempdir_in(cache)?;
            let mut archive =
                self.download(&format!("Godot_v{}_export_templates.tpz", self.tag), scratch.path())?;
            let mut contents = Vec::new();
            let entry = archive.by_name(&format!("templates/{name}"));
            entry
                .with_context(|| format!("the export templates hold no {name}"))?
                .read_to_end(&mut contents)?;
            files::write(&template, &contents)?;
        }
        Ok(template)
    }

    /// The archive for this platform, and the program within it.
    fn editor_names(&self) -> Result<(String, String)> {
        let stem = format!("Godot_v{}", self.tag);
        Ok(match (OS, architecture()?) {
            ("macos", _) => (format!("{stem}_macos.universal.zip"), "Godot.app/Contents/MacOS/Godot".into()),
            ("windows", processor) => {
                let platform = if processor == "arm64" { "windows_arm64" } else { "win64" };
                (format!("{stem}_{platform}.exe.zip"), format!("{stem}_{platform}_console.exe"))
            }
            (_, processor) => (format!("{stem}_linux.{processor}.zip"), format!("{stem}_linux.{processor}")),
        })
    }

    fn download(&self, name: &str, folder: &Path) -> Result<ZipArchive<File>> {
        let checksums = files::read_text(&self.fetch(CHECKSUMS, folder)?)?;
        let published = checksums.lines().find_map(|line| {
            let (checksum, file) = line.split_once(' ')?;
            (file.trim().trim_start_matches('*') == name).then_some(checksum)
        });
        let published = published.with_context(|| format!("{CHECKSUMS} has no checksum for {name}"))?;
        let path = self.fetch(name, folder)?;
        let actual = sha512(File::open(&path)?)?;
        ensure!(actual.eq_ignore_ascii_case(published), "{name} does not match its published checksum");
        Ok(ZipArchive::new(File::open(path)?)?)
    }

    /// curl comes with Windows, macOS and most of Linux, and knows the system's proxies and certificates.
    fn fetch(&self, name: &str, folder: &Path) -> Result<PathBuf> {
        let (url, path) = (format!("{}/{}/{name}", self.server, self.tag), folder.join(name));
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--silent", "--show-error", "--location", "--proto-redir", "=https"]);
        curl.args(["--connect-timeout", "30", "--speed-time", "60", "--speed-limit", "1000"]);
        // A proxy must not come between the tests and their own server.
        curl.args(cfg!(test).then_some(["--noproxy", "*"]).into_iter().flatten());
        process::stdout(curl.arg("--output").arg(&path).arg(&url))
            .with_context(|| format!("cannot get {url}"))?;
        Ok(path)
    }
}

/// The release template's name, in the official archive and among the editor's installed templates.
pub fn template_name() -> Result<String> {
    Ok(match (OS, architecture()?) {
        ("macos", _) => "macos.zip".into(),
        ("windows", processor) => format!("windows_release_{processor}.exe"),
        (_, processor) => format!("linux_release.{processor}"),
    })
}

fn architecture() -> Result<&'static str> {
    match (OS, ARCH) {
        ("linux" | "macos" | "windows", "x86_64") => Ok("x86_64"),
        ("linux" | "macos" | "windows", "aarch64") => Ok("arm64"),
        _ => bail!("no official Godot is known for {OS} on {ARCH}"),
    }
}

fn sha512(mut source: impl Read) -> io::Result<String> {
    let mut hasher = Sha512::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match source.read(&mut buffer)? {
            0 => return Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()),
            count => hasher.update(&buffer[..count]),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;
    use crate::files::Tree;
    use crate::package::archive;

    /// A release on a loopback server that holds one archive with one file, and these checksums.
    fn publish(name: &str, file: &str, checksums: impl Fn(&str) -> String) -> Release {
        let zip = archive::pack(&Tree::from([(file.into(), b"engine".to_vec())])).unwrap();
        let checksums = checksums(&sha512(&zip[..]).unwrap());
        let served = Tree::from([(CHECKSUMS.into(), checksums.into_bytes()), (name.into(), zip)]);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let path = head[0].split(' ').nth(1).unwrap();
                let body = path.strip_prefix("/4.4-stable/").and_then(|name| served.get(name));
                let (status, body) = body.map_or(("404 Not Found", &[][..]), |body| ("200 OK", body));
                write!(stream, "HTTP/1.0 {status}\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
                stream.write_all(body).unwrap();
            }
        });
        Release { server, tag: "4.4-stable".into() }
    }

    fn names() -> (String, String) {
        Release::numbered("4.4").editor_names().unwrap()
    }

    /// Why `release` gives no editor, having checked that the attempt left nothing behind.
    fn refusal(release: &Release) -> String {
        let cache = tempfile::tempdir().unwrap();
        let error = release.editor(cache.path()).unwrap_err();
        assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 0);
        format!("{error:#}")
    }

    #[test]
    fn the_editor_is_downloaded_once() {
        let (zip, program) = names();
        let cache = tempfile::tempdir().unwrap();
        let release = publish(&zip, &program, |sum| format!("00  other.zip\n{sum}  {zip}\n"));
        let editor = release.editor(cache.path()).unwrap();
        assert_eq!(fs::read(&editor).unwrap(), b"engine");
        assert_eq!(publish("nothing", "", |_| String::new()).editor(cache.path()).unwrap(), editor);
    }

    #[test]
    fn the_template_is_taken_from_its_archive() {
        let zip = "Godot_v4.4-stable_export_templates.tpz";
        let cache = tempfile::tempdir().unwrap();
        let release =
            publish(zip, &format!("templates/{}", template_name().unwrap()), |sum| format!("{sum}  {zip}"));
        assert_eq!(
            fs::read(release.template(cache.path(), &template_name().unwrap()).unwrap()).unwrap(),
            b"engine"
        );
    }

    #[test]
    fn a_bad_download_is_refused() {
        let (zip, program) = names();
        let listed = |sum: &str| format!("{sum}  {zip}");
        assert!(refusal(&publish(&zip, &program, |_| listed("00"))).contains("does not match"));
        assert!(refusal(&publish(&zip, &program, |_| String::new())).contains("no checksum"));
        assert!(refusal(&publish("other.zip", &program, listed)).contains("404"));
        assert!(refusal(&publish(&zip, "README", listed)).contains("does not hold"));
    }

    #[test]
    fn the_checksum_is_sha512() {
        assert!(sha512(&b"abc"[..]).unwrap().starts_with("ddaf35a193617abacc417349ae204131"));
    }
}

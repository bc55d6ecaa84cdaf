//! Serves a web export to this machine alone.

use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

use crate::files::{self, Tree};

/// The first two let a page have threads.
const HEADERS: [(&str, &str); 3] = [
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Embedder-Policy", "require-corp"),
    ("Cache-Control", "no-store"),
];

pub struct Site {
    pub server: Server,
    files: Tree,
}

impl Site {
    /// Port 0 is any that is free.
    pub fn open(folder: &Path, port: u16) -> Result<Self> {
        let server = Server::http(("127.0.0.1", port))
            .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
        Ok(Self { server, files: files::read_tree(folder, |_| true)? })
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.server.server_addr())
    }

    pub fn send_file(&self, request: Request) {
        let name = request.url().trim_start_matches('/');
        let name = if name.is_empty() { "index.html" } else { name };
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html",
            Some("js") => "text/javascript",
            Some("wasm") => "application/wasm",
            _ => "application/octet-stream",
        };
        reply(self.files.get(name).map(Vec::as_slice), kind, request);
    }
}

/// With no body, it is not found. A browser that has gone is no error.
pub fn reply(body: Option<&[u8]>, kind: &str, request: Request) {
    let mut response = Response::from_data(body.unwrap_or_default()).with_status_code(if body.is_some() {
        200
    } else {
        404
    });
    let headers = HEADERS.into_iter().chain([("Content-Type", kind)]);
    headers
        .filter_map(|(name, value)| Header::from_bytes(name, value).ok())
        .for_each(|header| response.add_header(header));
    _ = request.respond(response.with_chunked_threshold(usize::MAX));
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn it_serves_the_export_with_the_headers_for_threads_and_nothing_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let contents = [("site/index.html", "page"), ("site/a.wasm", "code"), ("secret", "no")];
        files::write_tree(folder.path(), &contents.map(|(name, text)| (name.into(), text.into())).into())
            .unwrap();
        let site = Site::open(&folder.path().join("site"), 0).unwrap();
        let get = |path: &str| {
            let mut stream = TcpStream::connect(site.server.server_addr().to_string()).unwrap();
            write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
            site.send_file(site.server.recv().unwrap());
            std::io::read_to_string(stream).unwrap()
        };
        assert!(
            get("/").ends_with("page") && get("/").contains("Cross-Origin-Embedder-Policy: require-corp")
        );
        assert!(get("/a.wasm").contains("application/wasm"));
        assert!(get("/../secret").contains(" 404 "));
    }
}

//! An ad-hoc code signature, which is a hash of each page. macOS refuses a library if one is wrong.

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

const CODE_DIRECTORY: usize = 0xfade_0c02;

/// `start` is where the signature lies in `code`. Returns how many pages it covers.
pub fn verify(code: &[u8], start: usize) -> Result<usize> {
    let word = |at: usize| {
        let bytes = code.get(at..).and_then(<[u8]>::first_chunk).context("the signature is cut short")?;
        anyhow::Ok(u32::from_be_bytes(*bytes) as usize)
    };
    let directory = start + word(start + 16)?;
    ensure!(word(directory)? == CODE_DIRECTORY, "the signature does not start with its hashes");
    let (hashes, count, limit) =
        (directory + word(directory + 16)?, word(directory + 28)?, word(directory + 32)?);
    ensure!(limit == start, "the signature does not cover all that comes before it");
    let pages = code[..limit].chunks(1 << (word(directory + 36)? & 0x1f));
    let signed = code.get(hashes..).unwrap_or_default().chunks(Sha256::output_size()).take(count);
    ensure!(
        pages.map(|page| Sha256::digest(page).to_vec()).eq(signed),
        "the signature's hashes do not match"
    );
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_changed_byte_breaks_it() {
        let mut code = vec![7; 5000];
        let hashes: Vec<_> = code.chunks(4096).flat_map(Sha256::digest).collect();
        let words: [u32; 15] =
            [0xfade_0cc0, 0, 1, 0, 20, 0xfade_0c02, 0, 0, 2, 40, 0, 0, 2, 5000, 0x2002_000c];
        code.extend(words.into_iter().flat_map(u32::to_be_bytes).chain(hashes));
        assert_eq!(verify(&code, 5000).unwrap(), 2);
        assert!(verify(&code[..code.len() - 1], 5000).is_err());
        code[4999] = 8;
        assert_eq!(verify(&code, 5000).unwrap_err().to_string(), "the signature's hashes do not match");
    }
}

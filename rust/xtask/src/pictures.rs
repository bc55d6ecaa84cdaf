//! `pictures`: retakes the pictures that the README and the manual show.

use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};

use crate::{files, process, system, test, workspace};

const FILM: &str = "fight.webp";
/// The encoder for animations leaves ghosts of earlier frames, so each is encoded alone.
const FILM_OPTIONS: &str = "-vf scale=768:-1:flags=lanczos -c:v libwebp -quality 60 -loop 0";

pub fn run() -> Result<()> {
    system::require(&[("ffmpeg -version", "ffmpeg")])?;
    let (taken, images) = (workspace::path("target/pictures"), workspace::path("docs/images"));
    files::remove(&taken)?;
    files::create_folder(taken.clone())?;
    ensure!(
        test::run(&test::Options::for_pictures(&taken)) == ExitCode::SUCCESS,
        "a scene is not as it should be"
    );
    // To add one to the manual, copy it over by hand once.
    for name in files::list(&images)?.into_iter().filter(|name| taken.join(name).is_file()) {
        files::write(&images.join(&name), &files::read(&taken.join(&name))?)?;
    }
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .current_dir(&taken)
        .args("-y -loglevel error -framerate 20 -pattern_type glob -i film_*.png".split(' '));
    process::run(ffmpeg.args(FILM_OPTIONS.split(' ')).arg(images.join(FILM)))
}

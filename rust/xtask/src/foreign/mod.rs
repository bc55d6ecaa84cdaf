//! Exports a project for another platform, and runs it here: in Chromium, or under Wine.

mod browser;
pub mod server;
pub mod wine;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use crate::cross::{self, Target, Toolchain};
use crate::files::Tree;
use crate::godot::launch::Display;
use crate::godot::xvfb::Xvfb;
use crate::godot::{Godot, debian};
use crate::library::{self, Profile};
use crate::process::{self, Output};
use crate::stage::{self, Stage};
use crate::template::Physics;
use crate::{export, system, template};
use wine::Wine;

/// The trimmed templates have no WebP and no 2D physics, and some tests read the text of scenes.
const SETTINGS: &str = "[rendering]\ntextures/lossless_compression/force_png=true\n\
                        [physics]\n2d/physics_engine=\"Dummy\"\n\
                        [editor]\nexport/convert_text_resources_to_binary=false";

pub struct Export<'a> {
    target: Target,
    stage: Stage<'a>,
    program: PathBuf,
}

impl<'a> Export<'a> {
    /// The arena, as players get it.
    pub fn of_arena(godot: &'a Godot, target: Target) -> Result<Self> {
        Self::new(godot, (target, Physics::Kept), "demo", stage::arena, String::new())
    }

    /// The tests and benchmarks too, starting at `main_scene`, to be [run](Self::run).
    pub fn of_tests(godot: &'a Godot, target: Target, physics: Physics, main_scene: &str) -> Result<Self> {
        system::require(if target.os() == "web" { &browser::NEEDS } else { &[wine::NEED] })?;
        let contents = |libraries| {
            let mut contents = stage::contents(libraries)?;
            stage::add_settings(&mut contents, &format!("[application]\nrun/main_scene=\"{main_scene}\""));
            contents.insert("page.html".into(), browser::PAGE.into());
            Ok(contents)
        };
        // With the usual 8 threads in the pool, a test that starts its own waits for ever.
        let options = "html/custom_html_shell=\"res://page.html\"\nhtml/canvas_resize_policy=1\nthreads/emscripten_pool_size=16\n";
        Self::new(godot, (target, physics), "tests", contents, options.into())
    }

    fn new(
        godot: &'a Godot,
        (target, physics): (Target, Physics),
        purpose: &str,
        contents: impl FnOnce(Tree) -> Result<Tree>,
        mut options: String,
    ) -> Result<Self> {
        let template = template::get(godot, target, physics)?;
        let mut libraries = library::for_this_machine(Profile::Dev)?;
        libraries.extend(cross::build(&[target])?);
        let mut contents = contents(libraries)?;
        stage::add_settings(&mut contents, SETTINGS);
        let stage = Stage::prepare(godot, &format!("{purpose}-{}", target.name()), &contents)?;
        options += &format!(
            "variant/extensions_support=true\nvariant/thread_support={}\n",
            target == Target::WebThreads
        );
        let (os, architecture) = target.tags();
        let program = export::export(&stage.project, os, architecture, &template, &options)?;
        Ok(Self { target, stage, program })
    }

    pub fn folder(&self) -> PathBuf {
        export::folder_of(&self.stage.project)
    }

    pub fn run(
        &self,
        display: Display,
        arguments: &[String],
        limit: Duration,
        on_line: impl FnMut(&str),
    ) -> Result<Output> {
        let root = debian::root_of(&self.stage.project.godot.program);
        let xvfb = Xvfb::start(root)?;
        let arguments = Vec::from_iter(
            display.arguments().into_iter().map(String::from).chain(arguments.iter().cloned()),
        );
        if self.target.os() == "web" {
            return browser::run(&self.folder(), &xvfb, &arguments, limit, on_line);
        }
        let wine = Wine::prepare(&Toolchain::get(&[self.target])?)?;
        let mut command = wine.wrap(Command::new(&self.program).args(arguments));
        xvfb.admit(&mut command);
        // Wine lends whatever fonts it finds, and the system may have none for Chinese.
        command.envs(root.map(|root| ("FONTCONFIG_FILE", root.join("etc/fonts/fonts.conf"))));
        process::capture(command, limit, on_line)
    }
}

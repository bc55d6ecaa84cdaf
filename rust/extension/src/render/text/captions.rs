//! The text of one dial: its letters, and the name and distance of one marker.

use glam::{Vec2, Vec4};
use godot::classes::Control;
use godot::prelude::*;
use sightline_core::view::dial::{Caption, Letter};

use super::label::{Label, Spot, TextContext};
use super::lines::Wrap;
use super::style::TextStyle;
use super::typeface::{TextKind, Typeface};
use crate::render::surface::Surface;

const LETTERS: [&str; 4] = ["N", "E", "S", "W"];
/// The share of the dial's width that a name may take.
const NAME_SHARE: f32 = 0.7;
/// Between a name and its distance, as a share of their height.
const GAP: f32 = 0.4;

pub struct Captions {
    parent: Rid,
    typeface: Typeface,
    context: TextContext,
    letters: [Option<Label>; 4],
    /// A name and a distance. They are apart so that a step does not shape the name again.
    caption: [Option<Label>; 2],
}

impl Captions {
    pub fn new(parent: Rid) -> Self {
        let (typeface, context, letters, caption) = Default::default();
        Self { parent, typeface, context, letters, caption }
    }

    pub fn font_size(&self) -> f32 {
        self.typeface.style.size as f32
    }

    /// For a new theme, language, size or scale. Translating may run a script, which may free the dial.
    pub fn refresh(&mut self, dial: &Gd<Control>, outline_size: i32, surface: &Surface, is_same_font: bool) {
        let wrap = Wrap { width: (surface.size.x * NAME_SHARE).max(1.0), lines: 1 };
        let glyph_scale = Surface::glyph_scale(dial, surface.pixel.recip());
        self.typeface.refresh(TextStyle::of_theme(dial, outline_size), wrap, glyph_scale, is_same_font);
        for (slot, letter) in self.letters.iter_mut().zip(LETTERS).take_while(|_| dial.is_instance_valid()) {
            Label::set(
                slot,
                &dial.atr(letter),
                TextKind::Figure,
                &mut self.typeface,
                &mut self.context.spares,
            );
        }
    }

    /// A caption comes with its two texts, and hangs from `top`.
    pub fn show(
        &mut self,
        letters: [Option<Letter>; 4],
        caption: Option<(Caption, [&GString; 2])>,
        top: f32,
        surface: &Surface,
    ) {
        let Self { parent, typeface, context, .. } = self;
        context.spares.age(0);
        context.spares.scrap.clear();
        context.stacking.reset(surface.size);
        for (label, letter) in
            self.letters.iter_mut().zip(letters).filter_map(|(label, letter)| Some((label.as_mut()?, letter)))
        {
            label.corner = label.size * -0.5;
            match letter {
                Some(Letter { centre, scale }) => {
                    let spot = Spot {
                        position: centre,
                        scale: Vec2::splat(scale),
                        color: Vec4::ONE,
                        fill: None,
                        parent: *parent,
                    };
                    label.show(spot, typeface, surface, context);
                }
                None => label.hide(&context.server),
            }
        }
        let Some((caption, texts)) = caption else {
            return self.caption.iter_mut().for_each(|slot| Label::clear(slot, &mut context.spares));
        };
        let mut width = 0.0;
        for ((slot, text), kind) in
            self.caption.iter_mut().zip(texts).zip([TextKind::Label, TextKind::Figure])
        {
            Label::set(slot, text, kind, typeface, &mut context.spares);
            if let Some(label) = slot {
                label.corner = Vec2::X * if width > 0.0 { width + (label.size.y * GAP).round() } else { 0.0 };
                width = label.corner.x + label.size.x;
            }
        }
        let position = Vec2::new((caption.x - width * 0.5).min(surface.size.x - width).max(0.0), top);
        let spot = Spot {
            position,
            scale: Vec2::ONE,
            color: Vec4::ONE.with_w(caption.alpha),
            fill: None,
            parent: *parent,
        };
        self.caption.iter_mut().flatten().for_each(|label| label.show(spot, typeface, surface, context));
    }
}

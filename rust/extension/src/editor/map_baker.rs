//! The Bake button of an IndicatorMap3D, which saves the picture beside the scene.

use godot::classes::{
    AcceptDialog, Button, ConfigFile, ConfirmationDialog, EditorInspectorPlugin, EditorInterface, FileAccess,
    IEditorInspectorPlugin, Texture2D, UndoRedo,
};
use godot::global::Error;
use godot::prelude::*;

use crate::binding::{Diagnostics, NodeRef, run_postponed};
use crate::map::IndicatorMap3D;

/// The map's metadata for the checksum of the file that it last saved. A file that has been painted over is the user's.
const CHECKSUM: &str = "_baked_md5";

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorInspectorPlugin)]
pub struct SightlineMapInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for SightlineMapInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| object.is_dynamic_class_of::<IndicatorMap3D>())
    }

    #[func(gd_self)]
    fn parse_begin(mut this: Gd<Self>, object: Option<Gd<Object>>) {
        let mut button = Button::new_alloc();
        button.set_text("Bake");
        button.set_tooltip_text("Takes the picture, and saves it beside the scene.");
        let editor = EditorInterface::singleton().get_base_control();
        button.set_button_icon(
            editor
                .and_then(|editor| editor.get_theme_icon_ex("Bake").theme_type("EditorIcons").done())
                .as_ref(),
        );
        button.connect("pressed", &this.callable("ask").bind(vslice![object]));
        this.add_custom_control(&button);
    }
}

#[godot_api]
impl SightlineMapInspector {
    #[func(gd_self)]
    fn ask(this: Gd<Self>, map: Variant) {
        let Some(node) = map.try_to::<Gd<IndicatorMap3D>>().ok() else { return };
        let path = match path_for(&node) {
            Ok(path) => path,
            Err(cause) => return refuse(&cause),
        };
        let is_own =
            node.has_meta(CHECKSUM) && node.get_meta(CHECKSUM) == FileAccess::get_md5(&path).to_variant();
        if is_own || !FileAccess::file_exists(&path) {
            return Self::bake(map, path);
        }
        let mut dialog = ConfirmationDialog::new_alloc();
        dialog.set_ok_button_text("Replace");
        dialog.connect("confirmed", &this.callable("bake").bind(vslice![map, path]));
        pop_up(
            dialog.upcast(),
            &format!("{path} was not baked by this node, or has been changed since.\nReplace it?"),
        );
    }

    #[func]
    fn bake(map: Variant, path: GString) {
        if let Err(cause) = save(map.try_to().unwrap_or_default(), &path) {
            refuse(&cause);
        }
    }
}

/// Named after the scene and the way to the node, so that two floors never share one.
fn path_for(map: &Gd<IndicatorMap3D>) -> Result<GString, String> {
    let scene = EditorInterface::singleton()
        .get_edited_scene_root()
        .filter(|scene| !scene.get_scene_file_path().is_empty());
    let scene = scene.ok_or("the picture goes beside the scene, so save the scene first")?;
    let name = if scene.instance_id() == map.instance_id() {
        map.get_name().to_string()
    } else {
        scene.get_path_to(map).to_string()
    };
    let name = GString::from(&name).validate_filename();
    Ok(GString::from(&format!("{}_{name}.png", scene.get_scene_file_path().get_basename())))
}

fn save(map: NodeRef<IndicatorMap3D>, path: &GString) -> Result<(), String> {
    let picture = IndicatorMap3D::picture(map.get().ok_or("the node has been deleted")?)?;
    if picture.save_png(path) != Error::OK {
        return Err(format!("{path} cannot be written"));
    }
    let settings = format!("{path}.import");
    if !FileAccess::file_exists(&settings) {
        let mut import = ConfigFile::new_gd();
        import.set_value("remap", "importer", &"texture".to_variant());
        import.set_value("params", "mipmaps/generate", &true.to_variant());
        import.save(&settings);
    }
    let editor = EditorInterface::singleton();
    if let Some(mut files) = editor.get_resource_filesystem() {
        files.update_file(path);
        files.reimport_files(&PackedStringArray::from([path.clone()]));
    }
    editor.get_resource_previewer().inspect(|previews| (*previews).clone().check_for_invalidation(path));
    let texture =
        try_load::<Texture2D>(path).map_err(|_| format!("{path} was saved, but could not be imported"))?;
    outdate_thumbnail(&texture);
    let (Some(map), Some(mut history)) = (map.get(), editor.get_editor_undo_redo()) else { return Ok(()) };
    map.clone().set_meta(CHECKSUM, &FileAccess::get_md5(path).to_variant());
    history.create_action("Bake Map");
    history.add_do_property(map, "texture", &texture.to_variant());
    history.add_undo_property(map, "texture", &map.get("texture"));
    history.commit_action();
    godot_print!("Baked the map into {path}");
    map.signals().baked().emit();
    Ok(())
}

/// The inspector keeps a resource's thumbnail until that counts as edited, and in Godot 4.4 only an UndoRedo can say so.
fn outdate_thumbnail(texture: &Gd<Texture2D>) {
    let mut edit = UndoRedo::new_alloc();
    edit.create_action("");
    edit.add_do_method(&texture.callable("emit_changed"));
    edit.commit_action();
    edit.free();
}

fn refuse(cause: &str) {
    Diagnostics::new("IndicatorMap3D").error_each_time("bake", format_args!("{cause}."));
    run_postponed();
    pop_up(AcceptDialog::new_alloc(), &format!("The map was not baked: {cause}."));
}

fn pop_up(mut dialog: Gd<AcceptDialog>, text: &str) {
    dialog.set_title("Bake Map");
    dialog.set_text(text);
    let close = dialog.callable("queue_free");
    dialog.connect("confirmed", &close);
    dialog.connect("canceled", &close);
    EditorInterface::singleton().popup_dialog_centered(&dialog);
}

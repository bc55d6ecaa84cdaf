//! Draws what dissolves with copies of its materials. There is one of these for all cameras, since a mesh has one
//! set of materials however many views it is in.

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, Hash};
use std::mem::ManuallyDrop;

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, Material, RenderingServer};
use godot::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use sightline_core::dissolve::{Amount, MOST_VIEWS, Rows, View};
use smallvec::SmallVec;

use super::copies::{Copies, Dissolve};
use super::highlight;
use super::shaders::{Lack, Shaders};
use super::slots::{Drawable, Holder, Slots, rid_of};
use super::warm_up::WarmUp;
use crate::binding::{Connection, run_postponed};

/// What has no copy is hidden from this amount on.
const HIDDEN_FROM: f32 = 0.5;
/// In frames.
const TIDYING_INTERVAL: u64 = 256;

/// What one camera wants of the coming picture.
pub struct Request {
    pub camera: InstanceId,
    pub view: View,
    pub scenario: Rid,
    /// Each with its amount, and the character that it goes with. Scenery has none.
    pub dissolving: Vec<(Drawable, Amount, Option<InstanceId>)>,
    /// What may dissolve some day.
    pub candidates: Vec<Drawable>,
}

struct Subject {
    holder: Holder,
    /// As they were read earlier in this frame.
    slots: Option<Slots>,
    views: SmallVec<[Rows; 1]>,
    /// The same for all that has those views.
    key: u64,
    /// Its character, if that is mostly gone.
    fading_owner: Option<InstanceId>,
}

#[derive(Default)]
struct Dissolver {
    subjects: FxHashMap<InstanceId, Subject>,
    shaders: Shaders,
    copies: Copies,
    warm_up: WarmUp,
    tidied_in: u64,
}

#[derive(Default)]
struct Cameras {
    all: FxHashSet<InstanceId>,
    requests: Vec<Request>,
    before_draw: Option<Connection>,
}

thread_local! {
    // Both are dropped by `shut_down`, since the main thread ends after the engine.
    static CAMERAS: ManuallyDrop<RefCell<Cameras>> = ManuallyDrop::default();
    /// Taken out while it works, since meshes and materials may be scripts.
    static DISSOLVER: ManuallyDrop<Cell<Option<Box<Dissolver>>>> = ManuallyDrop::new(Cell::new(Some(Box::default())));
}

/// For a camera that has just connected to `frame_pre_draw` itself, and so makes its [`request`] before the drawing.
pub fn join(camera: InstanceId) {
    let before_draw = Connection::new(&RenderingServer::singleton(), "frame_pre_draw", |_| draw());
    CAMERAS.with(|cameras| {
        let mut cameras = cameras.borrow_mut();
        cameras.all.insert(camera);
        cameras.before_draw = Some(before_draw);
    });
}

/// What it had dissolved is back in the next picture.
pub fn leave(camera: InstanceId) {
    CAMERAS.with(|cameras| cameras.borrow_mut().all.remove(&camera));
}

pub fn request(request: Request) {
    CAMERAS.with(|cameras| cameras.borrow_mut().requests.push(request));
}

/// Whether a camera should make a request even with nothing in it, for shaders to be compiled in front of it.
pub fn is_warming_up() -> bool {
    with_dissolver(|dissolver| !dissolver.warm_up.is_idle()).unwrap_or_default()
}

pub fn shut_down() {
    drop(CAMERAS.with(|cameras| cameras.take()));
    drop(DISSOLVER.with(|dissolver| dissolver.take()));
}

fn with_dissolver<R>(act: impl FnOnce(&mut Dissolver) -> R) -> Option<R> {
    let mut dissolver = DISSOLVER.with(|dissolver| dissolver.take())?;
    let result = act(&mut dissolver);
    DISSOLVER.with(|slot| slot.set(Some(dissolver)));
    Some(result)
}

fn draw() {
    let (requests, is_last) = CAMERAS.with(|cameras| {
        let mut cameras = cameras.borrow_mut();
        let is_last = cameras.all.is_empty();
        cameras.before_draw.take_if(|_| is_last);
        (std::mem::take(&mut cameras.requests), is_last)
    });
    with_dissolver(|dissolver| {
        if is_last {
            dissolver.warm_up.stop();
            dissolver.shaders.close_inbox();
        }
        if !(requests.is_empty() && dissolver.subjects.is_empty() && dissolver.copies.is_empty()) {
            dissolver.draw(requests);
        }
    });
    run_postponed();
}

/// Has the engine asked for shaders in the next frame, after the timers and tweens that start and end hit flashes.
fn ask_late() {
    let Some(mut tree) =
        Engine::singleton().get_main_loop().and_then(|tree| tree.try_cast::<SceneTree>().ok())
    else {
        return;
    };
    let Some(mut timer) = tree.create_timer(0.0) else { return };
    let ask = Callable::from_fn("sightline", move |_| {
        with_dissolver(|dissolver| dissolver.ask(&tree));
        Callable::from_fn("sightline", |_| _ = with_dissolver(|dissolver| dissolver.shaders.take_answers()))
            .call_deferred(&[]);
    });
    timer.connect_flags("timeout", &ask, ConnectFlags::DEFERRED);
}

impl Dissolver {
    fn ask(&mut self, tree: &Gd<SceneTree>) {
        let mut materials = std::mem::take(&mut self.warm_up.unknown);
        for subject in self.subjects.values_mut() {
            subject.slots = subject.holder.slots();
            for slot in subject.slots.iter().flatten() {
                materials.extend(std::iter::successors(slot.drawn.clone(), |pass: &Gd<Material>| {
                    pass.get_next_pass()
                }));
            }
        }
        self.shaders.ask(materials, tree);
    }

    fn draw(&mut self, requests: Vec<Request>) {
        let mut server = RenderingServer::singleton();
        let stage = requests.first().map(|request| (request.view.pose, request.scenario));
        self.take_in(requests);
        for (_, subject) in self.subjects.extract_if(|_, subject| subject.views.is_empty()) {
            subject.holder.restore(&mut server);
        }
        highlight::draw();
        highlight::set_drawn_by_hand(!self.subjects.is_empty());
        self.dress(&mut server);
        if let Some((camera, scenario)) = stage.filter(|_| !self.warm_up.is_idle()) {
            self.warm_up.step(&camera, scenario, &mut self.copies, &mut self.shaders);
        } else {
            self.warm_up.pause();
        }
        self.copies.finish_frame(&mut server);
        if !self.subjects.is_empty() || !self.warm_up.unknown.is_empty() {
            ask_late();
        }
        let frame = Engine::singleton().get_process_frames();
        if frame >= self.tidied_in + TIDYING_INTERVAL {
            self.tidied_in = frame;
            self.shaders.forget_the_freed();
        }
    }

    fn take_in(&mut self, requests: Vec<Request>) {
        for subject in self.subjects.values_mut() {
            subject.views.clear();
            (subject.key, subject.fading_owner) = (0, None);
        }
        for Request { camera, view, dissolving, candidates, .. } in requests {
            self.warm_up.waiting.extend(candidates);
            for (drawable, amount, owner) in dissolving {
                let Some(id) = drawable.node.get().map(Gd::instance_id) else { continue };
                let is_mostly_gone = matches!(amount, Amount::Whole(whole) if whole > HIDDEN_FROM);
                let add = |subject: &mut Subject| subject.add(view.rows(amount), (camera, owner));
                if let Some(mesh) = drawable.shared_mesh() {
                    add(self
                        .subjects
                        .entry(mesh.instance_id())
                        .or_insert_with(|| Subject::new(Holder::of_mesh(mesh))));
                }
                let subject =
                    self.subjects.entry(id).or_insert_with(|| Subject::new(Holder::of_node(drawable)));
                add(subject);
                subject.fading_owner = subject.fading_owner.or(owner.filter(|_| is_mostly_gone));
            }
        }
    }

    fn dress(&mut self, server: &mut Gd<RenderingServer>) {
        let (mut flat, mut lacking) = (Vec::new(), Vec::new());
        for (&id, subject) in &mut self.subjects {
            let Some(slots) = subject.slots.take().or_else(|| subject.holder.slots()) else {
                flat.push(id);
                continue;
            };
            let dissolve = Dissolve { key: subject.key, views: Some(&subject.views) };
            subject.holder.restore_all_but(&slots, server);
            for slot in &slots {
                let copy = self.copies.of(slot.drawn.as_ref(), &dissolve, &mut self.shaders, server);
                lacking.extend(subject.fading_owner.filter(|_| copy == Err(Lack::Never)));
                subject.holder.draw_with(slot, copy.unwrap_or_else(|_| rid_of(slot.drawn.as_ref())), server);
            }
        }
        // A character with one part that cannot dissolve goes as a whole, or its other parts would show its inside.
        for (id, subject) in &mut self.subjects {
            let hides =
                subject.fading_owner.is_some_and(|owner| flat.contains(id) || lacking.contains(&owner));
            subject.holder.set_hidden(hides, server);
        }
    }
}

impl Subject {
    fn new(holder: Holder) -> Self {
        Self { holder, slots: None, views: SmallVec::new(), key: 0, fading_owner: None }
    }

    fn add(&mut self, rows: Rows, source: impl Hash) {
        if self.views.len() < MOST_VIEWS && !self.views.contains(&rows) {
            self.views.push(rows);
            self.key = FxBuildHasher.hash_one((self.key, source));
        }
    }
}

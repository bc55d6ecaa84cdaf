//! A picker among boxes. The camera is at the origin, and looks along -Z until it is aimed.

use glam::{Affine2, Affine3A, Mat3A, Vec2, Vec3A};
use sightline_core::focus::{
    Action, Aiming, Body, Config, Effect, Elapsed, Gaze, LockPoint, NodeId, Offer, Picker, Press, Query,
    RayBudget, Scene, Sieve, SightLine, Viewpoint,
};
use sightline_core::geometry::{Aabb, OrientedBox, Solid, View};
use sightline_core::input::{Binding, Device, Event, Kind, Source};

use crate::common::square_lens;

pub const STEP: f32 = 1.0 / 60.0;
/// Every line is bound to these two keys, and the lock to the third.
pub const USE: Source = Source::Key(1);
pub const ALSO_USE: Source = Source::Key(2);
pub const LOCK: Source = Source::Key(3);

#[derive(Clone, Debug)]
pub struct Thing {
    pub aabb: Aabb,
    pub is_candidate: bool,
    pub is_character: bool,
    pub offers: Vec<Offer>,
    pub points: Vec<LockPoint>,
}

/// A thing's id is its index.
#[derive(Default)]
pub struct World(pub Vec<Thing>);

impl Scene for World {
    fn bodies(&mut self, sieve: &Sieve) -> Vec<Body> {
        let all = (0..self.0.len() as i64).filter_map(|index| self.body(NodeId(index)));
        all.filter(|body| sieve.passes(body.bounds.centre(), body.bounds.local.half.length())).collect()
    }

    fn body(&mut self, node: NodeId) -> Option<Body> {
        let thing = self.0.get(node.0 as usize).filter(|thing| thing.is_candidate)?;
        Some(Body { node, bounds: OrientedBox { frame: Affine3A::IDENTITY, local: thing.aabb } })
    }

    fn priority(&mut self, _node: NodeId) -> Option<f64> {
        Some(0.0)
    }

    fn passes_filter(&mut self, _node: NodeId) -> bool {
        true
    }

    fn solids(&mut self, body: &Body) -> Vec<Solid> {
        vec![Solid { pose: Affine3A::IDENTITY, aabb: body.bounds.local, surface: None }]
    }

    fn shape(&mut self, body: &Body) -> Option<(OrientedBox, Vec<Solid>)> {
        Some((body.bounds, self.solids(body)))
    }

    fn is_clear(&mut self, line: SightLine) -> bool {
        let (direction, length) = (line.to - line.from).normalize_and_length();
        !self.0.iter().zip(0..).any(|(thing, index)| {
            index != line.candidate.0
                && !(thing.is_character && line.passes_characters)
                && thing.aabb.ray_entry(line.from, direction).is_some_and(|entry| entry < length - 5e-3)
        })
    }

    fn lock_points(&mut self, node: NodeId) -> Vec<LockPoint> {
        self.0[node.0 as usize].points.clone()
    }

    fn offers(&mut self, node: NodeId) -> Vec<Offer> {
        self.0[node.0 as usize].offers.clone()
    }
}

pub struct Stage {
    pub picker: Picker,
    pub config: Config,
    pub world: World,
    pub forward: Vec3A,
    pub head: Vec3A,
    pub aiming: Aiming,
    budget: RayBudget<NodeId>,
}

impl Stage {
    pub fn new() -> Self {
        Self {
            picker: Picker::default(),
            config: Config { max_distance: 30.0, max_angle: 40f32.to_radians(), ..Config::default() },
            world: World::default(),
            forward: Vec3A::NEG_Z,
            head: Vec3A::ZERO,
            aiming: Aiming::Crosshair,
            budget: RayBudget::default(),
        }
    }

    pub fn add(&mut self, centre: [f32; 3], size: [f32; 3]) -> NodeId {
        let aabb = Aabb { centre: centre.into(), half: Vec3A::from(size) * 0.5 };
        self.world.0.push(Thing {
            aabb,
            is_candidate: true,
            is_character: false,
            offers: Vec::new(),
            points: Vec::new(),
        });
        NodeId(self.world.0.len() as i64 - 1)
    }

    pub fn add_character(&mut self, x: f32, z: f32) -> NodeId {
        let node = self.add([x, 0.0, z], [0.7, 1.8, 0.7]);
        self.thing(node).is_character = true;
        node
    }

    pub fn add_wall(&mut self, z: f32) -> NodeId {
        let node = self.add([0.0, 0.0, z], [100.0, 100.0, 0.1]);
        self.thing(node).is_candidate = false;
        node
    }

    pub fn add_line(&mut self, to: NodeId, hold_time: f32) -> NodeId {
        let node = NodeId(1000 + to.0 * 10 + self.thing(to).offers.len() as i64);
        self.thing(to).offers.push(Offer { node, hold_time, is_available: true });
        node
    }

    pub fn thing(&mut self, node: NodeId) -> &mut Thing {
        &mut self.world.0[node.0 as usize]
    }

    pub fn look<R>(&mut self, act: impl FnOnce(&mut Picker, &mut Query) -> R) -> R {
        let back = -self.forward.normalize();
        let right = Vec3A::Y.cross(back).normalize();
        let pose =
            Affine3A { matrix3: Mat3A::from_cols(right, back.cross(right), back), translation: Vec3A::ZERO };
        let picture = Affine2::from_scale(Vec2::new(square_lens().aspect, 1.0));
        let gaze = Gaze::new(View::new(&pose, square_lens(), picture).unwrap(), self.head);
        let viewpoint = Viewpoint { gaze, aiming: self.aiming, up: Vec3A::Y, walked: None };
        let mut query = self.picker.query(&mut self.world, viewpoint, &self.config, &mut self.budget);
        act(&mut self.picker, &mut query)
    }

    pub fn update(&mut self, game: f32, real: f32) -> Option<NodeId> {
        self.look(|picker, query| picker.update(query, Elapsed { game, real }));
        self.picker.focus()
    }

    /// Returns the focus.
    pub fn play(&mut self, seconds: f32) -> Option<NodeId> {
        (0..((seconds / STEP).round() as usize).max(1)).map(|_| self.update(STEP, STEP)).last()?
    }

    pub fn aim_at(&mut self, point: Vec3A) -> Option<NodeId> {
        self.forward = point;
        self.play(STEP)
    }

    pub fn press(&mut self, source: Source) {
        let event = Event::new(Kind::Press { source, is_echo: false, notches: 1.0 }, Some(Device::Keyboard));
        let binding = |action| ((action == Action::Lock) == (source == LOCK)).then_some(Binding::PRESSED);
        self.picker.observe(&event, &self.config);
        if self.picker.handle(&event, binding, &self.config) == Press::WantsLock {
            self.look(Picker::lock);
        }
    }

    pub fn release(&mut self, source: Source) {
        self.observe(Kind::Release { source, is_canceled: false });
    }

    pub fn observe(&mut self, kind: Kind) {
        self.picker.observe(&Event::new(kind, None), &self.config);
    }

    pub fn effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.picker.effects)
    }
}

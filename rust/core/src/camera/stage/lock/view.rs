//! In a lock, turns the view to the enemy as far as the head stays in the picture. Afterwards, gives the pitch back.

use glam::{EulerRot, FloatExt, Quat, Vec2, Vec3A, Vec3Swizzles};

use super::pace::{MOST_BEND, Pace, RETURN_TIME, top_speed};
use crate::camera::heading::{back, turn_between, wrap, yaw_of};
use crate::camera::stage::work::{LockAim, Stage, Work};
use crate::easing::{Progress, decay, smoothstep};

const ACCELERATION: f32 = 1800f32.to_radians();
/// The share of the arm's swing that the view takes up at once, so as not to trail it.
const SWING_SHARE: f32 = 0.7;
const BORROWING_HALF_LIFE: f32 = 0.1;
/// The head is kept within this of the picture's middle, to either side.
const WIDEST_HEAD: f32 = 38f32.to_radians();
/// Nearer the head than this, in metres, the camera is in it, and there is no head to keep in the picture.
const FIRST_PERSON: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub struct LockView {
    speed: Vec2,
    loan: Option<Loan>,
}

/// The pitch that a lock has taken from the player.
#[derive(Clone, Copy, Debug)]
struct Loan {
    original: f32,
    /// As the lock left it, and as this stage last did.
    at_end: f32,
    last: f32,
    progress: Progress,
}

impl Stage for LockView {
    fn step(&mut self, work: &mut Work) {
        let view = work.intent.angles(&work.config) - work.recoil;
        let Some(LockAim { point: aim, swing_rate, borrowed_turn }) = work.lock_aim else {
            self.speed = Vec2::ZERO;
            return self.give_back(view, work);
        };
        let view = view + Vec2::X * work.state.borrowed_turn;
        let kept = if work.change.is_jump() { 0.0 } else { decay(BORROWING_HALF_LIFE, work.frame.delta) };
        work.state.borrowed_turn = borrowed_turn.lerp(work.state.borrowed_turn, kept);
        let borrowed = Vec2::X * work.state.borrowed_turn;
        let gap = turn_between(view, goal(aim, view, work));
        let pace = Pace { top_speed: top_speed(&work.config), acceleration: ACCELERATION, gain: 12.0 };
        let drift = Vec2::X * swing_rate * SWING_SHARE * work.arm.third_person_share();
        let turn = if work.change.is_jump() {
            gap
        } else {
            pace.turn(&mut self.speed, gap, drift, work.frame.delta)
        };
        work.intent.look(view + turn - borrowed + work.recoil, &work.config);
        work.view = work.intent.angles(&work.config) + borrowed;
        work.shot.rotation =
            Quat::from_euler(EulerRot::YXZ, work.view.x, work.view.y, work.state.composition.roll);
        work.state.sight.1 = -back(work.view.x, work.view.y);
        let (original, pitch) = (self.loan.map_or(view.y, |loan| loan.original), work.view.y - work.recoil.y);
        self.loan = Some(Loan { original, at_end: pitch, last: pitch, progress: Progress::START });
    }
}

impl LockView {
    /// Any other change of pitch, such as the player's own, ends this.
    fn give_back(&mut self, view: Vec2, work: &mut Work) {
        self.loan.take_if(|loan| loan.progress.is_over() || (loan.last - view.y).abs() > 1e-4);
        if let Some(loan) = &mut self.loan {
            loan.progress
                .advance(RETURN_TIME, if work.change.is_jump() { f32::INFINITY } else { work.frame.delta });
            loan.last = loan.at_end.lerp(loan.original, smoothstep(loan.progress.share()));
            work.intent.look(view.with_y(loan.last) + work.recoil, &work.config);
        }
    }
}

fn goal(aim: Vec3A, view: Vec2, work: &Work) -> Vec2 {
    let (to_aim, to_head) = (aim - work.shot.position, work.arm.head - work.shot.position);
    let mut goal = Vec2::new(yaw_of(to_aim).unwrap_or(view.x), to_aim.y.atan2(to_aim.xz().length()));
    if to_head.length() > FIRST_PERSON {
        let (level, head_yaw) = (to_head.xz().length(), work.arm.angles.x);
        // From above, any yaw shows the head.
        let half_width = WIDEST_HEAD.min(work.frame.safe_picture().x.atan());
        let widest = (half_width.sin() * to_head.length() / level.max(1e-6)).min(1.0).asin();
        let apart = wrap(goal.x - head_yaw).max(-widest).min(widest);
        let (head_pitch, half_height) =
            (to_head.y.atan2(level * apart.cos()), MOST_BEND.min(work.frame.safe_tilt()));
        goal =
            Vec2::new(head_yaw + apart, goal.y.max(head_pitch - half_height).min(head_pitch + half_height));
    }
    goal.with_y(work.config.limit_pitch(goal.y))
}

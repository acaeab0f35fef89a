//! Working out a body's mass, and what depends on it.

use super::Engine;
use crate::dynamics::{
    BodyFlags, Fixture, Link, MassSum, Pairing, SHORTEST_ARM, SWING_UNIT, Slots, SurfaceFlags,
};
use crate::limits::MIN_MASS;
use crate::num::{Dir, Frac, Kernel, Portion, Scalar, Vec2};

impl<S: Scalar> Engine<'_, S> {
    /// Works out a body's mass, centre of mass and inertia from its shapes. Sensors weigh nothing,
    /// unless the body has nothing else.
    #[inline(never)]
    pub(super) fn balance(&mut self, link: Link) {
        let body = &mut self.bodies[link];
        let fixtures = || {
            core::iter::successors(self.fixtures.at(body.first_fixture), |fixture| {
                self.fixtures.at(fixture.next)
            })
        };
        let is_solid = |fixture: &Fixture<S>| !fixture.surface.is(SurfaceFlags::SENSOR);
        let has_solid = fixtures().any(is_solid);
        // Measured from one of the shapes, so that a far-off origin costs no precision.
        let origin = self.fixtures[body.first_fixture].form.center;
        let mut sum = MassSum::default();
        for fixture in fixtures().filter(|fixture| is_solid(fixture) == has_solid) {
            sum.add(&self.level.hull(fixture), origin);
        }
        let (center, gyration_squared) = if sum.area > MIN_MASS {
            sum.balance()
        } else {
            (Vec2::ZERO, 1.0)
        };

        let mut shift = Vec2::ZERO;
        if !body.is(BodyFlags::KINEMATIC) {
            shift = origin + Vec2::new(S::from_float(center.x), S::from_float(center.y));
            if !body.is(BodyFlags::WEIGHED) {
                body.inverse_mass = 1.0 / sum.area.max(MIN_MASS);
            }
        }
        body.axis = body.angle.axis();
        // The shapes that stay go on as they were.
        let way = body.axis.rotate(shift);
        body.position += way;
        body.motion.linear = body.motion.linear.plus(way.perp() * body.spin());
        body.motion = body.motion.bounded();
        body.center_of_mass += shift;
        body.remember_pose();

        let (mut core_reach, mut solid_reach, mut cursor) = (S::ZERO, S::ZERO, body.first_fixture);
        while let Some(fixture) = self.fixtures.at_mut(cursor) {
            fixture.form.center -= shift;
            let reach = Dir::polar(fixture.form.center).0 + Dir::polar(fixture.form.half).0;
            fixture.set_reach(reach);
            core_reach = core_reach.at_least(reach);
            if is_solid(fixture) {
                solid_reach = solid_reach.at_least(reach + fixture.form.radius);
            }
            cursor = fixture.next;
        }
        let first = &mut self.fixtures[body.first_fixture];
        let is_ball = core_reach == S::ZERO
            && first.form.radius > S::ZERO
            && first.next.is_none()
            && !first.surface.is(SurfaceFlags::ONE_WAY);
        body.flags.set(BodyFlags::ROUND, is_ball);
        body.flags
            .set(BodyFlags::SINGLE, first.next.is_none() && is_solid(first));
        let is_aligned = first.form.center == Vec2::ZERO && first.form.axis == Dir::x_axis();
        body.flags.set(
            BodyFlags::CENTERED,
            is_ball || first.next.is_none() && is_aligned && !first.form.is_point(),
        );
        first.surface.flags.set(SurfaceFlags::BALL, is_ball);

        if body.can_turn() {
            let arm = (SWING_UNIT * Kernel::root(gyration_squared))
                .max(solid_reach.to_f32() / 1.9)
                .max(SHORTEST_ARM);
            body.motion.rim = body.motion.rim.times_float(body.inverse_arm * arm);
            body.inverse_arm = 1.0 / arm;
            body.swing = core_reach.times_float(body.inverse_arm);
            body.limit_speed(&self.state.settings.per_tick);
        }

        let mut cursor = body.first_joint;
        while let Some(joint) = self.joints.at_mut(cursor) {
            joint.anchors[usize::from(joint.edge.b == link)] -= shift;
            cursor = joint.edge.from(link).1;
        }
        self.retune(link);
    }

    /// Brings a body's contacts and joints up to date with its mass, and with the tick rate.
    #[inline(never)]
    pub(super) fn retune(&mut self, link: Link) {
        self.rouse(link);
        let body = |link: Link| self.bodies.at(link).unwrap_or(&self.state.ground);
        let rate = self.state.settings.rate();
        let mut cursor = body(link).first_joint;
        while let Some((solver, joint)) = self.state.joint_solver.zip(self.joints.at_mut(cursor)) {
            solver.tune(joint, [body(joint.edge.a), body(joint.edge.b)], rate);
            cursor = joint.edge.from(link).1;
        }
        let mut cursor = body(link).first_contact;
        while let Some(contact) = self.contacts.at_mut(cursor) {
            let [a, b] = contact
                .keys()
                .map(|key| self.level.surface(key, self.fixtures).material);
            contact.dress(&a, &b, rate);
            contact.share_a =
                Portion::of(Pairing::share(body(contact.edge.a), body(contact.edge.b)));
            contact.sliding.mass = Frac::ZERO;
            cursor = contact.edge.from(link).1;
        }
    }
}

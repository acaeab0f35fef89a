//! Adding, driving and removing joints.

use super::bodies::check_position;
use super::tick::Joints;
use super::{Engine, WorldView};
use crate::dynamics::{
    ContactFlags, Edge, Joint, JointId, JointKind, JointState, JointTraits, Link, Motor, Slots,
};
use crate::error::{Capacity, Error};
use crate::num::{IntoScalar, IntoVec2, Scalar};

impl<S: Scalar> WorldView<S> {
    /// Adds a joint.
    ///
    /// # Errors
    /// [`Error::StaleHandle`], [`Error::Full`], [`Error::OutOfRange`], [`Error::NothingToJoin`], or
    /// [`Error::WrongJointKind`] for a setting that its kind does not have.
    pub fn add_joint(&mut self, joint: Joint<S>) -> Result<JointId, Error> {
        let scene = self.scene();
        let a = joint
            .a
            .map_or(Ok(&scene.state.ground), |a| scene.find_body(a))?;
        let b = scene.find_body(joint.b)?;
        if joint.a == Some(joint.b) || !(a.is_dynamic() || b.is_dynamic()) {
            return Err(Error::NothingToJoin);
        }
        let mut state = JointState::new(&joint, a, b)?;
        let ends = [joint.a.map_or(Link::NONE, |a| a.link), joint.b.link];

        let shelves = self.storage.shelves();
        let link = shelves
            .state
            .joints
            .take_or_grow(shelves.joints, || state)
            .ok_or(Error::Full(Capacity::Joints))?;
        let mut engine = self.engine();
        let generation = engine.joints[link].generation.wrapping_add(1);
        (state.generation, state.edge.a, state.edge.b) = (generation, ends[0], ends[1]);
        engine.joints[link] = state;
        engine.state.joint_solver = Some(&Joints);
        for end in ends {
            if let Some(body) = engine.bodies.at_mut(end) {
                Edge::enlist(engine.joints, link, end, &mut body.first_joint);
                engine.retune(end);
            }
        }
        if !joint.collides && ends[0].is_some() {
            engine.break_contacts(ends[1], |contact| {
                contact.edge.from(ends[1]).0 == ends[0] && !contact.is(ContactFlags::SENSOR)
            });
        }
        Ok(JointId { link, generation })
    }

    /// Removes a joint, and wakes its bodies.
    ///
    /// # Errors
    /// [`Error::StaleHandle`].
    pub fn remove_joint(&mut self, joint: JointId) -> Result<(), Error> {
        self.scene().find_joint(joint)?;
        self.engine().remove_joint(joint.link);
        Ok(())
    }

    /// Changes a hinge's or a slider's [motor](Joint::motor). A `strength` of 0 switches it off.
    ///
    /// # Errors
    /// [`Error::StaleHandle`], [`Error::OutOfRange`] or [`Error::WrongJointKind`].
    pub fn set_motor(
        &mut self,
        joint: JointId,
        speed: impl IntoScalar<S>,
        strength: impl IntoScalar<f32>,
    ) -> Result<(), Error> {
        let motor = Motor {
            speed: speed.into_scalar(),
            strength: strength.into_scalar(),
        };
        self.change_joint(joint, |state| {
            let before = state.motor;
            state.set_motor(motor).map(|()| before != motor)
        })
    }

    /// Changes a hinge's or a slider's [limits](Joint::limits).
    ///
    /// # Errors
    /// [`Error::StaleHandle`], [`Error::OutOfRange`] or [`Error::WrongJointKind`].
    pub fn set_limits(
        &mut self,
        joint: JointId,
        least: impl IntoScalar<S>,
        most: impl IntoScalar<S>,
    ) -> Result<(), Error> {
        let range = [least.into_scalar(), most.into_scalar()];
        self.change_joint(joint, |state| {
            if state.has_limits && state.range == range {
                return Ok(false);
            }
            state.set_limits(range).map(|()| true)
        })
    }

    /// Moves the point to which a [drag joint](Joint::drag) pulls.
    ///
    /// # Errors
    /// [`Error::StaleHandle`], [`Error::OutOfRange`] or [`Error::WrongJointKind`].
    pub fn drag_to(&mut self, joint: JointId, point: impl IntoVec2<S>) -> Result<(), Error> {
        let point = point.into_vec2();
        check_position(point)?;
        self.change_joint(joint, |state| match state.kind {
            JointKind::Drag => Ok(core::mem::replace(&mut state.anchors[0], point) != point),
            _ => Err(Error::WrongJointKind),
        })
    }

    /// `change` says whether it changed anything. If not, a sleeping island sleeps on.
    fn change_joint(
        &mut self,
        joint: JointId,
        change: impl FnOnce(&mut JointState<S>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let body = self.scene().find_joint(joint)?.edge.b;
        let mut engine = self.engine();
        if change(&mut engine.joints[joint.link])? {
            engine.retune(body);
        }
        Ok(())
    }
}

impl<S: Scalar> Engine<'_, S> {
    #[inline(never)]
    pub(super) fn remove_joint(&mut self, link: Link) {
        let joint = &mut self.joints[link];
        joint.generation = joint.generation.wrapping_add(1);
        for end in [joint.edge.a, joint.edge.b] {
            self.mark_fresh(end);
            if let Some(body) = self.bodies.at_mut(end) {
                Edge::delist(self.joints, link, end, &mut body.first_joint);
                // A chain may have run through it.
                if let Some(joint) = self.joints.at_mut(body.first_joint) {
                    joint.traits -= JointTraits::THREADED;
                }
            }
        }
        self.state.joints.give_back(self.joints, link);
    }

    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub(super) fn are_joined(&self, body: Link, other: Link) -> bool {
        let mut cursor = self.bodies[body].first_joint;
        while let Some(joint) = self.joints.at(cursor) {
            let partner;
            (partner, cursor) = joint.edge.from(body);
            if partner == other && other.is_some() && !joint.collides {
                return true;
            }
        }
        false
    }
}

//! A fingerprint of the world's state.

use super::WorldView;
use super::settings::Settings;
use crate::collision::Hull;
use crate::dynamics::{BodyState, Contact, JointState, Key, Motion, Surface, TileEdit, TileLayer};
use crate::num::{Dir, Scalar, Vec2};

/// FNV-1a over words, with a rotation so that high bits reach low ones.
#[derive(Clone, Copy)]
struct Hasher(u32);

impl Hasher {
    #[inline(always)]
    fn word(self, word: u32) -> Self {
        Self((self.0 ^ word).wrapping_mul(0x0100_0193).rotate_left(13))
    }

    #[inline(always)]
    fn pair(self, high: u16, low: u16) -> Self {
        self.word(u32::from(high) << 16 | u32::from(low))
    }

    #[inline(always)]
    fn scalar<S: Scalar>(self, value: S) -> Self {
        self.word(value.bits())
    }

    #[inline(always)]
    fn vector<S: Scalar>(self, vector: Vec2<S>) -> Self {
        self.scalar(vector.x).scalar(vector.y)
    }

    #[inline(always)]
    fn direction<S: Scalar>(self, direction: Dir<S>) -> Self {
        self.scalar(direction.x.0).scalar(direction.y.0)
    }

    #[inline(always)]
    fn motion<S: Scalar>(self, motion: &Motion<S>) -> Self {
        self.vector(motion.linear).scalar(motion.rim)
    }

    fn settings<S: Scalar>(self, settings: &Settings<S>, layer: &TileLayer<S>) -> Self {
        self.pair(settings.rate(), settings.impact_budget)
            .word(settings.never_sleeps.into())
            .scalar(settings.drag)
            .vector(settings.gravity)
            .pair(layer.columns, layer.rows)
            .word(layer.size.into())
            .vector(layer.origin)
    }

    fn body<S: Scalar>(self, body: &BodyState<S>) -> Self {
        self.word(body.flags.bits())
            .pair(body.tag, body.still_ticks.into())
            .word(body.angle.to_bits() as u32)
            .scalar(body.inverse_mass)
            .scalar(body.gravity_scale)
            .vector(body.position)
            .motion(&body.motion)
            .motion(&body.offset)
    }

    #[inline(never)]
    fn surface(self, key: Key, surface: &Surface) -> Self {
        let [x, y] = surface.side.map(|part| part as u8);
        let [first, second] = surface.material.bits();
        self.word(key.0)
            .word(u32::from_le_bytes([surface.flags.kind().bits(), x, y, 0]))
            .pair(surface.filter.layers, surface.filter.mask)
            .pair(surface.body.0, surface.tag)
            .word(first)
            .word(second)
    }

    fn hull<S: Scalar>(self, Hull { form, corners }: Hull<S>) -> Self {
        let hasher = self
            .scalar(form.radius)
            .direction(form.axis)
            .vector(form.center)
            .vector(form.half);
        let points = corners.iter().map(|corner| corner.point);
        points.fold(hasher, Self::vector)
    }

    fn contact<S: Scalar>(self, contact: &Contact<S>) -> Self {
        let hasher = self
            .word(contact.keys()[0].0)
            .word(contact.other.0)
            .word(contact.flags.bits().into())
            .scalar(contact.distance);
        let rows = contact.points.iter().chain([&contact.sliding]);
        rows.fold(hasher, |hasher, row| {
            hasher.scalar(row.kept).scalar(row.target)
        })
    }

    fn joint<S: Scalar>(self, joint: &JointState<S>) -> Self {
        let hasher = self
            .pair(joint.edge.a.0, joint.edge.b.0)
            .word(joint.kind as u32)
            .pair(joint.collides.into(), joint.has_limits.into())
            .word(joint.reference.to_bits() as u32)
            .direction(joint.axis)
            .scalar(joint.drive)
            .scalar(joint.effort)
            .scalar(joint.credit)
            .scalar(joint.lowest)
            .scalar(joint.range[0])
            .scalar(joint.range[1])
            .vector(joint.anchors[0])
            .vector(joint.anchors[1]);
        joint.memory().into_iter().fold(hasher, Self::scalar)
    }
}

impl<S: Scalar> WorldView<S> {
    /// A fingerprint of the state: settings, bodies, sleep, shapes, contacts, joints and tile edits.
    ///
    /// The same calls give the same hash on every target and with any capacities that do not run
    /// out. Compare hashes to find where two runs part. They may change between releases.
    pub fn hash(&self) -> u32 {
        let scene = self.scene();
        let tiles = scene.level.tiles;
        let mut hasher = Hasher(0x811C_9DC5).settings(&scene.state.settings, tiles.layer);
        for body in scene.bodies.iter().filter(|body| body.is_in_use()) {
            hasher = hasher.body(body);
        }
        for (index, fixture) in scene.fixtures.iter().enumerate() {
            if fixture.is_in_use() {
                hasher = hasher.surface(Key(index as u32), &fixture.surface);
                hasher = hasher.hull(scene.level.hull(fixture));
            }
        }
        for contact in scene.contacts.iter().filter(|contact| contact.is_in_use()) {
            hasher = hasher.contact(contact);
        }
        for joint in scene.joints.iter().filter(|joint| joint.is_in_use()) {
            hasher = hasher.joint(joint);
        }
        for TileEdit { key, tile } in tiles.edits {
            hasher = hasher
                .surface(*key, &tile.surface())
                .word(tile.shape as u32);
        }
        hasher.0
    }
}

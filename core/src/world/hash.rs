//! A fingerprint of the world's state.

use super::WorldView;
use crate::dynamics::{Key, Motion, Row, Surface};
use crate::num::{Scalar, Vec2};

/// FNV-1a over words, with a rotation so that high bits reach low ones.
struct Hasher(u32);

impl Hasher {
    #[inline(never)]
    fn words(&mut self, words: &[u32]) {
        for word in words {
            self.0 = (self.0 ^ word).wrapping_mul(0x0100_0193).rotate_left(13);
        }
    }

    #[inline(never)]
    fn vector<S: Scalar>(&mut self, vector: Vec2<S>) {
        self.words(&[vector.x.bits(), vector.y.bits()]);
    }

    fn motion<S: Scalar>(&mut self, motion: &Motion<S>) {
        self.words(&[
            motion.linear.x.bits(),
            motion.linear.y.bits(),
            motion.rim.bits(),
        ]);
    }

    fn row<S: Scalar>(&mut self, row: &Row<S>) {
        self.vector(Vec2::new(row.kept, row.target));
    }

    #[inline(never)]
    fn surface(&mut self, key: Key, surface: &Surface) {
        let [x, y] = surface.side.map(|part| part as u8);
        let kind = u32::from_le_bytes([surface.flags.kind().bits(), x, y, 0]);
        self.words(&[
            key.0,
            kind,
            pack(surface.filter.layers, surface.filter.mask),
            pack(surface.body.0, surface.tag),
        ]);
        self.words(&surface.material.bits());
    }
}

fn pack(high: u16, low: u16) -> u32 {
    u32::from(high) << 16 | u32::from(low)
}

impl<S: Scalar> WorldView<S> {
    /// A fingerprint of the state: settings, bodies, sleep, shapes, contacts, joints and tile edits.
    ///
    /// The same calls give the same hash on every target and with any capacities that do not run
    /// out. Compare hashes to find where two runs part. They may change between releases.
    pub fn hash(&self) -> u32 {
        let (scene, mut hasher) = (self.scene(), Hasher(0x811C_9DC5));
        let (settings, layer) = (&scene.state.settings, scene.level.tiles.layer);
        hasher.words(&[
            pack(settings.rate(), settings.impact_budget),
            settings.never_sleeps.into(),
            settings.drag.bits(),
        ]);
        hasher.vector(settings.gravity);
        hasher.words(&[pack(layer.columns, layer.rows), layer.size.into()]);
        hasher.vector(layer.origin);
        for body in scene.bodies.iter().filter(|body| body.is_in_use()) {
            let (sleep, angle) = (
                pack(body.tag, body.still_ticks.into()),
                body.angle.to_bits() as u32,
            );
            hasher.words(&[
                body.flags.bits(),
                sleep,
                angle,
                body.inverse_mass.to_bits(),
                body.gravity_scale.bits(),
            ]);
            hasher.vector(body.position);
            hasher.motion(&body.motion);
            hasher.motion(&body.offset);
        }
        for (index, fixture) in scene
            .fixtures
            .iter()
            .enumerate()
            .filter(|(_, fixture)| fixture.is_in_use())
        {
            let hull = scene.level.hull(fixture);
            hasher.surface(Key(index as u32), &fixture.surface);
            hasher.words(&[
                hull.form.radius.bits(),
                hull.form.axis.x.0.bits(),
                hull.form.axis.y.0.bits(),
            ]);
            hasher.vector(hull.form.center);
            hasher.vector(hull.form.half);
            hull.corners
                .iter()
                .for_each(|corner| hasher.vector(corner.point));
        }
        for contact in scene.contacts.iter().filter(|contact| contact.is_in_use()) {
            hasher.words(&[
                contact.keys()[0].0,
                contact.other.0,
                contact.flags.bits().into(),
                contact.distance.bits(),
            ]);
            contact
                .points
                .iter()
                .chain([&contact.sliding])
                .for_each(|row| hasher.row(row));
        }
        for joint in scene.joints.iter().filter(|joint| joint.is_in_use()) {
            hasher.words(&[
                pack(joint.edge.a.0, joint.edge.b.0),
                joint.kind as u32,
                pack(joint.collides.into(), joint.has_limits.into()),
                joint.reference.to_bits() as u32,
                joint.axis.x.0.bits(),
                joint.axis.y.0.bits(),
                joint.drive.bits(),
                joint.effort.bits(),
                joint.credit.to_bits(),
                joint.lowest.to_bits(),
            ]);
            hasher.vector(Vec2::new(joint.range[0], joint.range[1]));
            joint
                .anchors
                .iter()
                .for_each(|&anchor| hasher.vector(anchor));
            hasher.words(&joint.memory().map(S::bits));
        }
        for edit in scene.level.tiles.edits {
            hasher.surface(edit.key, &edit.tile.surface());
            hasher.words(&[edit.tile.shape as u32]);
        }
        hasher.0
    }
}

//! A collider, as the world stores it.

use super::{BodyFlags, BodyState, Collider, Filter, Link, Material, Slot};
use crate::collision::{Corner, Footprint, Form, Hull, Outline, Path};
use crate::error::{Error, Quantity};
use crate::num::{Dir, Fine, Frac, Scalar, Vec2};
use crate::tuning::TOUCH;

/// Names something that can be hit: a fixture or a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub u32);

impl Key {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn of(fixture: Link) -> Self {
        Self(fixture.0.into())
    }

    #[inline(always)]
    pub fn of_tile(column: u16, row: u16) -> Self {
        Self((u32::from(row) + 1) << 16 | u32::from(column))
    }

    /// Out of every table's range for a tile, and for [`Key::NONE`].
    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }

    /// [`Link::NONE`] for a tile.
    #[inline(always)]
    pub fn fixture(self) -> Link {
        Link(u16::try_from(self.0).unwrap_or(0))
    }

    /// The body that carries it, or [`Link::NONE`] for what is static.
    #[inline(always)]
    pub fn carrier<S>(self, fixtures: &[Fixture<S>]) -> Link {
        fixtures
            .get(self.index())
            .map_or(Link::NONE, |fixture| fixture.surface.body)
    }

    #[inline(always)]
    pub fn tile(self) -> Option<(u16, u16)> {
        (self.0 >> 16)
            .checked_sub(1)
            .map(|row| (self.0 as u16, row as u16))
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct SurfaceFlags: u8 {
        const SENSOR = 1 << 0;
        const ONE_WAY = 1 << 1;
        /// Switched off: it meets nothing.
        const OFF = 1 << 2;
        /// Static, and must be cropped around what it meets.
        const LONG = 1 << 3;
        /// The only shape of a `ROUND` body.
        const BALL = 1 << 4;
        /// Filed in every strip, as what moves in a small world or in the arena is.
        const EVERYWHERE = 1 << 5;
        /// A character's that walks. It has no weight, so it does not press on its ground.
        const WALKER = 1 << 6;
        /// A walker's that stands on something which is not dynamic.
        const SURE_FOOTED = 1 << 7;
    }
}

impl SurfaceFlags {
    /// Those that say what it is, wherever it is filed.
    #[inline(always)]
    pub fn kind(self) -> Self {
        self - Self::EVERYWHERE
    }
}

/// Everything about a fixture or a tile but its geometry.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub(crate) struct Surface {
    pub flags: SurfaceFlags,
    /// Half of its least thickness, in sixteenths of a px, saturating.
    pub thickness: u8,
    /// The solid side of a one-way surface, in Q6.
    pub side: [i8; 2],
    pub filter: Filter,
    pub material: Material,
    /// The body that carries it.
    pub body: Link,
    pub tag: u16,
}

impl Surface {
    #[inline(always)]
    pub fn is(&self, flags: SurfaceFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline(always)]
    pub fn half_thickness<S: Scalar>(&self) -> S {
        S::from_q16(i32::from(self.thickness) << 12)
    }

    /// In the frame of its body.
    pub fn solid_side<S: Scalar>(&self) -> Dir<S> {
        let [x, y] = self.side.map(|part| Frac::from_q15(i32::from(part) << 9));
        Dir { x, y }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Fixture<S> {
    /// Its place in the broad phase. On a body, that covers the body's whole lease.
    pub footprint: Footprint,
    pub surface: Surface,
    /// The next fixture of the same body. A static one keeps its [`fine`](Self::fine) here.
    pub next: Link,
    pub outline: Link,
    pub generation: u16,
    /// How far it reaches from its body's centre of mass, or from its own centre if it is static.
    /// In sixteenths of a px, saturating.
    pub reach: u16,
    /// In the world if it is static, and otherwise around its body's centre of mass.
    pub form: Form<S>,
}

impl<S: Scalar> Fixture<S> {
    /// Checks a collider and converts it. A polygon's corners are put into `outline`.
    pub fn new(collider: &Collider<S>, outline: &mut Outline<S>) -> Result<Self, Error> {
        collider.shape.validate()?;
        collider.material.validate()?;
        let (material, filter, tag) = (collider.material, collider.filter, collider.tag);
        let mut surface = Surface {
            material,
            filter,
            tag,
            ..Surface::default()
        };
        surface.flags.set(SurfaceFlags::SENSOR, collider.is_sensor);
        if let Some(side) = collider.solid_side {
            Quantity::Direction.require(side != Vec2::ZERO && side.is_within(S::of(32_000.0)))?;
            let side = Dir::polar(side).1;
            surface.side = [side.x, side.y].map(|part| (part.to_q15() / 512) as i8);
            surface.flags |= SurfaceFlags::ONE_WAY;
        }

        let (form, fine) = Form::of(&collider.shape, outline);
        let hull = Hull {
            form,
            corners: outline,
        };
        let widths = outline
            .iter()
            .map(|corner| hull.extent(corner.normal) + hull.extent(-corner.normal));
        let half = widths.fold(form.half.x.at_most(form.half.y), |least, width| {
            least.at_most(width.halved(1))
        });
        surface.thickness = ((half + form.radius).to_q16() >> 12).min(255) as u8;
        let mut fixture = Self {
            surface,
            form,
            next: Link(fine.pack()),
            ..Self::default()
        };
        fixture.set_reach(form.core_reach());
        Ok(fixture)
    }

    /// What rounding took from its direction. It is not kept for a shape on a body.
    #[inline(always)]
    pub fn fine(&self) -> Fine {
        if self.surface.body.is_none() {
            Fine::unpack(self.next.0)
        } else {
            Fine::default()
        }
    }

    /// Sets `reach` from the reach of the core.
    pub fn set_reach(&mut self, core: S) {
        self.reach = (((core + self.form.radius).to_q16() >> 12) + 1).min(0xFFFF) as u16;
    }

    /// The box by which the strips know it.
    pub fn filed_footprint(&self) -> &Footprint {
        if self.surface.is(SurfaceFlags::EVERYWHERE) {
            &Footprint::EVERYWHERE
        } else {
            &self.footprint
        }
    }

    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        self.generation % 2 == 1
    }
}

impl<S> Slot for Fixture<S> {
    fn next_vacant(&mut self) -> &mut Link {
        &mut self.next
    }
}

impl<S: Scalar> BodyState<S> {
    /// Where one of its fixtures is at `time`, as a path that does not turn.
    #[inline(never)]
    pub fn carry<'a>(
        &self,
        form: &Form<S>,
        corners: &'a [Corner<S>],
        time: Frac<S>,
    ) -> Path<'a, S> {
        let (pivot, mut form) = (self.position_at(time), *form);
        if self.is(BodyFlags::ROUND) {
            form.center = pivot;
        } else if self.is(BodyFlags::CENTERED) {
            (form.center, form.axis) = (pivot, self.axis_at(time));
        } else {
            let turn = self.axis_at(time);
            (form.center, form.axis) = (pivot + turn.rotate(form.center), turn.turn(form.axis));
        }
        Path {
            pivot,
            ..Path::straight(Hull { form, corners }, self.motion.linear)
        }
    }

    /// Has the path of one of its fixtures turn with it.
    #[inline(never)]
    pub fn add_turning(&self, path: &mut Path<S>) {
        // The solver leaves resting bodies a trace of spin, which is not worth the slower search.
        let (most, form) = (self.swinging(), &path.hull.form);
        if most > S::of(TOUCH / 4.0) && !(form.is_point() && form.center == path.pivot) {
            (path.spin, path.swing) = (self.spin(), most);
        }
    }
}

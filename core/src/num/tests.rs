//! The fixed-point kernels against `f64`, on seeded values of every size.

use super::{Angle, Coarse, Dir, Fine, Fixed, Frac, Kernel, Portion, Scalar, Vec2, vec2};

const LAST_BIT: f64 = 1.0 / 65536.0;

/// Pairs of values whose sizes are spread evenly over the powers of two, up to `2^bits` raw.
fn samples(bits: u32) -> impl Iterator<Item = (Fixed, Fixed)> {
    let mut seed = 0x2545_F491_4F6C_DD1Du64;
    let mut next = move || {
        seed = seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        Fixed::from_bits((seed >> 32) as i32 >> (31 - (seed >> 16) as u32 % (bits + 1)))
    };
    (0..200_000).map(move |_| (next(), next()))
}

#[track_caller]
fn assert_near(got: Fixed, want: f64, relative: f64, bits: f64) {
    let allowed = want.abs() * relative + bits * LAST_BIT;
    assert!(
        (got.to_f64() - want).abs() <= allowed,
        "{got} is not {want}"
    );
}

#[test]
fn products_round_to_nearest_and_mirror() {
    for (a, b) in samples(30) {
        let want = (a.to_f64() * b.to_f64()).clamp(-Fixed::MAX.to_f64(), Fixed::MAX.to_f64());
        assert_near(a.times(b), want, 0.0, 0.5);
        assert_eq!((-a).times(b), -a.times(b));

        let frac = Frac(Fixed::from_bits(b.to_bits() % (1 << 16)));
        assert_near(frac * a, a.to_f64() * frac.to_scalar().to_f64(), 0.0, 0.5);
        assert_eq!(frac * -a, -(frac * a));
        assert_eq!(-frac * a, -(frac * a));
    }
}

#[test]
fn wide_products_and_conversions_are_exact() {
    let ends = [Fixed::MIN, -Fixed::DELTA, Fixed::ZERO, Fixed::MAX];
    let extremes = ends.into_iter().flat_map(|a| ends.map(|b| (a, b)));
    for (a, b) in samples(31).chain(extremes) {
        let product = super::Exact::times(a.to_bits(), b.to_bits());
        assert_eq!(product, a.wide_mul(b).to_bits());

        let float = a.to_f32();
        assert_eq!(float.to_bits(), (a.to_f64() as f32).to_bits());
        let scaled = float * b.to_f32();
        let nearest = (f64::from(scaled) / LAST_BIT).round();
        let most = f64::from(i32::MAX);
        assert_eq!(
            f64::from(Fixed::from_float(scaled).to_bits()),
            nearest.clamp(-most, most)
        );
    }
    for beyond in [f32::NAN, -f32::NAN, f32::INFINITY, f32::MAX] {
        assert_eq!(Fixed::from_float(beyond), Fixed::MAX);
    }
}

#[test]
fn a_float_factor_keeps_sixteen_bits() {
    for (a, b) in samples(30) {
        let factor = b.to_f32().abs() / 64.0;
        let want =
            (a.to_f64() * f64::from(factor)).clamp(-Fixed::MAX.to_f64(), Fixed::MAX.to_f64());
        assert_near(a.times_float(factor), want, 2e-5, 1.0 + f64::from(factor));
    }
}

#[test]
fn ratios_and_shares_keep_fifteen_bits() {
    for (a, b) in samples(30).filter(|(_, b)| *b > 0) {
        let want = (a.to_f64() / b.to_f64()).clamp(-2.0, 2.0);
        assert_near(Frac::ratio(a, b).to_scalar(), want, 0.0, 5.0);
        let (part, rest) = (a.to_f32().abs(), b.to_f32());
        assert_near(
            Frac(Fixed::share(part, rest)).to_scalar(),
            f64::from(part / (part + rest)),
            0.0,
            4.0,
        );
    }
}

#[test]
fn roots_and_lengths_are_right_at_every_size() {
    for (x, y) in samples(30) {
        assert_near(x.abs().root(), x.abs().to_f64().sqrt(), 4e-6, 1.0);
        let length = x.to_f64().hypot(y.to_f64());
        assert_near(
            Vec2::new(x, y).length(),
            length,
            if length < 2047.0 { 0.0 } else { 1e-8 },
            if length < 2047.0 { 0.5 } else { 4.0 },
        );
        let root = x.to_f32().abs().root();
        assert!((root - x.to_f32().abs().sqrt()).abs() <= root * 2e-7);
    }
}

#[test]
fn directions_have_length_one_and_mirror() {
    for (x, y) in samples(30).filter(|&(x, y)| x != 0 && y != 0) {
        let (vector, length) = (Vec2::new(x, y), x.to_f64().hypot(y.to_f64()));
        let direction = Dir::polar(vector).1;
        assert_near(direction.x.to_scalar(), x.to_f64() / length, 0.0, 3.0);
        assert_near(direction.y.to_scalar(), y.to_f64() / length, 0.0, 3.0);
        assert_eq!(Dir::polar(-vector).1, -direction);
        assert_eq!(direction.dot(-vector.perp()), -direction.dot(vector.perp()));
    }
}

#[test]
fn long_vectors_rotate_to_a_hundredth_of_a_pixel() {
    for degrees in (-720..720).map(|step| step as f32 * 0.77) {
        let (angle, (sin, cos)) = (
            Angle::degrees(degrees),
            f64::from(degrees).to_radians().sin_cos(),
        );
        let turned = vec2::<Fixed>(8000, 0).rotated(angle);
        assert_near(turned.x, 8000.0 * cos, 0.0, 655.0);
        assert_near(turned.y, 8000.0 * sin, 0.0, 655.0);
        assert_near(angle.axis::<Fixed>().y.to_scalar(), sin, 0.0, 3.0);
        assert!((Angle::of(turned) - angle).to_radians::<f32>().abs() < 1e-4);
        assert_near(
            angle.to_rough_radians(),
            angle.to_radians::<f32>().into(),
            5e-5,
            2.0,
        );
    }
}

#[test]
fn numbers_that_do_not_fit_saturate() {
    let big: Vec2 = vec2(30_000, 30_000);
    assert_eq!(big.dot(big), Fixed::MAX);
    assert_eq!(big.cross(big), 0);
    assert_eq!(big.length(), Fixed::MAX);
    assert_eq!(big * -2, -Vec2::new(Fixed::MAX, Fixed::MAX));
    assert_eq!(big / 0, Vec2::new(Fixed::MAX, Fixed::MAX));
    assert_eq!(
        vec2::<Fixed>(f32::NAN, 1e9),
        Vec2::new(Fixed::MAX, Fixed::MAX)
    );
    assert_eq!(Vec2::<Fixed>::ZERO.normalized(), None);
}

#[test]
fn packed_fractions_keep_their_bits_and_mirror() {
    for bits in 0..1 << 16 {
        let frac = Frac::<Fixed>::from_q15(bits);
        assert_eq!(Portion::of(frac).get(), frac);
        if frac <= Frac::of(1.9) {
            assert_eq!(Coarse::of(frac).get().to_q15(), bits + bits % 2);
            assert_eq!(Coarse::of(-frac).get(), -Coarse::of(frac).get());
        }
    }
}

#[test]
fn a_packed_fine_direction_places_a_long_wall_s_end() {
    for step in 0..5_000 {
        let (sin, cos) = (f64::from(step) * 0.001_257).sin_cos();
        let (axis, fine) = Dir::<Fixed>::split(Vec2::new(cos as f32, sin as f32));
        let end = axis.rotate_finely(Fine::unpack(fine.pack()), vec2(5_000, 0));
        assert_near(end.x, 5_000.0 * cos, 0.0, 65.0);
        assert_near(end.y, 5_000.0 * sin, 0.0, 65.0);
    }
}

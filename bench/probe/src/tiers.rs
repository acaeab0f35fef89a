//! The few fixed capacities that a scene's world may have.

/// An array of `$function::<$scalar, BODIES, SHAPES, CONTACTS, JOINTS, POLYGONS, EVENTS>`,
/// smallest first.
#[macro_export]
macro_rules! each_tier {
    ($function:ident, $scalar:ty) => {
        [
            // Small games: loose bodies, joints, a busy level, or a heap.
            $function::<$scalar, 16, 24, 4, 0, 0, 24>,
            $function::<$scalar, 32, 40, 4, 0, 0, 16>,
            $function::<$scalar, 16, 24, 8, 16, 0, 8>,
            $function::<$scalar, 24, 96, 12, 0, 0, 16>,
            $function::<$scalar, 24, 32, 56, 0, 0, 48>,
            // Many bodies, loose or in a heap.
            $function::<$scalar, 128, 136, 8, 0, 0, 32>,
            $function::<$scalar, 64, 72, 192, 0, 0, 64>,
            $function::<$scalar, 512, 520, 32, 0, 0, 128>,
            // Some of everything.
            $function::<$scalar, 128, 640, 384, 32, 128, 256>,
            $function::<$scalar, 1024, 1088, 1024, 32, 256, 1024>,
            // As much as a scene file may hold, and more RAM than a real chip has.
            $function::<$scalar, 2048, 4096, 8192, 2048, 4096, 16384>,
        ]
    };
}

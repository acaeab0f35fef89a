//! Every tolerance of the engine, with its unit and its reason.
//!
//! Lengths are in px, speeds in px a tick.

/// Shapes this close are touching. It is above the rounding of a rotated shape 100 px long.
pub const TOUCH: f32 = 1.0 / 256.0;

/// A search for an impact ends once its next step is this short, too short for the normal to turn.
pub const LAST_STEP: f32 = 1.0 / 16.0;

/// The most steps in one search for an impact.
pub const SWEEP_STEPS: u32 = 24;

/// Turning shapes that start in touch, and are not closing, may sink this much further before
/// the next check. Conservative advancement cannot start from no room at all.
pub const RATCHET: f32 = 1.0 / 32.0;

/// A corner that overlaps a path by less than this is passed. Resting bodies sit up to [`SLOP`]
/// deep, and would otherwise trip on the seams of a floor.
pub const SKIN: f32 = 1.0 / 8.0;

/// A round shape this far past the end of a static side still counts as on that side. At a seam,
/// rounding can make it meet the one piece's corner before the other's side.
pub const OVERRUN: f32 = LAST_STEP;

/// A body this deep in a tile was put there. It is half of the smallest tile.
pub const BURIED: f32 = 1.0;

/// A body that closes on a face more slowly than this is sliding along it.
pub const SLIDING: f32 = 1.0 / 64.0;

/// A side within this many radians of a static one lies flat on it.
pub const LEVEL: f32 = 1.0 / 512.0;

/// Shapes longer than this are cropped around the other shape, so 15 bits of direction suffice.
pub const LONG: f32 = 128.0;

/// Balls closer than this meet by the quadratic formula, whose squares then fit Q16.16.
pub const QUADRATIC_RANGE: f32 = 128.0;

/// Overlap up to this depth is left alone, so that resting contacts do not flicker.
pub const SLOP: f32 = 1.0 / 16.0;

/// The same at a single point between bodies. It is larger, so that a pile settles sooner.
pub const POINT_SLOP: f32 = 2.0 * SLOP;

/// A pair this close, and closing slowly, becomes a lasting contact.
pub const CONTACT_GAP: f32 = 0.5;

/// A pair is looked at before it is this close, so that its contact exists before it lands.
pub const NOTICE_GAP: f32 = 0.25;

/// A contact ends at this distance. It is above [`CONTACT_GAP`] so that contacts do not flicker.
pub const PARTING_GAP: f32 = 0.75;

/// Surfaces this close count as resting on each other.
pub const RESTING_GAP: f32 = 1.0 / 32.0;

/// The far end of a shared side gets no constraint while it is this much higher than the near end.
pub const SECOND_POINT_GAP: f32 = 1.5;

/// A lasting contact raises an impact only this deep. The solver leaves small errors, and at
/// depth zero each would become an impact. Two thick bodies get up to three times as much.
pub const SLACK: f32 = 0.25;

/// No shape sinks deeper than this into a static one, whatever presses on it.
pub const HARD_FLOOR: f32 = 0.375;

/// A body up to this deep in a surface may have sunk in from outside it: [`HARD_FLOOR`], and what
/// turning shapes can add to that.
pub const SUNKEN: f32 = HARD_FLOOR + 3.0 * RATCHET;

/// A normal that leans further than this from a surface's points at one of its seams.
pub const SEAM_LEAN: f32 = 1.0 / 64.0;

/// A contact's gaps follow its bodies' motion until the pair has moved this far, or an eighth of
/// the thinner shape's thickness. What that leaves out goes with the square of the way.
pub const RECKONED_TRAVEL: f32 = 1.0;

/// Up to this friction, contacts do not calm the sway that following their gaps would feed. The
/// loaded ones are then measured in every tick in which they move.
pub const SLIPPERY: f32 = 1.0 / 8.0;

/// A body slower than this is not worth following in every tick.
pub const STIRRING: f32 = 1.0 / 128.0;

/// Such a body's contacts are measured again once it has moved this far.
pub const REFRESH_DRIFT: f32 = 1.0 / 16.0;

/// A contact's last measurement serves in an impact while its pair has moved less than this.
pub const STALE_DRIFT: f32 = 1.0;

/// Drift is counted up to this, which is more than any contact's gap and slack together.
pub const MOST_DRIFT: f32 = 1.875;

/// A bounce slower than this is swallowed even with no force pressing: 0.06 px/s at 60 Hz.
pub const SLOWEST_BOUNCE: f32 = 1.0 / 1024.0;

/// A held body below this speed notes what it gains in a tick, or its last bounces could go on for
/// ever. Faster ones lose more in a bounce than a tick can add.
pub const CHATTERING: f32 = 1.5;

/// A pair that closes faster than this meets in the impact loop, at its true time.
pub const GENTLE: f32 = 0.25;

/// A ball that nears a wall this fast meets it in the impact loop, whatever presses on it.
pub const CERTAINLY_FAST: f32 = 4.0;

/// Up to this speed, a body that lands on a held one passes its blow on only in the next tick.
pub const FASTEST_LANDING: f32 = 8.0;

/// The speed at which a pair that has no room left to sink is made to part.
pub const PARTING_SPEED: f32 = 1.0 / 64.0;

/// The same for a pair that its turning has taken further still. Any slower, and its turning
/// would raise an impact every hundredth of a tick.
pub const ESCAPE_SPEED: f32 = 3.0 / 16.0;

/// The solver stops once every constraint is met to this speed: 0.03 px/s at 60 Hz.
pub const SOLVED: f32 = 1.0 / 2048.0;

/// It also stops once it has cut its first pass's worst error by this power of two. The next tick
/// starts from there.
pub const SOLVED_SHARE: u32 = 5;

/// However lively a group is, its solver does not stop with a larger error than this.
pub const ROUGHLY_SOLVED: f32 = 1.0 / 16.0;

/// The solver's passes times a group's constraints. Small groups are solved exactly, and large ones
/// stay within a frame.
pub const SOLVER_WORK: u32 = 400;

/// The fewest passes that an unsolved group gets.
pub const FEWEST_PASSES: u32 = 4;

/// The most passes that any group gets.
pub const MOST_PASSES: u32 = 48;

/// An island of this many contacts is solved with more overshoot.
pub const HEAP: u32 = 20;

/// A group with this many contacts for each body on the ground gets all of its passes, however
/// lively it is.
pub const TALL: u32 = 6;

/// With more contacts than this it has too few passes to be solved finely anyway.
pub const LARGEST_TALL: u32 = SOLVER_WORK / 10;

/// A body with a faster `rim` tumbles or rolls. Its surface moves at about 8 px/s at 60 Hz.
pub const TUMBLING: f32 = 0.5;

/// A group in which this many bodies tumble is no standing stack, however tall it is.
pub const TUMBLING_HEAP: u16 = 3;

/// The most passes that a heap gets while it crashes.
pub const CRASH_PASSES: u8 = 6;

/// An impact is solved together with no further contacts once its group has this many edges.
pub const LARGEST_IMPACT_GROUP: u32 = 12;

/// A contact that holds with more than this may be wedged, and its island's energy is checked.
pub const HARD_PRESSED: f32 = 16.0;

/// A pinched body counts as at most this many times lighter than its group's heaviest.
pub const BALLAST_RATIO: u32 = 4;

/// The most that a tick pushes an overlapping pair apart.
pub const LARGEST_PUSH: f32 = 2.0;

/// The most that the game's forces change a speed in one tick. It is far beyond the speed limit.
pub const LARGEST_KICK: f32 = 4_096.0;

/// The share of a joint's error that one tick removes. More would outrun the solver in a taut
/// chain, and set it swinging.
pub const JOINT_RECOVERY: f32 = 0.25;

/// A taut link is a stiff spring against kinks. Where that stiffness, in a tick squared, is above
/// this, the link turns that much more heavily, or steps of a whole tick would not be stable.
pub const KINKING: f32 = 1.0;

/// A chain reckons each body as at most this many times heavier than the one above, which is as
/// far as 15 bits go. Further passes make up for the rest.
pub const LARGEST_MASS_STEP: u32 = 256;

/// The same for an anchor at a chain's far end. The pull of a straight chain on it has no bound.
pub const ANCHOR_MASS_STEP: u32 = 8;

/// Up to this step in mass, one sweep solves a chain to within the rounding.
pub const EXACT_MASS_STEP: u32 = 8;

/// A sweep that changes a speed by more than this leaves rounding that is worth another.
pub const LARGEST_EXACT_STEP: f32 = 8.0;

/// The most impulse that a joint's row keeps for the next tick. Joints that contradict each other
/// drive theirs up without end, and applying those again would saturate a speed.
pub const MOST_KEPT: f32 = 640.0;

/// A knot in a group that nothing pins keeps this much impulse whole, or a ragdoll would never come
/// to rest. Of more it gives up a little, as a taut loop needs.
pub const WHOLLY_KEPT: f32 = 4.0;

/// A torn joint closes no faster than if it were this far apart.
pub const LARGEST_RECOVERY: f32 = 16.0;

/// A supported body slower than this, in px/s, is still.
pub const STILL_SPEED: f32 = 1.0;

/// An island sleeps after it has been still for this many ticks, and more above 60 Hz. It exceeds
/// [`LONGEST_WOBBLY_LEASE`], so that a sleeper's lease expects no motion.
pub const STILL_TICKS: u8 = 30;

/// The impacts in a tick, on top of two for each body, unless the game sets its own budget.
pub const BASE_IMPACT_BUDGET: u32 = 128;

/// The work that the budget allows for each impact, on average, in visits of the solver to one
/// contact. One in a heap takes about 100.
pub const WORK_PER_IMPACT: u32 = 256;

/// The work of a close look at a neighbour, or of aiming a joint.
pub const LOOK_WORK: u32 = 6;

/// The work of a search for an impact.
pub const SWEEP_WORK: u32 = 24;

/// Impacts on one body within this part of a tick form a streak.
pub const STREAK_TIME: f32 = 1.0 / 1024.0;

/// After a streak this long a lossy pair stops bouncing, or it would bounce without end.
pub const LOSSY_STREAK: u8 = 12;

/// The same for a pair that is no bouncier than [`DULL`].
pub const DULL_STREAK: u8 = 5;

/// After a few bounces at this bounciness, too little of a speed is left to be worth more of them.
pub const DULL: f32 = 0.25;

/// After a streak this long even a lossless pair stops bouncing: it has no room to move.
pub const LOSSLESS_STREAK: u8 = 40;

/// After a streak this long a body stalls, so that it cannot use up the budget of all others.
pub const JAMMED_STREAK: u8 = 48;

/// How far ahead a moving body's lease reaches.
pub const LEASE_REACH: f32 = 28.0;

/// The same for a straight path among few bodies, where a longer one meets few more neighbours.
pub const LONG_LEASE_REACH: f32 = 112.0;

/// The same for a body that turns, or that forces act on.
pub const WOBBLY_LEASE_REACH: f32 = 24.0;

/// The same for a body that has contacts, or has just been struck.
pub const CROWDED_LEASE_REACH: f32 = 4.0;

/// How far gravity and drag may bend the path of a coasting body from the line of its lease.
pub const MOST_BEND: f32 = 0.75;

/// The most ticks of a moving body's lease.
pub const LONGEST_LEASE: u8 = 24;

/// The same for a body that coasts under drag alone, and so covers ever less ground in a tick.
pub const LONGEST_DRAGGED_LEASE: u8 = 48;

/// The same for a body that turns, or that forces or contacts act on.
pub const LONGEST_WOBBLY_LEASE: u8 = 15;

/// A body slower than this is leased as if it stood still.
pub const CREEPING: f32 = 1.0 / 16.0;

/// How far a supported body may stray from its lease. Twice this plus [`NOTICE_GAP`] is
/// [`CONTACT_GAP`], so resting neighbours either have a contact or need no watching.
pub const LEAST_LEEWAY: f32 = 1.0 / 8.0;

/// How far any body may stray from its lease.
pub const MOST_LEEWAY: f32 = 1.5;

/// The same for a body that has contacts, or has just been struck.
pub const CROWDED_LEEWAY: f32 = 0.75;

/// A spinning body with an arm up to this is leased as the circle around it. A square of 78 px has
/// it.
pub const LARGEST_FREE_ARM: f32 = 256.0;

/// What turning adds to a speed is counted up to this, so that two add up. Only a sensor far out on
/// a small body can pass it.
pub const FASTEST_SWING: f32 = 10_000.0;

/// A visitor enters a sensor at this depth and exits at none, so that a touch does not flicker.
pub const SENSOR_DEPTH: f32 = 1.0 / 64.0;

/// A joint that would end the tick this far apart is mended.
pub const JOINT_TEAR: f32 = 0.5;

/// If mending fails, its group is held back until it opens no further than this along either axis.
pub const JOINT_PLAY: f32 = 11.0 / 16.0;

/// A joint that the game has opened gets this many ticks to close, and one more for each px. If
/// something keeps it open, it would otherwise lift that for ever.
pub const JOINT_GRACE: u16 = 30;

/// A joint that must close faster than this may add energy, so its island's energy is checked.
pub const JOINT_STRAIN: f32 = 1.0 / 32.0;

/// The share of its energy that a jointed island may gain back, after solves that lost it.
pub const ENERGY_CREDIT: f32 = 1.0 / 128.0;

/// An island that had to lose this share of its speed was badly solved, so its joints are mended.
pub const BADLY_SOLVED: f32 = 1.0 / 128.0;

/// The most Newton steps that mend a group's joints.
pub const JOINT_MENDINGS: u32 = 4;

/// The most times that a group whose joints could not be mended has its way halved.
pub const JOINT_SLOWINGS: u32 = 6;

/// Two bodies slower than this cannot use up a contact's [`SLACK`] in a tick, so it is not checked.
/// A body this slow also counts as still when it takes a dull blow.
pub const QUIET: f32 = 1.0 / 32.0;

/// Up to this many shapes, a survey looks at them all. Up to this many bodies, leases are long.
pub const SMALL_WORLD: usize = 40;

/// How far the arena of a large level reaches beyond its bodies' leases.
pub const ARENA_MARGIN: i16 = LONG_LEASE_REACH as i16;

/// The most ranges of slots that the arena's shapes may lie in. Each costs as much as a few shapes.
pub const ARENA_RUNS: usize = 12;

/// The ticks after which the arena is laid out again, at the cost of a look at every shape.
pub const ARENA_TICKS: u32 = 128;

/// A body that its contacts have held slower than this for [`HELD_TICKS`] is stopped: 0.23 px/s at
/// 60 Hz. A slope of 1 in 300 under a gravity of 600 px/s² speeds it up more than that. In a pile
/// it is twice as much.
pub const MOTIONLESS: f32 = 1.0 / 256.0;

/// See [`MOTIONLESS`].
pub const HELD_TICKS: u8 = 8;

/// A held body faster than this looks for new contacts before each tick.
pub const SKIMMING: f32 = 2.0;

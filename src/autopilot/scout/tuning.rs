//! Scout's preferences, for three kinds of maze. None can cost it a win; they only save moves.
//! docs/autopilot.md says how they were found.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $values:expr,)+) => {
        pub(super) struct Tuning {
            $($(#[$doc])* pub $name: f32,)+
        }

        impl Tuning {
            /// `shares` say how far the maze looks open, looped and tree-like, and add up to 1.
            pub fn blend(shares: [f32; 3]) -> Self {
                let mix = |values: [f32; 3]| values.iter().zip(shares).map(|(v, share)| v * share).sum();
                Self { $($name: mix($values),)+ }
            }
        }
    };
}

tuning! {
    /// A step through fog costs this much more, times the square of the density of walls…
    toll_for_density: [3.0, 3.0, 3.5],
    /// …and this much more, times the odds that the cell itself is a wall.
    toll_for_odds: [0.3, 0.3, 0.3],
    /// How many cells of one parity must be seen before they count as much as the overall density.
    parity_doubt: [26.0, 12.0, 12.0],
    /// The share of the toll that is charged for the player's own way to a lookout.
    own_toll: [0.68, 0.68, 0.68],

    /// The likely distance at which the control room is expected, as a share of the alarm.
    expected: [1.03, 1.03, 1.03],
    /// The width of the bell on the near side of that, as a share of the alarm.
    width_near: [0.08, 0.08, 0.08],
    /// The same on the far side.
    width_far: [0.11, 0.11, 0.11],
    /// What the bell widens by for each step of toll in the likely distance.
    width_for_toll: [0.5, 0.5, 0.5],
    /// The share of that toll that is taken off again to compare the distance with the alarm.
    toll_refund: [0.3, 0.3, 0.3],
    /// Extra weight for each scanned side of a cell, so that no scraps of fog are left behind.
    scrap_bonus: [0.14, 0.14, 0.14],
    /// Extra weight for a cell whose least distance is the whole alarm.
    far_bonus: [0.3, 0.3, 0.3],

    /// Once the control room is seen: the width of the bell over detours, in steps…
    detour_width: [1.1, 1.1, 1.1],
    /// …and as a share of the alarm.
    detour_share: [0.08, 0.08, 0.08],
    /// A route within this share of the alarm is as good as the likeliest.
    good_enough: [0.77, 0.77, 0.77],
    /// The price of each step by which a lookout lengthens the player's way to the control room.
    pull: [8.0, 8.0, 8.0],

    /// Steps added to every trip, which favours a rich one over a short one.
    overhead: [0.85, 0.85, 0.85],
    /// The price of the square of a trip's length.
    impatience: [0.037, 0.037, 0.037],
    /// How much the weight behind a lookout counts.
    behind: [0.35, 0.35, 0.35],
    /// The share of that weight lost with each step, before the control room is seen…
    fade_searching: [0.02, 0.02, 0.02],
    /// …and after.
    fade_routing: [0.18, 0.18, 0.18],
    /// How much the chance of a wall on the way discounts a gain, before the control room is seen…
    caution_searching: [0.22, 0.22, 0.22],
    /// …and after.
    caution_routing: [0.9, 0.9, 0.9],
    /// Steps added to each slope when that weight is shared among ways, which evens the shares out.
    spill: [1.0, 1.0, 1.0],
    /// How much more a gain counts from known floor than from a spot in the fog.
    sight: [1.0, 1.0, 1.0],
}

//! The weights of the Admiral's features, as `cargo bench --bench train -- admiral` prints them.
//! Fit them again after any change to the survey.

use super::survey::Weights;

/// Fitted to classic games. The weights were fitted together, so one alone says little.
pub const ROOMY: Weights = Weights {
    follow_up: [0.357, 0.305, 0.251, 0.171],
    search: [
        [-0.004, -0.009, 0.103, -0.102, 0.118],
        [0.079, -0.024, -0.028, -0.182, 0.052],
        [-0.012, 0.072, -0.040, -0.007, -0.077],
        [-0.028, 0.044, 0.093, 0.052, -0.061],
        [0.020, 0.015, 0.043, -0.097, 0.086],
        [-0.010, 0.018, -0.004, 0.018, -0.092],
    ],
};

/// Fitted to games on 4x4 and 6x6, where sunk ships break up a search pattern before it is
/// finished.
pub(super) const CROWDED: Weights = Weights {
    follow_up: [0.284, 0.301, 0.290, -0.038],
    search: [
        [0.041, 0.004, 0.157, -0.058, -0.008],
        [0.092, 0.022, 0.123, -0.066, 0.073],
        [-0.021, 0.082, -0.015, -0.019, -0.000],
        [-0.024, -0.013, 0.100, 0.001, -0.035],
        [-0.038, -0.017, 0.100, -0.085, 0.088],
        [0.001, -0.014, -0.024, -0.001, -0.133],
    ],
};

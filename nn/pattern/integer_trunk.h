// The trunks in fixed point, for play and self-play. It is the scheme of Jacob and others (2018,
// "Quantization and training of neural networks for efficient integer-arithmetic-only inference"),
// but for its scales: training caps every activation, so they are constants and need no
// calibration.
//
// A real number x is held as round(x * one), where IntegerWeights gives `one` for each kind.
// Products of matrices take bytes and add up in 32 bits, and then each output has a scale of its
// own. All else is in 16 bits.
//
// The invariant is that every instruction set gives the very same numbers, so a search repeats on
// any machine. Limits: they differ from the floats' by a few hundredths of a logit, and a weight
// that is beyond its range (8 for a tap or a gate) is held at the end of it.
//
// The weights must outlive a trunk.
#pragma once

#include <memory>

#include "nn/pattern/integer_weights.h"
#include "nn/pattern/trunk.h"

namespace ninuki {

std::unique_ptr<Trunk> make_integer_trunk(const IntegerWeights& weights);

}  // namespace ninuki

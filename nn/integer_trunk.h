#pragma once

#include <memory>

#include "nn/integer_weights.h"
#include "nn/trunk.h"

// The trunks in 8 and 16 bits. Every instruction set gives the very same numbers. The weights must
// outlive them.
namespace ninuki {

std::unique_ptr<Trunk> make_depthwise_integer_trunk(const IntegerWeights& weights);
std::unique_ptr<Trunk> make_gated_integer_trunk(const IntegerWeights& weights);

inline std::unique_ptr<Trunk> make_integer_trunk(const IntegerWeights& weights) {
  return weights.shape.architecture == Architecture::kGated ? make_gated_integer_trunk(weights)
                                                            : make_depthwise_integer_trunk(weights);
}

}  // namespace ninuki

#include "nn/float_trunk.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/float_trunk.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;
using State = FloatTrunk::State;

constexpr Floats kTag;
constexpr size_t kLanes = hn::MaxLanes(kTag);
// As many rows of two vectors as the registers hold.
constexpr size_t kTileRows = kLanes >= 16 ? 8 : 4;

HWY_INLINE Vector load(const float* from) { return hn::LoadU(kTag, from); }
HWY_INLINE void store(Vector vector, float* to) { hn::StoreU(vector, kTag, to); }
HWY_INLINE void add_to(float* sum, Vector vector) { store(hn::Add(load(sum), vector), sum); }
HWY_INLINE Vector capped(Vector vector, float cap) {
  return hn::Min(hn::Max(vector, hn::Zero(kTag)), hn::Set(kTag, cap));
}
// The gradient through `capped`, given its output.
HWY_INLINE Vector through_cap(Vector gradient, Vector output, float cap) {
  const auto inside = hn::And(hn::Gt(output, hn::Zero(kTag)), hn::Lt(output, hn::Set(kTag, cap)));
  return hn::IfThenElseZero(inside, gradient);
}

// A matrix with any strides, so that a transpose is free.
struct Strided {
  const float* data;
  size_t rows;
  size_t columns;
  size_t row_step;
  size_t column_step;
};

// Calls `finish(offset, column, product)` for each vector of left x right, where `right` and the
// product are `width` wide. It reads `left` up to a whole number of tiles.
template <class Finish>
HWY_INLINE void multiply(Strided left, const float* right, size_t width, const Finish& finish) {
  for (size_t row = 0; row < left.rows; row += kTileRows) {
    for (size_t column = 0; column < width; column += 2 * kLanes) {
      Vector sums[kTileRows][2];
      for (auto& pair : sums) pair[0] = pair[1] = hn::Zero(kTag);
      for (size_t k = 0; k < left.columns; ++k) {
        const Vector first = load(right + k * width + column);
        const Vector second = load(right + k * width + column + kLanes);
        const float* factors = left.data + row * left.row_step + k * left.column_step;
#pragma GCC unroll 8
        for (size_t i = 0; i < kTileRows; ++i) {
          const Vector factor = hn::Set(kTag, factors[i * left.row_step]);
          sums[i][0] = hn::MulAdd(factor, first, sums[i][0]);
          sums[i][1] = hn::MulAdd(factor, second, sums[i][1]);
        }
      }
#pragma GCC unroll 8
      for (size_t i = 0; i < kTileRows; ++i) {
        if (row + i >= left.rows) continue;
        finish((row + i) * width + column, column, sums[i][0]);
        finish((row + i) * width + column + kLanes, column + kLanes, sums[i][1]);
      }
    }
  }
}

// One position's pass through the trunk. Layers are addressed from their first near point, so
// slot 0 and its zeros lie just before each.
template <size_t kWidth>
class Pass {
 public:
  Pass(State& state, const PatternInput& input)
      : state_(state),
        weights_(state.weights),
        input_(input),
        count_(input.count),
        blocks_(state.shape.blocks) {}

  void forward() {
    look_up();
    for (size_t block = 0; block < blocks_; ++block) {
      depthwise(block);
      pointwise(block);
    }
  }

  void read_out(float* logits, float* pooled) {
    const float* last = features(blocks_);
    for (size_t i = 0; i < count_; ++i) {
      if (!input_.is_empty[i]) continue;
      Vector dot = hn::Zero(kTag);
      for (size_t c = 0; c < kWidth; c += kLanes) {
        dot = hn::MulAdd(load(last + i * kWidth + c), load(weights_.policy + c), dot);
      }
      logits[i] = hn::ReduceSum(kTag, dot);
    }
    for (size_t c = 0; c < kWidth; c += kLanes) {
      Vector sum = hn::Zero(kTag);
      for (size_t i = 0; i < count_; ++i) sum = hn::Add(sum, load(last + i * kWidth + c));
      store(hn::Mul(sum, hn::Set(kTag, kSumScale)), pooled + c);
      store(maximum(last + c), pooled + kWidth + c);
    }
  }

  void backward(const float* of_logits, const float* of_pooled, const TrunkTensors<float>& sums) {
    read_out_backward(of_logits, of_pooled, sums);
    for (size_t block = blocks_; block-- > 0;) {
      pointwise_backward(block, sums);
      depthwise_backward(block, sums);
    }
    look_up_backward(sums);
  }

 private:
  float* layer(Aligned<float>& layers, size_t number) const {
    return layers.data() + (number * kSlots + 1) * kWidth;
  }
  float* features(size_t block) const { return layer(state_.features, block); }
  float* inner(size_t block) const { return layer(state_.inner, block); }
  float* feature_gradient() const { return layer(state_.feature_gradient, 0); }
  float* inner_gradient() const { return layer(state_.inner_gradient, 0); }

  HWY_INLINE Vector neighbour(const float* of, size_t i, size_t tap, int dilation) const {
    return load(of - kWidth + input_.slot_under(i, tap, dilation) * kWidth);
  }
  HWY_INLINE Vector maximum(const float* of) const {
    Vector top = hn::Zero(kTag);
    for (size_t i = 0; i < count_; ++i) top = hn::Max(top, load(of + i * kWidth));
    return top;
  }

  void look_up() {
    float* out = features(0);
    const float* context = weights_.context + input_.context * kWidth;
    for (size_t i = 0; i < count_; ++i) {
      const std::array<uint16_t, kDirections> rows = input_.table_rows[i];
      for (size_t c = 0; c < kWidth; c += kLanes) {
        Vector sum = load(context + c);
        for (const size_t row : rows) sum = hn::Add(sum, load(weights_.table + row * kWidth + c));
        store(capped(sum, kFeatureCap), out + i * kWidth + c);
      }
    }
  }

  void depthwise(size_t block) {
    const float* in = features(block);
    float* out = inner(block);
    const int dilation = state_.shape.dilation_of(block);
    for (size_t c = 0; c < kWidth; c += kLanes) {
      Vector taps[9];
      for (size_t tap = 0; tap < 9; ++tap) {
        taps[tap] = load(weights_.depthwise + (block * 9 + tap) * kWidth + c);
      }
      const Vector bias = load(weights_.depthwise_bias + block * kWidth + c);
      for (size_t i = 0; i < count_; ++i) {
        Vector sum = bias;
#pragma GCC unroll 9
        for (size_t tap = 0; tap < 9; ++tap) {
          sum = hn::MulAdd(taps[tap], neighbour(in + c, i, tap, dilation), sum);
        }
        store(capped(sum, kInnerCap), out + i * kWidth + c);
      }
    }
  }

  void pointwise(size_t block) {
    const float* in = features(block);
    const float* bias = weights_.pointwise_bias + block * kWidth;
    float* out = features(block + 1);
    multiply({inner(block), count_, kWidth, kWidth, 1},
             weights_.pointwise + block * kWidth * kWidth, kWidth,
             [=](size_t at, size_t c, Vector product) HWY_ATTR {
               const Vector sum = hn::Add(hn::Add(product, load(bias + c)), load(in + at));
               store(capped(sum, kFeatureCap), out + at);
             });
  }

  // Each backward step leaves in feature_gradient() the gradient before the cap of that layer.
  void read_out_backward(const float* of_logits, const float* of_pooled,
                         const TrunkTensors<float>& sums) {
    const float* last = features(blocks_);
    float* gradient = feature_gradient();
    for (size_t c = 0; c < kWidth; c += kLanes) {
      const Vector policy = load(weights_.policy + c);
      const Vector of_sum = hn::Mul(load(of_pooled + c), hn::Set(kTag, kSumScale));
      const Vector top = maximum(last + c);
      Vector of_top = load(of_pooled + kWidth + c);
      Vector of_policy = hn::Zero(kTag);
      for (size_t i = 0; i < count_; ++i) {
        const Vector feature = load(last + i * kWidth + c);
        const Vector of_logit = hn::Set(kTag, input_.is_empty[i] ? of_logits[i] : 0);
        const auto is_top = hn::Eq(feature, top);
        const Vector pooled = hn::Add(of_sum, hn::IfThenElseZero(is_top, of_top));
        of_top = hn::IfThenZeroElse(is_top, of_top);  // Of equal maxima, the first takes it.
        of_policy = hn::MulAdd(of_logit, feature, of_policy);
        store(through_cap(hn::MulAdd(of_logit, policy, pooled), feature, kFeatureCap),
              gradient + i * kWidth + c);
      }
      add_to(sums.policy + c, of_policy);
    }
  }

  void add_column_sums(const float* of, float* sums) const {
    for (size_t c = 0; c < kWidth; c += kLanes) {
      Vector sum = hn::Zero(kTag);
      for (size_t i = 0; i < count_; ++i) sum = hn::Add(sum, load(of + i * kWidth + c));
      add_to(sums + c, sum);
    }
  }

  void pointwise_backward(size_t block, const TrunkTensors<float>& sums) {
    const float* activations = inner(block);
    float* of_weights = sums.pointwise + block * kWidth * kWidth;
    float* of_inner = inner_gradient();
    add_column_sums(feature_gradient(), sums.pointwise_bias + block * kWidth);
    multiply({activations, kWidth, count_, 1, kWidth}, feature_gradient(), kWidth,
             [=](size_t at, size_t, Vector product) HWY_ATTR { add_to(of_weights + at, product); });
    multiply({feature_gradient(), count_, kWidth, kWidth, 1},
             state_.transposed_pointwise.data() + block * kWidth * kWidth, kWidth,
             [=](size_t at, size_t, Vector product) HWY_ATTR {
               store(through_cap(product, load(activations + at), kInnerCap), of_inner + at);
             });
  }

  void depthwise_backward(size_t block, const TrunkTensors<float>& sums) {
    const float* in = features(block);
    const float* of_inner = inner_gradient();
    float* gradient = feature_gradient();
    const int dilation = state_.shape.dilation_of(block);
    add_column_sums(of_inner, sums.depthwise_bias + block * kWidth);
    for (size_t c = 0; c < kWidth; c += kLanes) {
      Vector taps[9];
      Vector of_taps[9];
      for (size_t tap = 0; tap < 9; ++tap) {
        taps[tap] = load(weights_.depthwise + (block * 9 + tap) * kWidth + c);
        of_taps[tap] = hn::Zero(kTag);
      }
      for (size_t i = 0; i < count_; ++i) {
        const Vector feature = load(in + i * kWidth + c);
        Vector sum = load(gradient + i * kWidth + c);
#pragma GCC unroll 9
        for (size_t tap = 0; tap < 9; ++tap) {
          // The point opposite read us by `tap`.
          const Vector of_reader = neighbour(of_inner + c, i, 8 - tap, dilation);
          sum = hn::MulAdd(taps[tap], of_reader, sum);
          of_taps[tap] = hn::MulAdd(feature, of_reader, of_taps[tap]);
        }
        store(through_cap(sum, feature, kFeatureCap), gradient + i * kWidth + c);
      }
      for (size_t tap = 0; tap < 9; ++tap) {
        add_to(sums.depthwise + (block * 9 + tap) * kWidth + c, of_taps[tap]);
      }
    }
  }

  void look_up_backward(const TrunkTensors<float>& sums) {
    const float* gradient = feature_gradient();
    add_column_sums(gradient, sums.context + input_.context * kWidth);
    for (size_t i = 0; i < count_; ++i) {
      const std::array<uint16_t, kDirections> rows = input_.table_rows[i];
      for (size_t c = 0; c < kWidth; c += kLanes) {
        const Vector of_sum = load(gradient + i * kWidth + c);
        for (const size_t row : rows) add_to(sums.table + row * kWidth + c, of_sum);
      }
    }
  }

  State& state_;
  const TrunkWeights weights_;
  const PatternInput& input_;
  const size_t count_;
  const size_t blocks_;
};

void run_forward(State& state, const PatternInput& input, float* logits, float* pooled) {
  with_width(state.shape.channels, [&]<size_t kWidth>() HWY_ATTR {
    Pass<kWidth> pass(state, input);
    pass.forward();
    pass.read_out(logits, pooled);
  });
}

void run_backward(State& state, const PatternInput& input, const float* of_logits,
                  const float* of_pooled, const TrunkTensors<float>& gradients) {
  with_width(state.shape.channels, [&]<size_t kWidth>() HWY_ATTR {
    Pass<kWidth> pass(state, input);
    pass.forward();
    pass.backward(of_logits, of_pooled, gradients);
  });
}

}  // namespace
}  // namespace ninuki::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ninuki {

HWY_EXPORT(run_forward);
HWY_EXPORT(run_backward);

FloatTrunk::FloatTrunk(const Shape& shape, const TrunkWeights& weights) {
  const size_t width = shape.channels;
  const size_t blocks = shape.blocks;
  state_.shape = shape;
  state_.weights = weights;
  state_.features.resize((blocks + 1) * kSlots * width);
  state_.inner.resize(blocks * kSlots * width);
  state_.feature_gradient.resize(kSlots * width);
  state_.inner_gradient.resize(kSlots * width);
  state_.transposed_pointwise.reserve(blocks * width * width);
  for (size_t block = 0; block < blocks; ++block) {
    for (size_t out = 0; out < width; ++out) {
      for (size_t in = 0; in < width; ++in) {
        state_.transposed_pointwise.push_back(
            weights.pointwise[(block * width + in) * width + out]);
      }
    }
  }
}

void FloatTrunk::run(const PatternInput& input, std::span<float> logits, std::span<float> pooled) {
  HWY_DYNAMIC_DISPATCH(run_forward)(state_, input, logits.data(), pooled.data());
}

void FloatTrunk::add_gradients(const PatternInput& input, std::span<const float> of_logits,
                               std::span<const float> of_pooled,
                               const TrunkTensors<float>& gradients) {
  HWY_DYNAMIC_DISPATCH(run_backward)(state_, input, of_logits.data(), of_pooled.data(), gradients);
}

}  // namespace ninuki
#endif

// What the float trunks share: a product of matrices, and the read-out of the last features.
// Highway includes it once for each instruction set.
#if defined(NINUKI_FLOAT_KERNELS) == defined(HWY_TARGET_TOGGLE)
#ifdef NINUKI_FLOAT_KERNELS
#undef NINUKI_FLOAT_KERNELS
#else
#define NINUKI_FLOAT_KERNELS
#endif

#include <hwy/highway.h>

#include "nn/pattern/pattern_input.h"

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE::floats {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;

inline constexpr Floats kTag;
inline constexpr size_t kLanes = hn::MaxLanes(kTag);
// As many rows of two vectors as the registers hold.
inline constexpr size_t kTileRows = kLanes >= 16 ? 8 : 4;

HWY_INLINE Vector load(const float* from) { return hn::LoadU(kTag, from); }
HWY_INLINE void store(Vector vector, float* to) { hn::StoreU(vector, kTag, to); }
HWY_INLINE void add_to(float* sum, Vector vector) { store(hn::Add(load(sum), vector), sum); }
HWY_INLINE Vector capped(Vector vector, float cap, float floor = 0) {
  return hn::Min(hn::Max(vector, hn::Set(kTag, floor)), hn::Set(kTag, cap));
}
// The gradient through `capped`, given its output.
HWY_INLINE Vector through_cap(Vector gradient, Vector output, float cap, float floor = 0) {
  const auto inside =
      hn::And(hn::Gt(output, hn::Set(kTag, floor)), hn::Lt(output, hn::Set(kTag, cap)));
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

template <size_t kWidth>
void add_column_sums(const float* of, size_t rows, float* sums) {
  for (size_t c = 0; c < kWidth; c += kLanes) {
    Vector sum = hn::Zero(kTag);
    for (size_t i = 0; i < rows; ++i) sum = hn::Add(sum, load(of + i * kWidth + c));
    add_to(sums + c, sum);
  }
}

// Of one vector in each of `rows` rows, which are never negative.
template <size_t kWidth>
HWY_INLINE Vector column_maximum(const float* of, size_t rows) {
  Vector top = hn::Zero(kTag);
  for (size_t i = 0; i < rows; ++i) top = hn::Max(top, load(of + i * kWidth));
  return top;
}

// A row's part of that maximum's gradient. Of equal maxima, the first takes it out of `of_top`.
HWY_INLINE Vector take_if_top(Vector value, Vector top, Vector& of_top) {
  const auto is_top = hn::Eq(value, top);
  const Vector taken = hn::IfThenElseZero(is_top, of_top);
  of_top = hn::IfThenZeroElse(is_top, of_top);
  return taken;
}

// From the last features, [near point, kWidth], to the outputs of Trunk::run.
template <size_t kWidth>
struct ReadOut {
  const PatternInput& input;
  const float* features;
  const float* policy;

  void forward(float* logits, float* pooled) const {
    const size_t count = input.count;
    for (size_t i = 0; i < count; ++i) {
      if (!input.is_empty[i]) continue;
      Vector dot = hn::Zero(kTag);
      for (size_t c = 0; c < kWidth; c += kLanes) {
        dot = hn::MulAdd(load(features + i * kWidth + c), load(policy + c), dot);
      }
      logits[i] = hn::ReduceSum(kTag, dot);
    }
    for (size_t c = 0; c < kWidth; c += kLanes) {
      Vector sum = hn::Zero(kTag);
      for (size_t i = 0; i < count; ++i) sum = hn::Add(sum, load(features + i * kWidth + c));
      store(hn::Mul(sum, hn::Set(kTag, kSumScale)), pooled + c);
      store(column_maximum<kWidth>(features + c, count), pooled + kWidth + c);
    }
  }

  // `of_features` gets the gradient before their cap.
  void backward(const float* of_logits, const float* of_pooled, float* of_features,
                float* of_policy) const {
    for (size_t c = 0; c < kWidth; c += kLanes) {
      const Vector weight = load(policy + c);
      const Vector of_sum = hn::Mul(load(of_pooled + c), hn::Set(kTag, kSumScale));
      const Vector top = column_maximum<kWidth>(features + c, input.count);
      Vector of_top = load(of_pooled + kWidth + c);
      Vector of_weight = hn::Zero(kTag);
      for (size_t i = 0, count = input.count; i < count; ++i) {
        const Vector feature = load(features + i * kWidth + c);
        const Vector of_logit = hn::Set(kTag, input.is_empty[i] ? of_logits[i] : 0);
        const Vector pooled = hn::Add(of_sum, take_if_top(feature, top, of_top));
        of_weight = hn::MulAdd(of_logit, feature, of_weight);
        store(through_cap(hn::MulAdd(of_logit, weight, pooled), feature, kFeatureCap),
              of_features + i * kWidth + c);
      }
      add_to(of_policy + c, of_weight);
    }
  }
};

}  // namespace ninuki::HWY_NAMESPACE::floats
HWY_AFTER_NAMESPACE();

#endif

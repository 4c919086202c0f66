// What the integer trunks share: a product of matrices, and the read-out of the last features.
// Highway includes it once for each instruction set.
#if defined(NINUKI_INTEGER_KERNELS) == defined(HWY_TARGET_TOGGLE)
#ifdef NINUKI_INTEGER_KERNELS
#undef NINUKI_INTEGER_KERNELS
#else
#define NINUKI_INTEGER_KERNELS
#endif

#include <hwy/highway.h>

#include <cstring>

#include "nn/pattern/integer_weights.h"

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE::integers {

namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::ScalableTag<int16_t>;
using Ints = hn::Repartition<int32_t, Shorts>;

inline constexpr Shorts kShorts;
inline constexpr Ints kInts;
inline constexpr hn::Repartition<float, Shorts> kFloats;
inline constexpr hn::Repartition<uint8_t, Shorts> kUnsignedBytes;
inline constexpr hn::Repartition<int8_t, Shorts> kSignedBytes;
inline constexpr size_t kLanes = hn::MaxLanes(kShorts);
inline constexpr size_t kHalf = kLanes / 2;
inline constexpr hn::Rebind<uint8_t, Shorts> kNarrow;
inline constexpr size_t kTileRows = kLanes >= 32 ? 8 : 4;

HWY_INLINE hn::Vec<Shorts> load(const int16_t* from) { return hn::Load(kShorts, from); }

HWY_INLINE void store_capped(hn::Vec<Shorts> feature, int16_t* to) {
  constexpr auto kCap = static_cast<int16_t>(kFeatureCap * IntegerWeights::kFeatureOne);
  hn::Store(hn::Min(hn::Max(feature, hn::Zero(kShorts)), hn::Set(kShorts, kCap)), kShorts, to);
}

// Adds to each lane the dot product of its four activations and four weights.
template <class Activations, class Weights>
HWY_INLINE hn::Vec<Ints> add_dots(hn::Vec<Ints> sums, Activations activations, Weights weights) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  // Without VNNI this is quicker. One factor has only seven bits, so it cannot saturate.
  const auto pairs = hn::SatWidenMulPairwiseAdd(kShorts, activations, weights);
  return hn::Add(sums, hn::WidenMulPairwiseAdd(kInts, pairs, hn::Set(kShorts, 1)));
#else
  return hn::SumOfMulQuadAccumulate(kInts, activations, weights, sums);
#endif
}

HWY_INLINE hn::Vec<Ints> scaled(hn::Vec<Ints> sums, const float* scale) {
  return hn::ConvertInRangeTo(kInts,
                              hn::Mul(hn::ConvertTo(kFloats, sums), hn::Load(kFloats, scale)));
}

// Calls `finish(row, column, product)` for each vector of `in` times one block's matrix. The last
// tile runs over, so `in` must have that many more rows.
template <size_t kInputs, size_t kOutputs, class Finish>
HWY_INLINE void multiply(const uint8_t* in, size_t rows, const IntegerLayer& layer, size_t block,
                         const Finish& finish) {
  const int8_t* matrix = layer.weights.data() + block * kInputs * kOutputs;
  const int32_t* bias = layer.bias.data() + block * kOutputs;
  const float* scale = layer.scale.data() + block * kOutputs;
  for (size_t row = 0; row < rows; row += kTileRows) {
    for (size_t c = 0; c < kOutputs; c += kLanes) {
      hn::Vec<Ints> low[kTileRows];
      hn::Vec<Ints> high[kTileRows];
      for (size_t i = 0; i < kTileRows; ++i) {
        low[i] = hn::Load(kInts, bias + c);
        high[i] = hn::Load(kInts, bias + c + kHalf);
      }
#pragma GCC unroll 1
      for (size_t k = 0; k < kInputs; k += 4) {
        const auto first = hn::Load(kSignedBytes, matrix + k * kOutputs + 4 * c);
        const auto second = hn::Load(kSignedBytes, matrix + k * kOutputs + 4 * (c + kHalf));
#pragma GCC unroll 8
        for (size_t i = 0; i < kTileRows; ++i) {
          int32_t four = 0;
          std::memcpy(&four, in + (row + i) * kInputs + k, sizeof four);
          const auto activations = hn::BitCast(kUnsignedBytes, hn::Set(kInts, four));
          low[i] = add_dots(low[i], activations, first);
          high[i] = add_dots(high[i], activations, second);
        }
      }
#pragma GCC unroll 8
      for (size_t i = 0; i < kTileRows; ++i) {
        finish(row + i, c,
               hn::OrderedDemote2To(kShorts, scaled(low[i], scale + c),
                                    scaled(high[i], scale + c + kHalf)));
      }
    }
  }
}

// From the last features, [near point, kWidth], to the logits of Trunk::run.
template <size_t kWidth>
void read_policy(const IntegerWeights& weights, const int16_t* features, size_t count,
                 float* logits) {
  const int16_t* policy = weights.policy.data();
  const float scale = weights.policy_scale;
  for (size_t i = 0; i < count; ++i) {
    auto dot = hn::Zero(kInts);
    for (size_t c = 0; c < kWidth; c += kLanes) {
      dot = hn::Add(
          dot, hn::WidenMulPairwiseAdd(kInts, load(features + i * kWidth + c), load(policy + c)));
    }
    logits[i] = static_cast<float>(hn::ReduceSum(kInts, dot)) * scale;
  }
}

// And to its pooled features.
template <size_t kWidth>
void pool(const int16_t* features, size_t count, float* pooled) {
  const auto store = [](hn::Vec<Ints> numbers, float scale, float* to) HWY_ATTR {
    const auto factor = hn::Set(kFloats, scale / IntegerWeights::kFeatureOne);
    hn::StoreU(hn::Mul(hn::ConvertTo(kFloats, numbers), factor), kFloats, to);
  };
  for (size_t c = 0; c < kWidth; c += kLanes) {
    auto low = hn::Zero(kInts);
    auto high = hn::Zero(kInts);
    auto top = hn::Zero(kShorts);
    for (size_t i = 0; i < count; ++i) {
      const auto feature = load(features + i * kWidth + c);
      low = hn::Add(low, hn::PromoteLowerTo(kInts, feature));
      high = hn::Add(high, hn::PromoteUpperTo(kInts, feature));
      top = hn::Max(top, feature);
    }
    store(low, kSumScale, pooled + c);
    store(high, kSumScale, pooled + c + kHalf);
    store(hn::PromoteLowerTo(kInts, top), 1, pooled + kWidth + c);
    store(hn::PromoteUpperTo(kInts, top), 1, pooled + kWidth + c + kHalf);
  }
}

}  // namespace ninuki::HWY_NAMESPACE::integers
HWY_AFTER_NAMESPACE();

#endif

#include "nn/integer_trunk.h"

#include <cstring>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/integer_trunk.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::ScalableTag<int16_t>;
using Ints = hn::Repartition<int32_t, Shorts>;

constexpr Shorts kShorts;
constexpr Ints kInts;
constexpr hn::Repartition<float, Shorts> kFloats;
constexpr hn::Repartition<uint8_t, Shorts> kUnsignedBytes;
constexpr hn::Repartition<int8_t, Shorts> kSignedBytes;
constexpr size_t kLanes = hn::MaxLanes(kShorts);
constexpr size_t kHalf = kLanes / 2;
constexpr size_t kTileRows = kLanes >= 32 ? 8 : 4;

HWY_INLINE hn::Vec<Shorts> load(const int16_t* from) { return hn::Load(kShorts, from); }

HWY_INLINE void store_capped(hn::Vec<Shorts> feature, int16_t* to) {
  constexpr auto kCap = static_cast<int16_t>(kFeatureCap * IntegerWeights::kFeatureOne);
  hn::Store(hn::Min(hn::Max(feature, hn::Zero(kShorts)), hn::Set(kShorts, kCap)), kShorts, to);
}

// Adds to each lane the dot product of its four activations and four weights.
template <class Activations, class Weights>
HWY_INLINE hn::Vec<Ints> add_dots(hn::Vec<Ints> sums, Activations activations, Weights weights) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  // Without VNNI this is quicker, and seven-bit activations keep it from saturating.
  const auto pairs = hn::SatWidenMulPairwiseAdd(kShorts, activations, weights);
  return hn::Add(sums, hn::WidenMulPairwiseAdd(kInts, pairs, hn::Set(kShorts, 1)));
#else
  return hn::SumOfMulQuadAccumulate(kInts, activations, weights, sums);
#endif
}

// One position's pass through the trunk. Features are updated in place.
template <size_t kWidth>
class Pass {
 public:
  Pass(const IntegerWeights& weights, const PatternInput& input, int16_t* slots, uint8_t* inner)
      : weights_(weights), input_(input), count_(input.count), slots_(slots), inner_(inner) {}

  void run(float* logits, float* pooled) const {
    look_up();
    for (int block = 0; block < weights_.shape.blocks; ++block) {
      depthwise(block);
      pointwise(block);
    }
    policy(logits);
    pool(pooled);
  }

 private:
  int16_t* features() const { return slots_ + kWidth; }

  void look_up() const {
    const int16_t* table = weights_.table.data();
    const int16_t* context = weights_.context.data() + input_.context * kWidth;
    int16_t* out = features();
    for (size_t i = 0, count = count_; i < count; ++i) {
      const std::array<uint16_t, kDirections> rows = input_.table_rows[i];
      for (size_t c = 0; c < kWidth; c += kLanes) {
        auto sum = load(context + c);
        for (const size_t row : rows) sum = hn::SaturatedAdd(sum, load(table + row * kWidth + c));
        store_capped(sum, out + i * kWidth + c);
      }
    }
  }

  void depthwise(size_t block) const {
    constexpr int kShift = 3;
    static_assert(IntegerWeights::kTapSumOne >> kShift == IntegerWeights::kInnerOne);
    constexpr hn::Rebind<uint8_t, Shorts> kNarrow;
    const PatternInput& input = input_;
    const int dilation = weights_.shape.dilation_of(block);
    const int16_t* in = slots_;
    uint8_t* out = inner_;
    for (size_t c = 0; c < kWidth; c += kLanes) {
      hn::Vec<Shorts> taps[9];
      for (size_t tap = 0; tap < 9; ++tap) {
        taps[tap] = load(weights_.depthwise.data() + (block * 9 + tap) * kWidth + c);
      }
      const auto bias = hn::SaturatedAdd(load(weights_.depthwise_bias.data() + block * kWidth + c),
                                         hn::Set(kShorts, 1 << (kShift - 1)));  // For rounding.
      for (size_t i = 0, count = count_; i < count; ++i) {
        auto sum = bias;
#pragma GCC unroll 9
        for (size_t tap = 0; tap < 9; ++tap) {
          const auto feature = load(in + input.slot_under(i, tap, dilation) * kWidth + c);
          sum = hn::SaturatedAdd(sum, hn::MulFixedPoint15(feature, taps[tap]));
        }
        const auto inner = hn::Min(hn::ShiftRight<kShift>(sum), hn::Set(kShorts, 127));
        hn::StoreU(hn::DemoteTo(kNarrow, inner), kNarrow, out + i * kWidth + c);
      }
    }
  }

  // The last tile runs over into rows that nothing reads.
  void pointwise(size_t block) const {
    const int8_t* matrix = weights_.pointwise.data() + block * kWidth * kWidth;
    const int32_t* bias = weights_.pointwise_bias.data() + block * kWidth;
    const float* scale = weights_.pointwise_scale.data() + block * kWidth;
    const uint8_t* in = inner_;
    int16_t* out = features();
    for (size_t row = 0, count = count_; row < count; row += kTileRows) {
      for (size_t c = 0; c < kWidth; c += kLanes) {
        hn::Vec<Ints> low[kTileRows];
        hn::Vec<Ints> high[kTileRows];
        for (size_t i = 0; i < kTileRows; ++i) {
          low[i] = hn::Load(kInts, bias + c);
          high[i] = hn::Load(kInts, bias + c + kHalf);
        }
#pragma GCC unroll 1
        for (size_t k = 0; k < kWidth; k += 4) {
          const auto first = hn::Load(kSignedBytes, matrix + k * kWidth + 4 * c);
          const auto second = hn::Load(kSignedBytes, matrix + k * kWidth + 4 * (c + kHalf));
#pragma GCC unroll 8
          for (size_t i = 0; i < kTileRows; ++i) {
            int32_t four = 0;
            std::memcpy(&four, in + (row + i) * kWidth + k, sizeof four);
            const auto activations = hn::BitCast(kUnsignedBytes, hn::Set(kInts, four));
            low[i] = add_dots(low[i], activations, first);
            high[i] = add_dots(high[i], activations, second);
          }
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < kTileRows; ++i) {
          const auto change = hn::OrderedDemote2To(kShorts, scaled(low[i], scale + c),
                                                   scaled(high[i], scale + c + kHalf));
          int16_t* feature = out + (row + i) * kWidth + c;
          store_capped(hn::SaturatedAdd(load(feature), change), feature);
        }
      }
    }
  }

  static HWY_INLINE hn::Vec<Ints> scaled(hn::Vec<Ints> sums, const float* scale) {
    return hn::ConvertInRangeTo(kInts,
                                hn::Mul(hn::ConvertTo(kFloats, sums), hn::Load(kFloats, scale)));
  }

  void policy(float* logits) const {
    const int16_t* in = features();
    const int16_t* weights = weights_.policy.data();
    const float scale = weights_.policy_scale;
    for (size_t i = 0, count = count_; i < count; ++i) {
      auto dot = hn::Zero(kInts);
      for (size_t c = 0; c < kWidth; c += kLanes) {
        dot = hn::Add(dot,
                      hn::WidenMulPairwiseAdd(kInts, load(in + i * kWidth + c), load(weights + c)));
      }
      logits[i] = static_cast<float>(hn::ReduceSum(kInts, dot)) * scale;
    }
  }

  void pool(float* pooled) const {
    const auto store = [](hn::Vec<Ints> numbers, float scale, float* to) HWY_ATTR {
      const auto factor = hn::Set(kFloats, scale / IntegerWeights::kFeatureOne);
      hn::StoreU(hn::Mul(hn::ConvertTo(kFloats, numbers), factor), kFloats, to);
    };
    for (size_t c = 0; c < kWidth; c += kLanes) {
      auto low = hn::Zero(kInts);
      auto high = hn::Zero(kInts);
      auto top = hn::Zero(kShorts);
      for (size_t i = 0; i < count_; ++i) {
        const auto feature = load(features() + i * kWidth + c);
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

  const IntegerWeights& weights_;
  const PatternInput& input_;
  size_t count_;
  int16_t* slots_;  // The features by slot, from slot 0.
  uint8_t* inner_;
};

void run_integers(const IntegerWeights& weights, const PatternInput& input,
                  Aligned<int16_t>& features, Aligned<uint8_t>& inner, float* logits,
                  float* pooled) {
  with_width(weights.shape.channels, [&]<size_t kWidth>() HWY_ATTR {
    Pass<kWidth>(weights, input, features.data(), inner.data()).run(logits, pooled);
  });
}

}  // namespace
}  // namespace ninuki::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ninuki {

HWY_EXPORT(run_integers);

IntegerTrunk::IntegerTrunk(const IntegerWeights& weights)
    : weights_(weights),
      features_(kSlots * weights.shape.channels),
      inner_(kSlots * weights.shape.channels) {}

void IntegerTrunk::run(const PatternInput& input, std::span<float> logits,
                       std::span<float> pooled) {
  HWY_DYNAMIC_DISPATCH(run_integers)(weights_, input, features_, inner_, logits.data(),
                                     pooled.data());
}

}  // namespace ninuki
#endif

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
inline constexpr size_t kTileRows = kLanes >= 32 ? 6 : 4;
// With VNNI, GCC copies every sum twice in each turn of the inner loop, so that gets few turns.
inline constexpr int kUnrolled = HWY_TARGET == HWY_AVX3_DL ? 8 : 1;

HWY_INLINE hn::Vec<Shorts> load(const int16_t* from) { return hn::Load(kShorts, from); }

HWY_INLINE void store_capped(hn::Vec<Shorts> feature, int16_t* to) {
  constexpr auto kCap = static_cast<int16_t>(kFeatureCap * IntegerWeights::kFeatureOne);
  hn::Store(hn::Min(hn::Max(feature, hn::Zero(kShorts)), hn::Set(kShorts, kCap)), kShorts, to);
}

// A product that drops 15 bits, with rounding. WebAssembly's relaxed instructions, here and below,
// differ between processors only for inputs that we never give, so the numbers stay exact.
HWY_INLINE hn::Vec<Shorts> fixed_product(hn::Vec<Shorts> a, hn::Vec<Shorts> b) {
#ifdef __wasm_relaxed_simd__
  return {wasm_i16x8_relaxed_q15mulr(a.raw, b.raw)};
#else
  return hn::MulFixedPoint15(a, b);
#endif
}

// Adds to each lane the dot product of its four activations and four weights.
template <class Activations, class Weights>
HWY_INLINE hn::Vec<Ints> add_dots(hn::Vec<Ints> sums, Activations activations, Weights weights) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  // Without VNNI this is quicker. One factor has only seven bits, so it cannot saturate.
  const auto pairs = hn::SatWidenMulPairwiseAdd(kShorts, activations, weights);
  return hn::Add(sums, hn::WidenMulPairwiseAdd(kInts, pairs, hn::Set(kShorts, 1)));
#elif defined(__wasm_relaxed_simd__)
  // The first factor is signed, and the second must be from 0 to 127.
  return {wasm_i32x4_relaxed_dot_i8x16_i7x16_add(weights.raw, activations.raw, sums.raw)};
#else
  return hn::SumOfMulQuadAccumulate(kInts, activations, weights, sums);
#endif
}

HWY_INLINE hn::Vec<Ints> scaled(hn::Vec<Ints> sums, const float* scale) {
  const auto product = hn::Mul(hn::ConvertTo(kFloats, sums), hn::Load(kFloats, scale));
#ifdef __wasm_relaxed_simd__
  return {wasm_i32x4_relaxed_trunc_f32x4(reinterpret_cast<v128_t>(product.raw))};
#else
  return hn::ConvertInRangeTo(kInts, product);
#endif
}

enum class SevenBits : uint8_t { kActivations, kWeights };

// One block's matrix and one tile of activations, in the form that `add_dots` needs.
template <size_t kInputs, size_t kOutputs, SevenBits kShort>
struct Factors {
  Factors(const IntegerLayer& layer, size_t block)
      : matrix(layer.weights.data() + block * kInputs * kOutputs),
        bias(layer.bias.data() + block * kOutputs) {}

  void take_tile(const uint8_t* rows) { tile = rows; }
  HWY_INLINE auto first_sums(size_t /*row*/, size_t c) const { return hn::Load(kInts, bias + c); }
  static HWY_INLINE auto add(hn::Vec<Ints> sums, auto activations, auto weights) {
    return add_dots(sums, activations, weights);
  }

  const int8_t* matrix;
  const int32_t* bias;
  const uint8_t* tile = nullptr;
};

#ifdef __wasm_relaxed_simd__
// The weights are made the unsigned factor, and the activations the signed one:
//   a w = (a - 128)(w + 64) - 64 (a - 128) + 128 w
template <size_t kInputs, size_t kOutputs>
struct Factors<kInputs, kOutputs, SevenBits::kWeights> {
  Factors(const IntegerLayer& layer, size_t block) {
    const int8_t* weights = layer.weights.data() + block * kInputs * kOutputs;
    const int32_t* biases = layer.bias.data() + block * kOutputs;
    for (size_t c = 0; c < kOutputs; c += kHalf) {
      auto sums = hn::Zero(kInts);
      for (size_t at = 4 * c; at < kInputs * kOutputs; at += 4 * kOutputs) {
        const auto four = hn::Load(kSignedBytes, weights + at);
        sums = add_dots(sums, hn::Set(kUnsignedBytes, 1), four);
        hn::Store(hn::Add(four, hn::Set(kSignedBytes, 64)), kSignedBytes, matrix + at);
      }
      hn::Store(hn::Add(hn::Load(kInts, biases + c), hn::ShiftLeft<7>(sums)), kInts, bias + c);
    }
  }

  void take_tile(const uint8_t* rows) {
    for (size_t row = 0; row < kTileRows; ++row) {
      auto sums = hn::Zero(kInts);
      for (size_t at = row * kInputs; at < (row + 1) * kInputs; at += 2 * kLanes) {
        const auto bytes =
            hn::Xor(hn::Load(kUnsignedBytes, rows + at), hn::Set(kUnsignedBytes, 128));
        sums = add(sums, bytes, hn::Set(kSignedBytes, 64));
        hn::Store(bytes, kUnsignedBytes, tile + at);
      }
      excess[row] = hn::ReduceSum(kInts, sums);
    }
  }
  HWY_INLINE auto first_sums(size_t row, size_t c) const {
    return hn::Sub(hn::Load(kInts, bias + c), hn::Set(kInts, excess[row]));
  }
  static HWY_INLINE auto add(hn::Vec<Ints> sums, auto activations, auto weights) {
    return add_dots(sums, weights, activations);
  }

  HWY_ALIGN int8_t matrix[kInputs * kOutputs];
  HWY_ALIGN int32_t bias[kOutputs];
  HWY_ALIGN uint8_t tile[kTileRows * kInputs];
  int32_t excess[kTileRows];
};
#endif

// Four of a tile's activations, in every lane.
HWY_INLINE auto four_at(const uint8_t* activations) {
  int32_t four = 0;
  std::memcpy(&four, activations, sizeof four);
  return hn::BitCast(kUnsignedBytes, hn::Set(kInts, four));
}

// Adds a tile's products to its sums for the two vectors of outputs from `c`.
template <size_t kInputs, size_t kOutputs, SevenBits kShort>
HWY_INLINE void add_products(const Factors<kInputs, kOutputs, kShort>& factors, size_t c,
                             hn::Vec<Ints>* low, hn::Vec<Ints>* high) {
#pragma GCC unroll kUnrolled
  for (size_t k = 0; k < kInputs; k += 4) {
    const auto first = hn::Load(kSignedBytes, factors.matrix + k * kOutputs + 4 * c);
    const auto second = hn::Load(kSignedBytes, factors.matrix + k * kOutputs + 4 * (c + kHalf));
#pragma GCC unroll 8
    for (size_t i = 0; i < kTileRows; ++i) {
      const auto activations = four_at(factors.tile + i * kInputs + k);
      low[i] = factors.add(low[i], activations, first);
      high[i] = factors.add(high[i], activations, second);
    }
  }
}

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
// Without VNNI, half of the multiplying goes on widening sums to 32 bits. So each of IntegerLayer's
// runs is added up in 16 bits, which may wrap on the way. The sums are the same.
template <size_t kInputs, size_t kOutputs>
struct Factors<kInputs, kOutputs, SevenBits::kWeights> {
  Factors(const IntegerLayer& layer, size_t block)
      : matrix(layer.weights.data() + block * kInputs * kOutputs),
        starts(layer.run_starts.data() + block * kInputs / IntegerLayer::kRun * 2 * kOutputs),
        bias(layer.bias_after_runs.data() + block * kOutputs) {}

  void take_tile(const uint8_t* rows) { tile = rows; }
  HWY_INLINE auto first_sums(size_t /*row*/, size_t c) const { return hn::Load(kInts, bias + c); }
  static HWY_INLINE void add(hn::Vec<Shorts>& sums, auto activations, auto weights) {
    sums = hn::Add(sums, hn::SatWidenMulPairwiseAdd(kShorts, activations, weights));
    asm("" : "+v"(sums.raw));  // Or GCC keeps two copies of each, and runs out of registers.
  }

  const int8_t* matrix;
  const int16_t* starts;
  const int32_t* bias;
  const uint8_t* tile = nullptr;
};

template <size_t kInputs, size_t kOutputs>
HWY_INLINE void add_products(const Factors<kInputs, kOutputs, SevenBits::kWeights>& factors,
                             size_t c, hn::Vec<Ints>* low, hn::Vec<Ints>* high) {
  constexpr size_t kRun = IntegerLayer::kRun;
  const auto ones = hn::Set(kShorts, 1);
#pragma GCC unroll 4
  for (size_t run = 0; run < kInputs / kRun; ++run) {
    hn::Vec<Shorts> run_low[kTileRows];
    hn::Vec<Shorts> run_high[kTileRows];
#pragma GCC unroll 8
    for (size_t i = 0; i < kTileRows; ++i) {
      run_low[i] = load(factors.starts + 2 * (run * kOutputs + c));
      run_high[i] = load(factors.starts + 2 * (run * kOutputs + c + kHalf));
    }
#pragma GCC unroll 8
    for (size_t k = run * kRun; k < (run + 1) * kRun; k += 4) {
      const auto first = hn::Load(kSignedBytes, factors.matrix + k * kOutputs + 4 * c);
      const auto second = hn::Load(kSignedBytes, factors.matrix + k * kOutputs + 4 * (c + kHalf));
#pragma GCC unroll 8
      for (size_t i = 0; i < kTileRows; ++i) {
        const auto activations = four_at(factors.tile + i * kInputs + k);
        factors.add(run_low[i], activations, first);
        factors.add(run_high[i], activations, second);
      }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < kTileRows; ++i) {
      low[i] = hn::Add(low[i], hn::WidenMulPairwiseAdd(kInts, run_low[i], ones));
      high[i] = hn::Add(high[i], hn::WidenMulPairwiseAdd(kInts, run_high[i], ones));
    }
  }
}
#endif

// Calls `finish(row, column, product)` for each vector of `in` times one block's matrix. The last
// tile runs over, so `in` must have that many more rows.
template <size_t kInputs, size_t kOutputs, SevenBits kShort, class Finish>
HWY_INLINE void multiply(const uint8_t* in, size_t rows, const IntegerLayer& layer, size_t block,
                         const Finish& finish) {
  Factors<kInputs, kOutputs, kShort> factors(layer, block);
  const float* scale = layer.scale.data() + block * kOutputs;
  for (size_t row = 0; row < rows; row += kTileRows) {
    factors.take_tile(in + row * kInputs);
    for (size_t c = 0; c < kOutputs; c += kLanes) {
      hn::Vec<Ints> low[kTileRows];
      hn::Vec<Ints> high[kTileRows];
      for (size_t i = 0; i < kTileRows; ++i) {
        low[i] = factors.first_sums(i, c);
        high[i] = factors.first_sums(i, c + kHalf);
      }
      add_products(factors, c, low, high);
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

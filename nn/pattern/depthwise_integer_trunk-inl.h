// The pattern network's trunk in integers. Features are updated in place.

#include "nn/pattern/integer_kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE::integers {

template <size_t kWidth>
class DepthwiseIntegerTrunk : public Trunk {
 public:
  explicit DepthwiseIntegerTrunk(const IntegerWeights& weights)
      : weights_(weights), slots_(kSlots * kWidth), inner_(kSlots * kWidth) {}

  void run(const PatternInput& input, std::span<float> logits, std::span<float> pooled) override {
    look_up(input);
    for (int block = 0; block < weights_.shape.blocks; ++block) {
      depthwise(input, block);
      pointwise(input, block);
    }
    read_policy<kWidth>(weights_, features(), input.count, logits.data());
    pool<kWidth>(features(), input.count, pooled.data());
  }

 private:
  int16_t* features() { return slots_.data() + kWidth; }

  void look_up(const PatternInput& input) {
    const int16_t* table = weights_.table.data();
    const int16_t* context = weights_.context.data() + input.context * kWidth;
    int16_t* out = features();
    for (size_t i = 0, count = input.count; i < count; ++i) {
      const std::array<uint16_t, kDirections> rows = input.table_rows[i];
      for (size_t c = 0; c < kWidth; c += kLanes) {
        auto sum = load(context + c);
        for (const size_t row : rows) sum = hn::SaturatedAdd(sum, load(table + row * kWidth + c));
        store_capped(sum, out + i * kWidth + c);
      }
    }
  }

  void depthwise(const PatternInput& input, size_t block) {
    constexpr int kShift = 3;
    static_assert(IntegerWeights::kTapSumOne >> kShift == IntegerWeights::kInnerOne);
    const int dilation = weights_.shape.dilation_of(block);
    const int16_t* in = slots_.data();
    uint8_t* out = inner_.data();
    for (size_t c = 0; c < kWidth; c += kLanes) {
      hn::Vec<Shorts> taps[9];
      for (size_t tap = 0; tap < 9; ++tap) {
        taps[tap] = load(weights_.depthwise.data() + (block * 9 + tap) * kWidth + c);
      }
      const auto bias = hn::SaturatedAdd(load(weights_.depthwise_bias.data() + block * kWidth + c),
                                         hn::Set(kShorts, 1 << (kShift - 1)));  // For rounding.
      for (size_t i = 0, count = input.count; i < count; ++i) {
        auto sum = bias;
#pragma GCC unroll 9
        for (size_t tap = 0; tap < 9; ++tap) {
          const auto feature = load(in + input.slot_under(i, tap, dilation) * kWidth + c);
          sum = hn::SaturatedAdd(sum, fixed_product(feature, taps[tap]));
        }
        const auto inner = hn::Min(hn::ShiftRight<kShift>(sum), hn::Set(kShorts, 127));
        hn::StoreU(hn::DemoteTo(kNarrow, inner), kNarrow, out + i * kWidth + c);
      }
    }
  }

  void pointwise(const PatternInput& input, size_t block) {
    multiply<kWidth, kWidth, SevenBits::kActivations>(
        inner_.data(), input.count, weights_.pointwise, block,
        [out = features()](size_t i, size_t c, auto change) HWY_ATTR {
          int16_t* feature = out + i * kWidth + c;
          store_capped(hn::SaturatedAdd(load(feature), change), feature);
        });
  }

  const IntegerWeights& weights_;
  Aligned<int16_t> slots_;  // The features by slot, from slot 0.
  Aligned<uint8_t> inner_;
};

}  // namespace ninuki::HWY_NAMESPACE::integers
HWY_AFTER_NAMESPACE();

// The gated network's trunk in integers. gated_float_trunk-inl.h gives the formulas.

#include "nn/pattern/integer_kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE::integers {

inline constexpr size_t kSent = kMessages;
inline constexpr size_t kInner = 2 * kSent;  // What is sent, and then what is received.
// A product of two int16 drops 15 bits.
inline constexpr int kHeardOne = IntegerWeights::kSentOne * IntegerWeights::kTapOne >> 15;
inline constexpr int kReceivedOne = kHeardOne * IntegerWeights::kGateOne >> 15;

// Rounds to bytes of which `kByteOne` is 1.0 and `kZero` is 0. That caps them too.
template <int kOne, int kByteOne, int kZero>
HWY_INLINE void store_bytes(hn::Vec<Shorts> numbers, uint8_t* to) {
  auto rounded = fixed_product(numbers, hn::Set(kShorts, (kByteOne << 15) / kOne));
  if constexpr (kZero != 0) rounded = hn::Add(rounded, hn::Set(kShorts, kZero));
  hn::StoreU(hn::DemoteTo(kNarrow, rounded), kNarrow, to);
}

template <int kOne>
HWY_INLINE void store_signed_bytes(hn::Vec<Shorts> numbers, uint8_t* to) {
  store_bytes<kOne, IntegerWeights::kSignedByteOne, IntegerWeights::kSignedByteZero>(numbers, to);
}

template <size_t kWidth>
class GatedIntegerTrunk : public Trunk {
 public:
  explicit GatedIntegerTrunk(const IntegerWeights& weights)
      : weights_(weights),
        features_(kSlots * kWidth),
        feature_bytes_(kSlots * kWidth),
        inner_(kSlots * kInner),
        loudest_(kTileRows * kSent),
        broadcast_(kWidth),
        sent_(size_t{PatternInput::kStride} * PatternInput::kStride * kSent) {}

  void run(const PatternInput& input, std::span<float> logits, std::span<float> pooled) override {
    look_up(input);
    for (int block = 0; block < weights_.shape.blocks; ++block) {
      send(input, block);
      receive(input, block);
      if (weights_.shape.has_broadcast()) broadcast(input, block);
      pointwise(input, block);
    }
    read_policy<kWidth>(weights_, features_.data(), input.count, logits.data());
    pool<kWidth>(features_.data(), input.count, pooled.data());
    int16_t* sent = sent_.data();
    for (const size_t cell : std::span(input.cells).first(input.count)) {
      for (size_t c = 0; c < kSent; c += kLanes) {
        hn::Store(hn::Zero(kShorts), kShorts, sent + cell * kSent + c);
      }
    }
  }

 private:
  static constexpr size_t kTableWidth = kWidth + kSent;

  void look_up(const PatternInput& input) {
    const int16_t* table = weights_.table.data();
    const int16_t* context = weights_.context.data() + input.context * kWidth;
    int16_t* features = features_.data();
    uint8_t* bytes = feature_bytes_.data();
    for (size_t i = 0, count = input.count; i < count; ++i) {
      const std::array<uint16_t, kDirections> rows = input.table_rows[i];
      for (size_t c = 0; c < kWidth; c += kLanes) {
        auto sum = load(context + c);
        for (const size_t row : rows) {
          sum = hn::SaturatedAdd(sum, load(table + row * kTableWidth + c));
        }
        hn::Store(sum, kShorts, features + i * kWidth + c);
        store_signed_bytes<IntegerWeights::kStreamOne>(sum, bytes + i * kWidth + c);
      }
    }
  }

  void send(const PatternInput& input, size_t block) {
    constexpr auto kCap = static_cast<int16_t>(kInnerCap * IntegerWeights::kSentOne - 1);
    const size_t count = input.count;
    const uint16_t* cells = input.cells.data();
    int16_t* sent = sent_.data();
    uint8_t* inner = inner_.data();
    const auto finish = [=](size_t i, size_t c, auto product) HWY_ATTR {
      if (i >= count) return;
      const auto message = hn::Min(hn::Max(product, hn::Zero(kShorts)), hn::Set(kShorts, kCap));
      hn::Store(message, kShorts, sent + cells[i] * kSent + c);
      store_bytes<IntegerWeights::kSentOne, IntegerWeights::kSentByteOne, 0>(
          message, inner + i * kInner + c);
    };
    multiply<kWidth, kSent, SevenBits::kWeights>(feature_bytes_.data(), count, weights_.message,
                                                 block, finish);
  }

  void receive(const PatternInput& input, size_t block) {
    const int16_t* gates = weights_.table.data() + kWidth;
    const int16_t* sent = sent_.data();
    uint8_t* out = inner_.data() + kSent;
    for (size_t c = 0; c < kSent; c += kLanes) {
      hn::Vec<Shorts> taps[kReach];
      for (size_t j = 0; j < kReach; ++j) {
        taps[j] = load(weights_.depthwise.data() + (block * kReach + j) * kSent + c);
      }
      for (size_t i = 0, count = input.count; i < count; ++i) {
        const int16_t* here = sent + input.cells[i] * kSent + c;
        auto received = hn::Zero(kShorts);
#pragma GCC unroll 4
        for (size_t direction = 0; direction < kDirections; ++direction) {
          auto heard = hn::Zero(kShorts);
#pragma GCC unroll 4
          for (int j = 0; j < kReach; ++j) {
            const ptrdiff_t away = (j + 1) * PatternInput::kCellSteps[direction] * kMessages;
            const auto pair = hn::Add(load(here + away), load(here - away));
            heard = hn::Add(heard, fixed_product(pair, taps[j]));
          }
          const auto gate = load(gates + input.table_rows[i][direction] * kTableWidth + c);
          received = hn::Add(received, fixed_product(heard, gate));
        }
        store_signed_bytes<kReceivedOne>(received, out + i * kInner + c);
      }
    }
  }

  void broadcast(const PatternInput& input, size_t block) {
    const hn::CappedTag<uint8_t, kSent> bytes;
    const uint8_t* sent = inner_.data();
    for (size_t c = 0; c < kSent; c += hn::MaxLanes(bytes)) {
      auto top = hn::Zero(bytes);
      for (size_t i = 0, count = input.count; i < count; ++i) {
        top = hn::Max(top, hn::Load(bytes, sent + i * kInner + c));
      }
      hn::Store(top, bytes, loudest_.data() + c);
    }
    int16_t* out = broadcast_.data();
    multiply<kSent, kWidth, SevenBits::kWeights>(loudest_.data(), 1, weights_.broadcast, block,
                                                 [=](size_t i, size_t c, auto product) HWY_ATTR {
                                                   if (i == 0) hn::Store(product, kShorts, out + c);
                                                 });
  }

  void pointwise(const PatternInput& input, size_t block) {
    static_assert(2 * IntegerWeights::kStreamOne == IntegerWeights::kFeatureOne);
    const bool is_last = std::cmp_equal(block + 1, weights_.shape.blocks);
    int16_t* features = features_.data();
    uint8_t* bytes = feature_bytes_.data();
    const int16_t* everywhere = broadcast_.data();
    const auto finish = [=](size_t i, size_t c, auto change) HWY_ATTR {
      int16_t* feature = features + i * kWidth + c;
      const auto sum =
          hn::SaturatedAdd(load(feature), hn::SaturatedAdd(change, load(everywhere + c)));
      if (is_last) return store_capped(hn::SaturatedAdd(sum, sum), feature);
      hn::Store(sum, kShorts, feature);
      store_signed_bytes<IntegerWeights::kStreamOne>(sum, bytes + i * kWidth + c);
    };
    multiply<kInner, kWidth, SevenBits::kWeights>(inner_.data(), input.count, weights_.pointwise,
                                                  block, finish);
  }

  const IntegerWeights& weights_;
  Aligned<int16_t> features_;  // By near point, as are the next two.
  Aligned<uint8_t> feature_bytes_;
  Aligned<uint8_t> inner_;
  Aligned<uint8_t> loudest_;  // The first row of a tile.
  Aligned<int16_t> broadcast_;
  // By cell, so that a point's neighbours are at fixed offsets. It is all zeros between positions.
  Aligned<int16_t> sent_;
};

}  // namespace ninuki::HWY_NAMESPACE::integers
HWY_AFTER_NAMESPACE();

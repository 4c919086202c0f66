// The gated network's trunk in floats. With x a near point's features, each block computes
//
//   sent     = clamp(clamp(x, -4, 4) * message + message_bias, 0, 4)
//   heard[d] = sum over j = 1..4 of depthwise[j] * (sent at j points either way along line d)
//   received = clamp(sum over the four lines of gate[d] * heard[d], -4, 4)
//   loudest  = each channel's maximum of sent, over all near points
//   x       += [sent, received] * pointwise + loudest * broadcast + pointwise_bias
//
// A gate comes from the pattern of its line, so a message can stop at a stone that blocks it.

#include "nn/pattern/float_kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE::floats {

inline constexpr size_t kSent = kMessages;
inline constexpr size_t kInner = 2 * kSent;  // What is sent, and then what is received.
inline constexpr size_t kHeard = kDirections * kSent;

// Layers are [slot, channel]. They are addressed from their first near point, so slot 0 and its
// zeros lie just before each.
template <size_t kWidth>
class GatedFloatTrunk : public FloatTrunk {
 public:
  GatedFloatTrunk(const Shape& shape, const TrunkWeights& weights)
      : weights_(weights),
        blocks_(shape.blocks),
        transposed_message_(transposed(weights.message, blocks_, kWidth, kSent)),
        transposed_pointwise_(transposed(weights.pointwise, blocks_, kInner, kWidth)),
        features_(kSlots * kWidth),
        capped_((blocks_ + 1) * kSlots * kWidth),
        inner_(blocks_ * kSlots * kInner),
        heard_(blocks_ * kSlots * kHeard),
        loudest_(blocks_ * kSent),
        of_inner_(kSlots * kInner),
        of_heard_(kSlots * kHeard),
        of_sent_(kSlots * kSent) {}

  void run(const PatternInput& input, std::span<float> logits, std::span<float> pooled) override {
    forward(input);
    read_out().forward(logits.data(), pooled.data());
  }

  void add_gradients(const PatternInput& input, std::span<const float> of_logits,
                     std::span<const float> of_pooled, const TrunkTensors<float>& sums) override {
    forward(input);
    read_out().backward(of_logits.data(), of_pooled.data(), of_features(), sums.policy);
    for (size_t block = blocks_; block-- > 0;) {
      pointwise_backward(block, sums);
      gates_backward(block, sums);
      depthwise_backward(block, sums);
      send_backward(block, sums);
    }
    look_up_backward(sums);
  }

 private:
  static constexpr size_t kTableWidth = kWidth + kSent;

  static float* layer(Aligned<float>& layers, size_t number, size_t width) {
    return layers.data() + (number * kSlots + 1) * width;
  }
  float* features() { return layer(features_, 0, kWidth); }
  float* of_features() { return features(); }  // The backward pass needs only the capped ones.
  float* capped_features(size_t block) { return layer(capped_, block, kWidth); }
  float* inner(size_t block) { return layer(inner_, block, kInner); }
  float* heard(size_t block) { return layer(heard_, block, kHeard); }
  ReadOut<kWidth> read_out() { return {*input_, capped_features(blocks_), weights_.policy}; }

  HWY_INLINE size_t gate_at(size_t i, size_t direction) const {
    return input_->table_rows[i][direction] * kTableWidth + kWidth;
  }
  HWY_INLINE Vector gate(size_t i, size_t direction, size_t c) const {
    return hn::Add(load(weights_.table + gate_at(i, direction) + c), hn::Set(kTag, kGateAtRest));
  }
  // The sum of a layer's two points that are j + 1 from point `i`.
  template <size_t kRow>
  HWY_INLINE Vector either_way(const float* of, size_t i, size_t direction, ptrdiff_t j) const {
    return hn::Add(load(of - kRow + input_->slot_along(i, direction, j + 1) * kRow),
                   load(of - kRow + input_->slot_along(i, direction, -j - 1) * kRow));
  }

  void forward(const PatternInput& input) {
    input_ = &input;
    count_ = input.count;
    look_up();
    for (size_t block = 0; block < blocks_; ++block) {
      send(block);
      receive(block);
      pointwise(block);
    }
  }

  void look_up() {
    const float* context = weights_.context + input_->context * kWidth;
    for (size_t i = 0; i < count_; ++i) {
      const std::array<uint16_t, kDirections> rows = input_->table_rows[i];
      for (size_t c = 0; c < kWidth; c += kLanes) {
        Vector sum = load(context + c);
        for (const size_t row : rows) {
          sum = hn::Add(sum, load(weights_.table + row * kTableWidth + c));
        }
        store(sum, features() + i * kWidth + c);
        store(capped(sum, kInnerCap, -kInnerCap), capped_features(0) + i * kWidth + c);
      }
    }
  }

  void send(size_t block) {
    const float* bias = weights_.message_bias + block * kSent;
    float* out = inner(block);
    multiply({capped_features(block), count_, kWidth, kWidth, 1},
             weights_.message + block * kWidth * kSent, kSent,
             [=](size_t at, size_t c, Vector product) HWY_ATTR {
               store(capped(hn::Add(product, load(bias + c)), kInnerCap),
                     out + at / kSent * kInner + c);
             });
  }

  void receive(size_t block) {
    float* both = inner(block);
    float* lines = heard(block);
    const float* taps = weights_.depthwise + block * kReach * kSent;
    for (size_t i = 0, count = count_; i < count; ++i) {
      Vector received[kSent / kLanes];
      for (Vector& sum : received) sum = hn::Zero(kTag);
#pragma GCC unroll 4
      for (size_t direction = 0; direction < kDirections; ++direction) {
        Vector line[kSent / kLanes];
        for (Vector& sum : line) sum = hn::Zero(kTag);
#pragma GCC unroll 4
        for (int j = 0; j < kReach; ++j) {
          for (size_t c = 0; c < kSent; c += kLanes) {
            line[c / kLanes] =
                hn::MulAdd(load(taps + j * kSent + c),
                           either_way<kInner>(both + c, i, direction, j), line[c / kLanes]);
          }
        }
        for (size_t c = 0; c < kSent; c += kLanes) {
          received[c / kLanes] =
              hn::MulAdd(gate(i, direction, c), line[c / kLanes], received[c / kLanes]);
          store(line[c / kLanes], lines + i * kHeard + direction * kSent + c);
        }
      }
      for (size_t c = 0; c < kSent; c += kLanes) {
        store(capped(received[c / kLanes], kInnerCap, -kInnerCap), both + i * kInner + kSent + c);
      }
    }
  }

  // The broadcast is the same at every point, so it joins the bias.
  void add_broadcast(size_t block, float* bias) {
    float* loudest = loudest_.data() + block * kSent;
    const float* sent = inner(block);
    for (size_t c = 0; c < kSent; c += kLanes) {
      store(column_maximum<kInner>(sent + c, count_), loudest + c);
    }
    const float* matrix = weights_.broadcast + block * kSent * kWidth;
    for (size_t k = 0; k < kSent; ++k) {
      for (size_t c = 0; c < kWidth; c += kLanes) {
        add_to(bias + c, hn::Mul(hn::Set(kTag, loudest[k]), load(matrix + k * kWidth + c)));
      }
    }
  }

  void pointwise(size_t block) {
    std::array<float, kWidth> biases;
    float* bias = biases.data();
    std::copy_n(weights_.pointwise_bias + block * kWidth, kWidth, bias);
    if (weights_.broadcast != nullptr) add_broadcast(block, bias);
    float* sums = features();
    float* out = capped_features(block + 1);
    const bool is_last = block + 1 == blocks_;
    const float cap = is_last ? kFeatureCap : kInnerCap;
    const float floor = is_last ? 0 : -kInnerCap;
    multiply({inner(block), count_, kInner, kInner, 1},
             weights_.pointwise + block * kInner * kWidth, kWidth,
             [=](size_t at, size_t c, Vector product) HWY_ATTR {
               const Vector sum = hn::Add(hn::Add(product, load(bias + c)), load(sums + at));
               store(sum, sums + at);
               store(capped(sum, cap, floor), out + at);
             });
  }

  void pointwise_backward(size_t block, const TrunkTensors<float>& sums) {
    float* of_weights = sums.pointwise + block * kInner * kWidth;
    float* of_inner = of_inner_.data();
    multiply({inner(block), kInner, count_, 1, kInner}, of_features(), kWidth,
             [=](size_t at, size_t, Vector product) HWY_ATTR { add_to(of_weights + at, product); });
    multiply({of_features(), count_, kWidth, kWidth, 1},
             transposed_pointwise_.data() + block * kInner * kWidth, kInner,
             [=](size_t at, size_t, Vector product) HWY_ATTR { store(product, of_inner + at); });
    std::array<float, kWidth> of_bias{};
    add_column_sums<kWidth>(of_features(), count_, of_bias.data());
    add_column_sums<kWidth>(of_bias.data(), 1, sums.pointwise_bias + block * kWidth);
    if (weights_.broadcast != nullptr) broadcast_backward(block, of_bias.data(), sums);
  }

  void broadcast_backward(size_t block, const float* of_bias, const TrunkTensors<float>& sums) {
    const float* loudest = loudest_.data() + block * kSent;
    std::array<float, kSent> of_loudest;
    for (size_t k = 0; k < kSent; ++k) {
      const size_t row = (block * kSent + k) * kWidth;
      Vector dot = hn::Zero(kTag);
      for (size_t c = 0; c < kWidth; c += kLanes) {
        add_to(sums.broadcast + row + c, hn::Mul(hn::Set(kTag, loudest[k]), load(of_bias + c)));
        dot = hn::MulAdd(load(weights_.broadcast + row + c), load(of_bias + c), dot);
      }
      of_loudest[k] = hn::ReduceSum(kTag, dot);
    }
    const float* sent = inner(block);
    for (size_t c = 0; c < kSent; c += kLanes) {
      Vector of_top = load(of_loudest.data() + c);
      for (size_t i = 0; i < count_; ++i) {
        add_to(of_inner_.data() + i * kInner + c,
               take_if_top(load(sent + i * kInner + c), load(loudest + c), of_top));
      }
    }
  }

  void gates_backward(size_t block, const TrunkTensors<float>& sums) {
    const float* both = inner(block);
    const float* lines = heard(block);
    const float* of_inner = of_inner_.data();
    float* of_lines = layer(of_heard_, 0, kHeard);
    for (size_t i = 0, count = count_; i < count; ++i) {
      for (size_t c = 0; c < kSent; c += kLanes) {
        const size_t at = i * kInner + kSent + c;
        const Vector of_received =
            through_cap(load(of_inner + at), load(both + at), kInnerCap, -kInnerCap);
        for (size_t direction = 0; direction < kDirections; ++direction) {
          const size_t line = i * kHeard + direction * kSent + c;
          add_to(sums.table + gate_at(i, direction) + c, hn::Mul(of_received, load(lines + line)));
          store(hn::Mul(of_received, gate(i, direction, c)), of_lines + line);
        }
      }
    }
  }

  // The points that a point hears are those that hear it.
  void depthwise_backward(size_t block, const TrunkTensors<float>& sums) {
    const float* both = inner(block);
    const float* of_inner = of_inner_.data();
    const float* of_lines = layer(of_heard_, 0, kHeard);
    const float* taps = weights_.depthwise + block * kReach * kSent;
    float* of_sent = of_sent_.data();
    Vector of_taps[kReach][kSent / kLanes];
    for (auto& row : of_taps) {
      for (Vector& sum : row) sum = hn::Zero(kTag);
    }
    for (size_t i = 0, count = count_; i < count; ++i) {
      Vector sum[kSent / kLanes];
      for (size_t c = 0; c < kSent; c += kLanes) sum[c / kLanes] = load(of_inner + i * kInner + c);
#pragma GCC unroll 4
      for (int j = 0; j < kReach; ++j) {
        for (size_t c = 0; c < kSent; c += kLanes) {
          Vector ring = either_way<kHeard>(of_lines + c, i, 0, j);
          for (size_t direction = 1; direction < kDirections; ++direction) {
            ring = hn::Add(ring,
                           either_way<kHeard>(of_lines + direction * kSent + c, i, direction, j));
          }
          sum[c / kLanes] = hn::MulAdd(load(taps + j * kSent + c), ring, sum[c / kLanes]);
          Vector& of_tap = of_taps[j][c / kLanes];
          of_tap = hn::MulAdd(load(both + i * kInner + c), ring, of_tap);
        }
      }
      for (size_t c = 0; c < kSent; c += kLanes) {
        store(through_cap(sum[c / kLanes], load(both + i * kInner + c), kInnerCap),
              of_sent + i * kSent + c);
      }
    }
    for (size_t j = 0; j < kReach; ++j) {
      for (size_t c = 0; c < kSent; c += kLanes) {
        add_to(sums.depthwise + (block * kReach + j) * kSent + c, of_taps[j][c / kLanes]);
      }
    }
  }

  void send_backward(size_t block, const TrunkTensors<float>& sums) {
    const float* in = capped_features(block);
    const float* of_sent = of_sent_.data();
    float* of_weights = sums.message + block * kWidth * kSent;
    float* gradient = of_features();
    add_column_sums<kSent>(of_sent, count_, sums.message_bias + block * kSent);
    multiply({in, kWidth, count_, 1, kWidth}, of_sent, kSent,
             [=](size_t at, size_t, Vector product) HWY_ATTR { add_to(of_weights + at, product); });
    multiply({of_sent, count_, kSent, kSent, 1},
             transposed_message_.data() + block * kWidth * kSent, kWidth,
             [=](size_t at, size_t, Vector product) HWY_ATTR {
               add_to(gradient + at, through_cap(product, load(in + at), kInnerCap, -kInnerCap));
             });
  }

  void look_up_backward(const TrunkTensors<float>& sums) {
    const float* gradient = of_features();
    add_column_sums<kWidth>(gradient, count_, sums.context + input_->context * kWidth);
    for (size_t i = 0; i < count_; ++i) {
      const std::array<uint16_t, kDirections> rows = input_->table_rows[i];
      for (size_t c = 0; c < kWidth; c += kLanes) {
        const Vector of_sum = load(gradient + i * kWidth + c);
        for (const size_t row : rows) add_to(sums.table + row * kTableWidth + c, of_sum);
      }
    }
  }

  const TrunkWeights weights_;
  const size_t blocks_;
  const Aligned<float> transposed_message_;
  const Aligned<float> transposed_pointwise_;
  Aligned<float> features_;
  Aligned<float> capped_;  // One layer before each block, and one after the last.
  Aligned<float> inner_;   // One layer inside each block, as is the next.
  Aligned<float> heard_;
  Aligned<float> loudest_;   // [block, channel]
  Aligned<float> of_inner_;  // The gradients of the block at hand.
  Aligned<float> of_heard_;
  Aligned<float> of_sent_;
  const PatternInput* input_ = nullptr;
  size_t count_ = 0;
};

}  // namespace ninuki::HWY_NAMESPACE::floats
HWY_AFTER_NAMESPACE();

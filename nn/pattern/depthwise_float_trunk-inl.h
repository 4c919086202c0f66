// The pattern network's trunk in floats: blocks of a 3x3 depthwise and a pointwise convolution.

#include "nn/pattern/float_kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ninuki::HWY_NAMESPACE::floats {

// Layers are [slot, channel]. They are addressed from their first near point, so slot 0 and its
// zeros lie just before each.
template <size_t kWidth>
class DepthwiseFloatTrunk : public FloatTrunk {
 public:
  DepthwiseFloatTrunk(const Shape& shape, const TrunkWeights& weights)
      : shape_(shape),
        weights_(weights),
        blocks_(shape.blocks),
        transposed_pointwise_(transposed(weights.pointwise, blocks_, kWidth, kWidth)),
        features_((blocks_ + 1) * kSlots * kWidth),
        inner_(blocks_ * kSlots * kWidth),
        gradients_(2 * kSlots * kWidth) {}

  void run(const PatternInput& input, std::span<float> logits, std::span<float> pooled) override {
    forward(input);
    read_out().forward(logits.data(), pooled.data());
  }

  void add_gradients(const PatternInput& input, std::span<const float> of_logits,
                     std::span<const float> of_pooled, const TrunkTensors<float>& sums) override {
    forward(input);
    read_out().backward(of_logits.data(), of_pooled.data(), feature_gradient(), sums.policy);
    for (size_t block = blocks_; block-- > 0;) {
      pointwise_backward(block, sums);
      depthwise_backward(block, sums);
    }
    look_up_backward(sums);
  }

 private:
  static float* layer(Aligned<float>& layers, size_t number) {
    return layers.data() + (number * kSlots + 1) * kWidth;
  }
  float* features(size_t block) { return layer(features_, block); }
  float* inner(size_t block) { return layer(inner_, block); }
  float* feature_gradient() { return layer(gradients_, 0); }
  float* inner_gradient() { return layer(gradients_, 1); }
  ReadOut<kWidth> read_out() { return {*input_, features(blocks_), weights_.policy}; }

  HWY_INLINE Vector neighbour(const float* of, size_t i, size_t tap, int dilation) const {
    return load(of - kWidth + input_->slot_under(i, tap, dilation) * kWidth);
  }

  void forward(const PatternInput& input) {
    input_ = &input;
    count_ = input.count;
    look_up();
    for (size_t block = 0; block < blocks_; ++block) {
      depthwise(block);
      pointwise(block);
    }
  }

  void look_up() {
    float* out = features(0);
    const float* context = weights_.context + input_->context * kWidth;
    for (size_t i = 0; i < count_; ++i) {
      const std::array<uint16_t, kDirections> rows = input_->table_rows[i];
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
    const int dilation = shape_.dilation_of(block);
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
  void pointwise_backward(size_t block, const TrunkTensors<float>& sums) {
    const float* activations = inner(block);
    float* of_weights = sums.pointwise + block * kWidth * kWidth;
    float* of_inner = inner_gradient();
    add_column_sums<kWidth>(feature_gradient(), count_, sums.pointwise_bias + block * kWidth);
    multiply({activations, kWidth, count_, 1, kWidth}, feature_gradient(), kWidth,
             [=](size_t at, size_t, Vector product) HWY_ATTR { add_to(of_weights + at, product); });
    multiply({feature_gradient(), count_, kWidth, kWidth, 1},
             transposed_pointwise_.data() + block * kWidth * kWidth, kWidth,
             [=](size_t at, size_t, Vector product) HWY_ATTR {
               store(through_cap(product, load(activations + at), kInnerCap), of_inner + at);
             });
  }

  void depthwise_backward(size_t block, const TrunkTensors<float>& sums) {
    const float* in = features(block);
    const float* of_inner = inner_gradient();
    float* gradient = feature_gradient();
    const int dilation = shape_.dilation_of(block);
    add_column_sums<kWidth>(of_inner, count_, sums.depthwise_bias + block * kWidth);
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
    add_column_sums<kWidth>(gradient, count_, sums.context + input_->context * kWidth);
    for (size_t i = 0; i < count_; ++i) {
      const std::array<uint16_t, kDirections> rows = input_->table_rows[i];
      for (size_t c = 0; c < kWidth; c += kLanes) {
        const Vector of_sum = load(gradient + i * kWidth + c);
        for (const size_t row : rows) add_to(sums.table + row * kWidth + c, of_sum);
      }
    }
  }

  const Shape shape_;
  const TrunkWeights weights_;
  const size_t blocks_;
  const Aligned<float> transposed_pointwise_;
  Aligned<float> features_;  // One layer before each block, and one after the last.
  Aligned<float> inner_;     // One layer inside each block.
  Aligned<float> gradients_;
  const PatternInput* input_ = nullptr;
  size_t count_ = 0;
};

}  // namespace ninuki::HWY_NAMESPACE::floats
HWY_AFTER_NAMESPACE();

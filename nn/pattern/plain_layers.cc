#include "nn/pattern/plain_layers.h"

#include <eigen3/Eigen/Core>

namespace ninuki {
namespace {

using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Row = Eigen::RowVectorXf;
using Eigen::Index;
using Eigen::Map;

Map<const Matrix> as_matrix(const Tensor& tensor) {
  return {tensor.values.data(), tensor.shape[0], tensor.shape[1]};
}
Map<const Row> as_row(const Tensor& tensor) { return {tensor.values.data(), tensor.shape[0]}; }

class PlainTrunk : public Trunk {
 public:
  PlainTrunk(const Shape& shape, const TrunkWeights& weights)
      : shape_(shape), width_(shape.channels), weights_(weights) {}

  void run(const PatternInput& input, std::span<float> logits, std::span<float> pooled) override {
    Matrix features(input.count, width_);
    for (int i = 0; i < input.count; ++i) {
      features.row(i) = row(weights_.context, input.context, width_);
      for (const int number : input.table_rows[i]) features.row(i) += line(number).head(width_);
    }
    for (Index block = 0; block < shape_.blocks; ++block) {
      const Matrix inner = shape_.architecture == Architecture::kGated
                               ? gated_inner(input, features, block)
                               : depthwise_inner(input, features, block);
      features += affine(inner, weights_.pointwise, weights_.pointwise_bias, block, width_);
    }
    features = features.cwiseMax(0).cwiseMin(kFeatureCap);

    const auto policy = row(weights_.policy, 0, width_);
    for (int i = 0; i < input.count; ++i) logits[i] = features.row(i).dot(policy);
    Map<Row>(pooled.data(), width_) = features.colwise().sum() * kSumScale;
    Map<Row>(pooled.data() + width_, width_) = features.colwise().maxCoeff();
  }

 private:
  static Map<const Row> row(const float* matrix, Index number, Index width) {
    return {matrix + number * width, width};
  }
  Map<const Row> line(Index number) const {
    return row(weights_.table, number, shape_.table_width());
  }
  static Matrix affine(const Matrix& in, const float* matrices, const float* biases, Index block,
                       Index outputs) {
    const Map<const Matrix> matrix(matrices + block * in.cols() * outputs, in.cols(), outputs);
    return (in * matrix).rowwise() + row(biases, block, outputs);
  }
  static Matrix by_slot(const Matrix& near) {
    Matrix slots = Matrix::Zero(1 + near.rows(), near.cols());
    slots.bottomRows(near.rows()) = near;
    return slots;
  }

  // It caps the features themselves.
  Matrix depthwise_inner(const PatternInput& input, Matrix& features, Index block) const {
    features = features.cwiseMax(0).cwiseMin(kFeatureCap);
    const Matrix slots = by_slot(features);
    Matrix inner = row(weights_.depthwise_bias, block, width_).replicate(input.count, 1);
    for (int i = 0; i < input.count; ++i) {
      for (int tap = 0; tap < 9; ++tap) {
        const auto slot = static_cast<Index>(input.slot_under(i, tap, shape_.dilation_of(block)));
        inner.row(i) +=
            slots.row(slot).cwiseProduct(row(weights_.depthwise, block * 9 + tap, width_));
      }
    }
    return inner.cwiseMax(0).cwiseMin(kInnerCap);
  }

  Matrix gated_inner(const PatternInput& input, const Matrix& features, Index block) const {
    const Matrix sent = affine(features.cwiseMax(-kInnerCap).cwiseMin(kInnerCap), weights_.message,
                               weights_.message_bias, block, kMessages)
                            .cwiseMax(0);
    const Matrix slots = by_slot(sent.cwiseMin(kInnerCap));
    Matrix inner = Matrix::Zero(input.count, Index{2} * kMessages);
    inner.leftCols(kMessages) = sent;
    for (int i = 0; i < input.count; ++i) {
      for (int direction = 0; direction < kDirections; ++direction) {
        const Row gate = line(input.table_rows[i][direction]).tail(kMessages).array() + kGateAtRest;
        for (int distance = -kReach; distance <= kReach; ++distance) {
          if (distance == 0) continue;
          const auto slot = static_cast<Index>(input.slot_along(i, direction, distance));
          const auto tap = row(weights_.depthwise, block * kReach + abs(distance) - 1, kMessages);
          inner.row(i).tail(kMessages) += gate.cwiseProduct(tap).cwiseProduct(slots.row(slot));
        }
      }
    }
    return inner.cwiseMax(-kInnerCap).cwiseMin(kInnerCap);
  }

  Shape shape_;
  Index width_;
  TrunkWeights weights_;
};

}  // namespace

Aligned<float> bake_pattern_table(const Model& model) {
  constexpr int kChunk = 121;  // Patterns at a time, few enough to stay in the cache.
  static_assert(kPatterns % kChunk == 0);
  const auto first = as_matrix(model.weights.at("mapping.first"));
  const auto first_bias = as_row(model.weights.at("mapping.first_bias"));
  const auto second = as_matrix(model.weights.at("mapping.second"));
  const auto second_bias = as_row(model.weights.at("mapping.second_bias"));
  const auto out = as_matrix(model.weights.at("mapping.out"));

  Aligned<float> table(kPatterns * out.cols());
  Map<Matrix> rows(table.data(), kPatterns, out.cols());
  Matrix hidden(kChunk, first.cols());
  Row sum(first.cols());
  for (int start = 0; start < kPatterns; start += kChunk) {
    hidden.setZero();
    for (int i = 0; i < 2 * kChunk; ++i) {
      sum = first_bias;
      for (const int input : pattern_inputs(start + i / 2, i % 2 == 1)) sum += first.row(input);
      hidden.row(i / 2) += sum.cwiseMax(0);
    }
    hidden = hidden * second;
    hidden = (hidden.rowwise() + second_bias).cwiseMax(0);
    rows.middleRows(start, kChunk).noalias() = hidden * out;
  }
  return table;
}

Aligned<float> bake_context_table(const Tensor& weights) {
  const auto matrix = as_matrix(weights);
  Aligned<float> table(kContexts * matrix.cols());
  Map<Matrix> rows(table.data(), kContexts, matrix.cols());
  for (int context = 0; context < kContexts; ++context) {
    const std::array<float, kContextInputs> inputs = context_inputs(context);
    for (int i = 0; i < kContextInputs; ++i) rows.row(context) += inputs[i] * matrix.row(i);
  }
  return table;
}

ValueHead::ValueHead(const Model& model)
    : hidden_(model.weights.at("value.hidden")),
      context_(bake_context_table(model.weights.at("value.context"))),
      out_(model.weights.at("value.out")),
      out_bias_(*model.data("value.out_bias")) {}

float ValueHead::run(std::span<float> pooled, int context) const {
  Map<Row> normed(pooled.data(), std::ssize(pooled));
  normed.array() -= normed.mean();
  normed /= std::sqrt(normed.array().square().mean() + kNormEpsilon);

  const Index width = out_.shape[0];
  Eigen::Matrix<float, 1, Eigen::Dynamic, Eigen::RowMajor, 1, kMaxHidden> hidden =
      Map<const Row>(context_.data() + context * width, width);
  hidden.noalias() += normed * as_matrix(hidden_);
  return std::tanh((hidden.cwiseMax(kLeak * hidden).dot(as_row(out_)) + out_bias_) / 2);
}

std::unique_ptr<Trunk> make_plain_trunk(const Shape& shape, const TrunkWeights& weights) {
  return std::make_unique<PlainTrunk>(shape, weights);
}

}  // namespace ninuki

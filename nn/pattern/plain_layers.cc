#include "nn/pattern/plain_layers.h"

#include <eigen3/Eigen/Core>

#include "nn/pattern/row_product.h"

namespace ninuki {
namespace {

using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Row = Eigen::RowVectorXf;
using Eigen::Index;
using Eigen::Map;

Map<const Matrix> as_matrix(const Tensor& tensor) {
  return {tensor.values.data(), static_cast<Index>(tensor.shape[0]),
          static_cast<Index>(tensor.shape[1])};
}
Map<const Row> as_row(const Tensor& tensor) {
  return {tensor.values.data(), static_cast<Index>(tensor.shape[0])};
}

void add_product(const Eigen::Ref<const Row>& in, const Map<const Matrix>& matrix,
                 Eigen::Ref<Row> out) {
  add_row_product({in.data(), static_cast<size_t>(in.size())}, matrix.data(),
                  {out.data(), static_cast<size_t>(out.size())});
}

// Unlike Eigen's own sum, it adds in the same order on every instruction set.
template <class Numbers>
float sum_of(const Numbers& numbers) {
  Eigen::Array<float, 1, 4> lanes = Eigen::Array<float, 1, 4>::Zero();
  Index i = 0;
  for (; i + 4 <= numbers.size(); i += 4) lanes += numbers.template segment<4>(i);
  for (; i < numbers.size(); ++i) lanes[0] += numbers[i];
  return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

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
      if (weights_.broadcast == nullptr) continue;
      const Map<const Matrix> matrix(weights_.broadcast + block * kMessages * width_, kMessages,
                                     width_);
      const Row loudest = inner.leftCols(kMessages).colwise().maxCoeff();
      features.rowwise() += loudest * matrix;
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
  const auto first = as_matrix(model.weights.at("mapping.first"));
  const auto first_bias = as_row(model.weights.at("mapping.first_bias"));
  const auto second = as_matrix(model.weights.at("mapping.second"));
  const auto second_bias = as_row(model.weights.at("mapping.second_bias"));
  const auto out = as_matrix(model.weights.at("mapping.out"));

  Aligned<float> table(kPatterns * out.cols());
  Map<Matrix> rows(table.data(), kPatterns, out.cols());
  Row sum(first.cols());
  Row both_ways(first.cols());
  Row hidden(second.cols());
  for (int pattern = 0; pattern < kPatterns; ++pattern) {
    both_ways.setZero();
    for (const bool is_reversed : {false, true}) {
      sum = first_bias;
      for (const int input : pattern_inputs(pattern, is_reversed)) sum += first.row(input);
      both_ways += sum.cwiseMax(0);
    }
    hidden = second_bias;
    add_product(both_ways, second, hidden);
    hidden = hidden.cwiseMax(0);
    add_product(hidden, out, rows.row(pattern));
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
  const auto count = static_cast<float>(pooled.size());
  normed.array() -= sum_of(normed.array()) / count;
  normed /= std::sqrt(sum_of(normed.array().square()) / count + kNormEpsilon);

  const Index width = out_.shape[0];
  Eigen::Matrix<float, 1, Eigen::Dynamic, Eigen::RowMajor, 1, kMaxHidden> hidden =
      Map<const Row>(context_.data() + context * width, width);
  add_product(normed, as_matrix(hidden_), hidden);
  const float logit =
      sum_of(hidden.cwiseMax(kLeak * hidden).array() * as_row(out_).array()) + out_bias_;
  // C libraries round tanhf differently.
  return static_cast<float>(std::tanh(double{logit} / 2));
}

std::unique_ptr<Trunk> make_plain_trunk(const Shape& shape, const TrunkWeights& weights) {
  return std::make_unique<PlainTrunk>(shape, weights);
}

}  // namespace ninuki

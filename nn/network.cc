#include "nn/network.h"

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "base/error.h"
#include "base/random.h"
#include "nn/libtorch_port.h"
#include "nn/pattern/float_trunk.h"
#include "nn/pattern/integer_trunk.h"
#include "nn/pattern/plain_layers.h"

namespace ninuki {
namespace {

void require_finite(float output) {
  if (!std::isfinite(output)) throw std::overflow_error("the network's output is not finite");
}

// Finite weights can still overflow, and rounding to integers would hide it.
void require_finite(const Aligned<float>& table) {
  require_finite(std::reduce(table.begin(), table.end()));
}

class PatternNetwork : public Network, public std::enable_shared_from_this<PatternNetwork> {
 public:
  PatternNetwork(const Model& model, Arithmetic arithmetic)
      : model_(model),
        arithmetic_(arithmetic),
        value_head_(model),
        far_logit_(*model.data("policy.far")),
        table_(bake_pattern_table(model)),
        context_(bake_context_table(model.weights.at("trunk.context"))) {
    require_finite(table_);
    require_finite(context_);
    if (arithmetic != Arithmetic::kInteger) return;
    integers_ = std::make_unique<IntegerWeights>(model.shape, floats());
    table_ = Aligned<float>();
  }

  std::unique_ptr<Evaluator> make_evaluator() const override;

  std::unique_ptr<Trunk> make_trunk() const {
    if (integers_) return make_integer_trunk(*integers_);
    if (arithmetic_ == Arithmetic::kPlain) return make_plain_trunk(model_.shape, floats());
    return make_float_trunk(model_.shape, floats());
  }
  const Shape& shape() const { return model_.shape; }
  const ValueHead& value_head() const { return value_head_; }
  float far_logit() const { return far_logit_; }

 private:
  TrunkWeights floats() const {
    return TrunkWeights::of(table_.data(), context_.data(), [this](const char* name) {
      return model_.weights.contains(name) ? model_.data(name) : nullptr;
    });
  }

  Model model_;
  Arithmetic arithmetic_;
  ValueHead value_head_;
  float far_logit_;
  Aligned<float> table_;
  Aligned<float> context_;
  std::unique_ptr<const IntegerWeights> integers_;
};

class PatternEvaluator : public Evaluator {
 public:
  explicit PatternEvaluator(std::shared_ptr<const PatternNetwork> network)
      : network_(std::move(network)),
        trunk_(network_->make_trunk()),
        pooled_(size_t{2} * network_->shape().channels) {}

  void evaluate(std::span<const Request> requests) override {
    for (const Request& request : requests) run(*request.board, *request.result);
  }

 private:
  void run(const Board& board, Evaluation& result) {
    input_.encode(board, network_->shape().architecture);
    trunk_->run(input_, result.logits, pooled_);
    int count = 0;
    float sum = 0;
    for (int i = 0; i < input_.count; ++i) {
      sum += result.logits[i];
      result.points[count] = input_.points[i];
      result.logits[count] = result.logits[i];
      count += static_cast<int>(input_.is_empty[i]);
    }
    result.count = count;
    result.far_logit = network_->far_logit();
    result.value = network_->value_head().run(pooled_, input_.context);
    require_finite(result.value + sum);
  }

  std::shared_ptr<const PatternNetwork> network_;
  std::unique_ptr<Trunk> trunk_;
  PatternInput input_;
  Aligned<float> pooled_;
};

std::unique_ptr<Evaluator> PatternNetwork::make_evaluator() const {
  return std::make_unique<PatternEvaluator>(shared_from_this());
}

}  // namespace

std::shared_ptr<const Network> make_network(const Model& model, Arithmetic arithmetic,
                                            Device device) {
  if (model.shape.architecture == Architecture::kTower) return make_tower_network(model, device);
  if (device == Device::kCuda) require_gpu();
  return std::make_shared<PatternNetwork>(model, arithmetic);
}

void check_weights_run(const Model& model) {
  constexpr int kPositions = 64;
  constexpr int kStones = 16;
  constexpr float kMostMeanGap = 0.15F;  // Trained models stay far below.
  Random random(1);
  Board board(model.rules);
  float gap = 0;
  try {
    const auto integers = make_network(model)->make_evaluator();
    const auto floats = make_network(model, Arithmetic::kFloat)->make_evaluator();
    Evaluation rounded;
    Evaluation exact;
    for (int done = 0; done < kPositions;) {
      if (board.is_over() || board.stones_played() >= kStones) board = Board(model.rules);
      const Point centre = model.rules.centre();
      const int x = centre.x() + random.between(-3, 3);
      const Point move(x, centre.y() + random.between(-3, 3));
      if (!board.is_legal(move)) continue;
      board.play(move);
      if (board.is_over()) continue;
      integers->evaluate_one(board, rounded);
      floats->evaluate_one(board, exact);
      gap += std::abs(rounded.value - exact.value) / kPositions;
      ++done;
    }
  } catch (const std::overflow_error& error) {
    throw UserError("the weights are too large: {}", error.what());
  }
  if (gap <= kMostMeanGap) return;
  throw UserError(
      "the weights are too large for the integer evaluator: its values are {:.2f} from the true "
      "ones, and {} is the limit",
      gap, kMostMeanGap);
}

}  // namespace ninuki

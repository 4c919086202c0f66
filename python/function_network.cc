#include "python/function_network.h"

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/random.h"
#include "python/bindings.h"
#include "python/observation.h"

namespace ninuki::python {
namespace {

constexpr int kLargestBatch = 4096;
// Stands for minus infinity, with which networks mask moves.
constexpr float kLeastLogit = -1e4F;

class FunctionEvaluator : public Evaluator {
 public:
  explicit FunctionEvaluator(FunctionNetwork network) : network_(std::move(network)) {}

  int preferred_batch() const override { return network_.batch(); }
  void evaluate(std::span<const Request> requests) override { network_.evaluate(requests); }

 private:
  FunctionNetwork network_;
};

struct Outputs {
  Numbers<float> logits;
  Numbers<float> values;
};

Outputs outputs_of(const nb::object& returned, int64_t count, int64_t size) {
  const bool is_sequence =
      nb::isinstance<nb::tuple>(returned) || nb::isinstance<nb::list>(returned);
  if (!is_sequence || nb::len(returned) != 2) throw UserError("it must return (logits, values)");
  Outputs outputs{floats_of(returned[0], "logits"), floats_of(returned[1], "values")};
  using Lengths = std::vector<int64_t>;
  if (const Lengths& shape = outputs.logits.shape;
      shape != Lengths{count, size * size} && shape != Lengths{count, size, size}) {
    throw UserError("the logits' shape is {}, and must be ({}, {})", shape_text(shape), count,
                    size * size);
  }
  if (const Lengths& shape = outputs.values.shape;
      shape != Lengths{count} && shape != Lengths{count, 1}) {
    throw UserError("the values' shape is {}, and must be ({},)", shape_text(shape), count);
  }
  return outputs;
}

void fill(Evaluation& result, const Board& board, std::span<const float> logits, float value) {
  if (std::isnan(value) || std::abs(value) > 1)
    throw UserError("a value is {}, and must be from -1 to 1", value);
  result.value = value;
  result.far_logit = kLeastLogit;
  result.count = 0;
  for (int action = 0; action < std::ssize(logits); ++action) {
    const Point point = point_of(action, board.rules().size);
    if (!board.grid().is_empty(point)) continue;
    const float logit = logits[action];
    if (std::isnan(logit) || logit > -kLeastLogit) {
      throw UserError("a logit is {}, and must be at most {}", logit, -kLeastLogit);
    }
    result.points[result.count] = point;
    result.logits[result.count++] = std::max(logit, kLeastLogit);
  }
}

}  // namespace

FunctionNetwork::FunctionNetwork(nb::callable function, const Rules& rules, int batch,
                                 std::string name)
    : function_(new nb::callable(std::move(function)),
                [](const nb::callable* last) {
                  const nb::gil_scoped_acquire gil;
                  delete last;
                }),
      rules_(rules),
      batch_(batch),
      name_(std::move(name)) {
  check_range("batch", batch, 1, kLargestBatch);
}

std::unique_ptr<Evaluator> FunctionNetwork::make_evaluator() const {
  return std::make_unique<FunctionEvaluator>(*this);
}

void FunctionNetwork::evaluate(std::span<const Evaluator::Request> requests) const {
  if (requests.empty()) return;
  const auto size = static_cast<size_t>(rules_.size);
  NewArray<int8_t> observations({requests.size(), kPlanes, size, size});
  for (size_t i = 0; i < requests.size(); ++i)
    write_observation(*requests[i].board, observations.row(i));
  located(name_, [&] {
    const Outputs outputs = [&] {
      const nb::gil_scoped_acquire gil;
      return outputs_of((*function_)(observations.release()), std::ssize(requests), rules_.size);
    }();
    for (size_t i = 0; i < requests.size(); ++i) {
      fill(*requests[i].result, *requests[i].board,
           std::span(outputs.logits.values).subspan(i * size * size, size * size),
           outputs.values.values[i]);
    }
  });
}

uint64_t FunctionNetwork::id() const {
  constexpr int kProbes = 8;
  uint64_t hash = checksum(name_);
  Random random(1);
  Evaluation result;
  for (Board board(rules_); board.stones_played() < kProbes && !board.is_over();) {
    const Evaluator::Request request{.board = &board, .result = &result};
    evaluate({&request, 1});
    hash = checksum(bytes_of(std::span<const float>(result.logits).first(result.count)), hash);
    hash = checksum(bytes_of(std::span<const float>(&result.value, 1)), hash);
    board.play(point_of(random_action(board, random), rules_.size));
  }
  return hash;
}

void bind_network(nb::module_& module) {
  nb::class_<FunctionNetwork>(module, "Network",
                              "A function of yours, to search and play with in place of a Model.")
      .def(
          "__init__",
          [](FunctionNetwork* network, const nb::callable& function, const std::string& rules,
             int batch, const std::string& name) {
            new (network) FunctionNetwork(function, Rules::parse(rules), batch, name);
          },
          "function"_a, "rules"_a = "ninuki", nb::kw_only(), "batch"_a = 16, "name"_a = "network",
          "`function` takes int8 observations [N, 5, size, size], and returns logits "
          "[N, size * size] and values [N] from -1 to 1. N is about `batch`. It is called from "
          "other threads.")
      .def_prop_ro("rules",
                   [](const FunctionNetwork& network) { return network.rules().to_string(); })
      .def_prop_ro("name", &FunctionNetwork::name);
}

}  // namespace ninuki::python

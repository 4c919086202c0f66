#include <ATen/ATen.h>
#include <torch/csrc/autograd/custom_function.h>

#include <algorithm>

#include "nn/pattern/float_trunk.h"
#include "nn/torch/operator_trunk.h"
#include "nn/torch/trainable.h"

namespace ninuki {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

// Encoded positions travel in a tensor of bytes, which autograd can keep for the backward pass.
std::span<PatternInput> inputs_in(const at::Tensor& bytes) {
  return {static_cast<PatternInput*>(bytes.data_ptr()), static_cast<size_t>(bytes.size(0))};
}

std::span<float> row_of(const at::Tensor& matrix, size_t row) {
  const auto width = static_cast<size_t>(matrix.size(1));
  return {matrix.data_ptr<float>() + row * width, width};
}

// What an operator on the trunk needs besides tensors.
struct TrunkCall : torch::CustomClassHolder {
  Shape shape;
  std::vector<std::string> names;  // Of the weights that follow the two tables.
  at::Tensor encoded;

  template <class Number>
  TrunkTensors<Number> pointers_to(at::TensorList tensors) const {
    return TrunkTensors<Number>::of(
        tensors[0].data_ptr<float>(), tensors[1].data_ptr<float>(), [&](const char* name) {
          const auto found = std::ranges::find(names, name);
          return found == names.end() ? nullptr
                                      : tensors[2 + (found - names.begin())].data_ptr<float>();
        });
  }
};

// The whole trunk as one operator. Returns logits by point, and the pooled features.
struct FusedTrunk : torch::autograd::Function<FusedTrunk> {
  static variable_list forward(AutogradContext* context, at::TensorList weights,
                               const c10::intrusive_ptr<TrunkCall>& call) {
    context->save_for_backward(weights.vec());
    context->saved_data["call"] = at::IValue::make_capsule(call);
    const at::Tensor& encoded = call->encoded;
    const at::Tensor logits = at::zeros({encoded.size(0), kMaxPoints});
    const at::Tensor pooled = at::empty({encoded.size(0), int64_t{2} * call->shape.channels});
    const auto trunk = make_float_trunk(call->shape, call->pointers_to<const float>(weights));
    std::array<float, kMaxPoints> near{};
    for (size_t row = 0; const PatternInput& input : inputs_in(encoded)) {
      trunk->run(input, near, row_of(pooled, row));
      const std::span<float> by_point = row_of(logits, row++);
      for (int i = 0; i < input.count; ++i) by_point[input.points[i].index()] = near[i];
    }
    return {logits, pooled};
  }

  static variable_list backward(AutogradContext* context, const variable_list& of_outputs) {
    const variable_list weights = context->get_saved_variables();
    const at::Tensor of_logits = of_outputs[0].contiguous();
    const at::Tensor of_pooled = of_outputs[1].contiguous();
    variable_list gradients;
    for (const at::Tensor& weight : weights) gradients.push_back(at::zeros_like(weight));
    const auto call =
        c10::static_intrusive_pointer_cast<TrunkCall>(context->saved_data["call"].toCapsule());
    const TrunkTensors<float> sums = call->pointers_to<float>(gradients);
    const auto trunk = make_float_trunk(call->shape, call->pointers_to<const float>(weights));
    std::array<float, kMaxPoints> near{};
    size_t row = 0;
    for (const PatternInput& input : inputs_in(call->encoded)) {
      const std::span<float> by_point = row_of(of_logits, row);
      for (int i = 0; i < input.count; ++i) near[i] = by_point[input.points[i].index()];
      trunk->add_gradients(input, near, row_of(of_pooled, row++), sums);
    }
    gradients.emplace_back();  // None for `call`.
    return gradients;
  }
};

// Renumbers the inputs' table rows to count only the patterns that occur, which are few, and
// returns those patterns one-hot.
at::Tensor distinct_patterns(std::span<PatternInput> inputs) {
  std::vector<int> number_of(kPatterns, -1);
  std::vector<int> patterns;
  for (PatternInput& input : inputs) {
    for (auto& rows : std::span(input.table_rows).first(input.count)) {
      for (uint16_t& row : rows) {
        int& number = number_of[row / 2];
        if (number < 0) {
          number = static_cast<int>(patterns.size());
          patterns.push_back(row / 2);
        }
        row = static_cast<uint16_t>(2 * number + row % 2);
      }
    }
  }
  at::Tensor one_hot = at::zeros({std::ssize(patterns), kPatternInputs});
  auto* row = one_hot.data_ptr<float>();
  for (const int pattern : patterns) {
    for (const int input : pattern_inputs(pattern, false)) row[input] = 1;
    row += kPatternInputs;
  }
  return one_hot;
}

class PatternModule : public Trainable {
 public:
  PatternModule(const Model& model, TrunkKernels kernels, const Placement& placement)
      : Trainable(model.weights, placement), shape_(model.shape), kernels_(kernels) {
    if (kernels == TrunkKernels::kLibTorch && shape_.architecture == Architecture::kGated) {
      paths_ = placed(message_paths());
    }
  }

 protected:
  Prediction predict(std::span<const Board> boards) const override {
    const int64_t count = std::ssize(boards);
    const at::Tensor encoded = at::empty({count, sizeof(PatternInput)}, at::kByte);
    const at::Tensor context_numbers = at::empty({count}, at::kLong);
    const at::Tensor is_near = at::zeros({count, kMaxPoints});
    const at::Tensor is_far = at::zeros({count, kMaxPoints});
    for (size_t i = 0; i < boards.size(); ++i) {
      PatternInput& input = *new (&inputs_in(encoded)[i]) PatternInput;
      input.encode(boards[i], shape_.architecture);
      context_numbers.data_ptr<int64_t>()[i] = input.context;
      mark_empty_points(boards[i], input, row_of(is_near, i), row_of(is_far, i));
    }

    const at::Tensor contexts = placed(context_numbers);
    const at::Tensor table = pattern_table(placed(distinct_patterns(inputs_in(encoded))));
    const at::Tensor context_table = all_contexts().mm(weight("trunk.context"));
    const variable_list outputs =
        kernels_ == TrunkKernels::kFused
            ? fused_trunk(table, context_table, encoded)
            : operator_trunk(shape_, weights(), inputs_in(encoded), table,
                             context_table.index_select(0, contexts), paths_);
    const at::Tensor near = placed(is_near);
    const at::Tensor far = placed(is_far);
    return {.policy =
                outputs[0] * near + weight("policy.far") * far + kNotEmptyLogit * (1 - near - far),
            .value = value_head(outputs[1], contexts)};
  }

 private:
  variable_list fused_trunk(const at::Tensor& table, const at::Tensor& context_table,
                            const at::Tensor& encoded) const {
    const auto call = c10::make_intrusive<TrunkCall>();
    call->shape = shape_;
    call->encoded = encoded;
    variable_list tensors = {table, context_table};
    TrunkWeights::of(nullptr, nullptr, [&](const char* name) {
      if (!weights().contains(name)) return nullptr;
      call->names.emplace_back(name);
      tensors.push_back(weight(name));
      return nullptr;
    });
    return FusedTrunk::apply(at::TensorList(tensors), call);
  }

  static void mark_empty_points(const Board& board, const PatternInput& input,
                                std::span<float> is_near, std::span<float> is_far) {
    for (int y = 0; y < kMaxSize; ++y) {
      const uint32_t empty = board.grid().row(y).empty;
      for (int x = 0; x < kMaxSize; ++x) {
        is_far[Point(x, y).index()] = static_cast<float>(empty >> x & 1);
      }
    }
    for (const Point point : std::span(input.points).first(input.count)) {
      std::swap(is_near[point.index()], is_far[point.index()]);
    }
  }

  at::Tensor pattern_table(const at::Tensor& one_hot) const {
    const at::Tensor& first = weight("mapping.first");
    const at::Tensor& bias = weight("mapping.first_bias");
    const at::Tensor mirrored = first.view({9, 4, -1}).flip(0).view_as(first);
    const at::Tensor both_ways =
        at::addmm(bias, one_hot, first).relu_() + at::addmm(bias, one_hot, mirrored).relu_();
    const at::Tensor hidden =
        at::addmm(weight("mapping.second_bias"), both_ways, weight("mapping.second")).relu_();
    return hidden.mm(weight("mapping.out")).view({2 * one_hot.size(0), -1});
  }

  Shape shape_;
  TrunkKernels kernels_;
  at::Tensor paths_;
};

}  // namespace

std::unique_ptr<Trainable> make_pattern_module(const Model& model, TrunkKernels kernels,
                                               const Placement& placement) {
  return std::make_unique<PatternModule>(model, kernels, placement);
}

}  // namespace ninuki

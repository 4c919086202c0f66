#include "nn/torch/operator_trunk.h"

#include <ATen/ATen.h>

#include <algorithm>

namespace ninuki {
namespace {

using Weights = std::map<std::string, at::Tensor>;

// Layers are [board, y, x, channel].
at::Tensor depthwise_inner(const Weights& weights, int64_t block, int64_t dilation,
                           const at::Tensor& features) {
  const int64_t channels = features.size(3);
  const at::Tensor taps = weights.at("trunk.depthwise")[block].t().reshape({channels, 1, 3, 3});
  const at::Tensor sums =
      at::conv2d(features.permute({0, 3, 1, 2}), taps, weights.at("trunk.depthwise_bias")[block],
                 /*stride=*/1, /*padding=*/dilation, dilation, channels);
  return at::hardtanh(sums, 0, kInnerCap).permute({0, 2, 3, 1});
}

// A GPU multiplies matrices fastest when their sides are multiples of eight.
constexpr int64_t kPaddedPoints = int64_t{kMaxPoints + 7} / 8 * 8;

// [board, y, x, ..., channel] as [channel, board, ..., padded point].
at::Tensor by_channel(const at::Tensor& layer) {
  return at::constant_pad_nd(layer.flatten(1, 2).movedim({1, -1}, {-1, 0}),
                             {0, kPaddedPoints - kMaxPoints});
}

// `gates` is by channel. Messages travel by one product for each channel, which is mostly of zeros
// but takes far fewer kernels than 32 shifted sums.
at::Tensor gated_inner(const Weights& weights, int64_t block, const at::Tensor& features,
                       const at::Tensor& gates, const at::Tensor& near, const at::Tensor& paths) {
  const at::Tensor product =
      at::hardtanh(features, -kInnerCap, kInnerCap).matmul(weights.at("trunk.message")[block]);
  const at::Tensor sent =
      at::hardtanh(product + weights.at("trunk.message_bias")[block], 0, kInnerCap) * near;
  const at::Tensor taps = weights.at("trunk.depthwise")[block].t().mm(paths);
  const at::Tensor heard = by_channel(sent).bmm(taps.view({kMessages, kPaddedPoints, -1}));
  const at::Tensor received =
      (heard.view_as(gates) * gates).sum(2).narrow(2, 0, kMaxPoints).permute({1, 2, 0});
  return at::cat({sent, at::hardtanh(received, -kInnerCap, kInnerCap).reshape_as(sent)}, 3);
}

}  // namespace

at::Tensor message_paths() {
  const at::Tensor paths = at::zeros({kReach, kPaddedPoints, kDirections, kPaddedPoints});
  auto is_path = paths.accessor<float, 4>();
  for (int from = 0; from < kMaxPoints; ++from) {
    const Point sender = Point::from_index(from);
    for (int direction = 0; direction < kDirections; ++direction) {
      const Point next = shifted({1, 1}, direction, 1);
      for (int j = -kReach; j <= kReach; ++j) {
        const int x = sender.x() + j * (next.x() - 1);
        const int y = sender.y() + j * (next.y() - 1);
        if (j == 0 || std::min(x, y) < 0 || std::max(x, y) >= kMaxSize) continue;
        is_path[std::abs(j) - 1][from][direction][Point(x, y).index()] = 1;
      }
    }
  }
  return paths.flatten(1);
}

std::vector<at::Tensor> operator_trunk(const Shape& shape, const Weights& weights,
                                       std::span<const PatternInput> inputs,
                                       const at::Tensor& table, const at::Tensor& context,
                                       const at::Tensor& paths) {
  const int64_t boards = std::ssize(inputs);
  const at::Tensor rows = at::zeros({boards, kMaxSize, kMaxSize, kDirections}, at::kInt);
  at::Tensor near = at::zeros({boards, kMaxSize, kMaxSize, 1});
  auto* row_numbers = rows.data_ptr<int>();
  auto* is_near = near.data_ptr<float>();
  for (int64_t board = 0; const PatternInput& input : inputs) {
    for (int i = 0; i < input.count; ++i) {
      const int64_t point = board * kMaxPoints + input.points[i].index();
      is_near[point] = 1;
      std::ranges::copy(input.table_rows[i], row_numbers + point * kDirections);
    }
    ++board;
  }
  near = near.to(table.device());
  const at::Tensor lines = at::embedding(table, rows.to(table.device()));
  const bool is_gated = shape.architecture == Architecture::kGated;
  const at::Tensor gates =
      is_gated ? by_channel(lines.slice(4, shape.channels)) + kGateAtRest : at::Tensor();
  at::Tensor features = lines.slice(4, 0, shape.channels).sum(3) + context.view({boards, 1, 1, -1});
  for (int block = 0; block < shape.blocks; ++block) {
    at::Tensor inner;
    if (is_gated) {
      inner = gated_inner(weights, block, features, gates, near, paths);
    } else {
      features = at::hardtanh(features, 0, kFeatureCap) * near;
      inner = depthwise_inner(weights, block, shape.dilation_of(block), features);
    }
    features = features + inner.matmul(weights.at("trunk.pointwise")[block]) +
               weights.at("trunk.pointwise_bias")[block];
    if (!shape.has_broadcast()) continue;
    const at::Tensor loudest = std::get<0>(inner.narrow(3, 0, kMessages).flatten(1, 2).max(1));
    features = features + loudest.mm(weights.at("trunk.broadcast")[block]).view({boards, 1, 1, -1});
  }
  features = (at::hardtanh(features, 0, kFeatureCap) * near).flatten(1, 2);
  return {features.matmul(weights.at("policy.weight")),
          at::cat({features.sum(1) * kSumScale, std::get<0>(features.max(1))}, 1)};
}

}  // namespace ninuki

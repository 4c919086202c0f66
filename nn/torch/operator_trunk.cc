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

// `gates` is [board, y, x, direction, channel].
at::Tensor gated_inner(const Weights& weights, int64_t block, const at::Tensor& features,
                       const at::Tensor& gates, const at::Tensor& near) {
  const at::Tensor product =
      at::hardtanh(features, -kInnerCap, kInnerCap).matmul(weights.at("trunk.message")[block]);
  const at::Tensor sent =
      at::hardtanh(product + weights.at("trunk.message_bias")[block], 0, kInnerCap) * near;
  const at::Tensor padded = at::constant_pad_nd(sent, {0, 0, kReach, kReach, kReach, kReach});
  const auto along = [&](int direction, int distance) {
    const Point corner = shifted({kReach, kReach}, direction, distance);
    return padded.narrow(1, corner.y(), kMaxSize).narrow(2, corner.x(), kMaxSize);
  };
  at::Tensor received = at::zeros_like(sent);
  for (int direction = 0; direction < kDirections; ++direction) {
    at::Tensor heard = at::zeros_like(sent);
    for (int j = 1; j <= kReach; ++j) {
      heard = heard.addcmul(weights.at("trunk.depthwise")[block][j - 1],
                            along(direction, j) + along(direction, -j));
    }
    received = received.addcmul(gates.select(3, direction), heard);
  }
  return at::cat({sent, at::hardtanh(received, -kInnerCap, kInnerCap)}, 3);
}

}  // namespace

std::vector<at::Tensor> operator_trunk(const Shape& shape, const Weights& weights,
                                       std::span<const PatternInput> inputs,
                                       const at::Tensor& table, const at::Tensor& context) {
  const int64_t boards = std::ssize(inputs);
  const at::Tensor rows = at::zeros({boards, kMaxSize, kMaxSize, kDirections}, at::kLong);
  at::Tensor near = at::zeros({boards, kMaxSize, kMaxSize, 1});
  for (int64_t board = 0; const PatternInput& input : inputs) {
    for (int i = 0; i < input.count; ++i) {
      const int64_t point = board * kMaxPoints + input.points[i].index();
      near.data_ptr<float>()[point] = 1;
      std::ranges::copy(input.table_rows[i], rows.data_ptr<int64_t>() + point * kDirections);
    }
    ++board;
  }
  near = near.to(table.device());
  const at::Tensor lines = at::embedding(table, rows.to(table.device()));
  const at::Tensor gates = lines.slice(4, shape.channels) + kGateAtRest;
  at::Tensor features = lines.slice(4, 0, shape.channels).sum(3) + context.view({boards, 1, 1, -1});
  for (int block = 0; block < shape.blocks; ++block) {
    at::Tensor inner;
    if (shape.architecture == Architecture::kGated) {
      inner = gated_inner(weights, block, features, gates, near);
    } else {
      features = at::hardtanh(features, 0, kFeatureCap) * near;
      inner = depthwise_inner(weights, block, shape.dilation_of(block), features);
    }
    features = features + inner.matmul(weights.at("trunk.pointwise")[block]) +
               weights.at("trunk.pointwise_bias")[block];
  }
  features = (at::hardtanh(features, 0, kFeatureCap) * near).flatten(1, 2);
  return {features.matmul(weights.at("policy.weight")),
          at::cat({features.sum(1) * kSumScale, std::get<0>(features.max(1))}, 1)};
}

}  // namespace ninuki

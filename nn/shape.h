#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ninuki {

class Fields;

// The line-pattern network, as docs/architecture.md defines it.
inline constexpr int kPatternInputs = 36;  // Nine points, each empty, own, foe or wall.
inline constexpr int kContextInputs = 13;  // Colour, each side's pairs to go, and the wide margin.
// Activations are capped so that fixed scales can hold them as integers.
inline constexpr float kFeatureCap = 8;
inline constexpr float kInnerCap = 4;
inline constexpr float kSumScale = 1.0F / 64;
inline constexpr float kNormEpsilon = 1e-5F;
inline constexpr float kLeak = 0.1F;

inline constexpr int kTowerPlanes = 3;  // Own stones, the foe's, and empty points.

inline constexpr int kMaxChannels = 128;
inline constexpr int kMaxHidden = 256;
inline constexpr int kMaxDilation = 4;

enum class Architecture : uint8_t { kPattern, kTower };

struct Shape {
  int channels = 32;
  int blocks = 6;
  int hidden = 64;
  Architecture architecture = Architecture::kPattern;
  int dilation = 1;  // The tower has no use for it.

  // How far apart a block's taps are: 1, 2, and so on up to `dilation`, then 1 again.
  int dilation_of(size_t block) const { return 1 + static_cast<int>(block) % dilation; }

  void declare(Fields& fields);
  // All keys but the architecture.
  void declare_sizes(Fields& fields);
  bool operator==(const Shape&) const = default;
};

struct TensorSpec {
  std::string name;
  std::vector<int64_t> shape;
  float spread;                   // Of its initial values. Biases have none.
  bool is_hidden_matrix = false;  // From features to features.
};

// Every tensor of the network. Matrices are [inputs, outputs].
std::vector<TensorSpec> tensor_specs(const Shape& shape);

}  // namespace ninuki

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ninuki {

class Fields;

// The two networks of line patterns, as docs/methods.md defines them.
inline constexpr int kPatternInputs = 36;  // Nine points, each empty, own, foe or wall.
inline constexpr int kContextInputs = 13;  // Colour, each side's pairs to go, and the wide margin.
// Activations are capped so that fixed scales can hold them as integers.
inline constexpr float kFeatureCap = 8;
inline constexpr float kInnerCap = 4;
inline constexpr float kSumScale = 1.0F / 64;
inline constexpr float kNormEpsilon = 1e-5F;
inline constexpr float kLeak = 0.1F;

// The gated network's points send messages along their four lines.
inline constexpr int kMessages = 32;  // Channels of a message.
inline constexpr int kReach = 4;      // How far it goes: to the other end of a five.
inline constexpr float kGateAtRest = 0.5F;

inline constexpr int kTowerPlanes = 3;  // Own stones, the foe's, and empty points.

inline constexpr int kMaxChannels = 128;
inline constexpr int kMaxHidden = 256;
inline constexpr int kMaxDilation = 4;

enum class Architecture : uint8_t { kPattern, kTower, kGated };

struct Shape {
  int channels = 32;
  int blocks = 6;
  int hidden = 64;
  Architecture architecture = Architecture::kPattern;
  int dilation = 1;  // Of the pattern network alone.
  // Of the gated network alone: whether each point also hears the loudest messages on the board.
  // It has no key, since only a model of the first gated kind is without.
  bool broadcasts = true;

  bool has_broadcast() const { return architecture == Architecture::kGated && broadcasts; }

  // How far apart a block's taps are: 1, 2, and so on up to `dilation`, then 1 again.
  int dilation_of(size_t block) const { return 1 + static_cast<int>(block) % dilation; }

  // What a line's pattern is mapped to: its features, and then any gates.
  int table_width() const {
    return channels + (architecture == Architecture::kGated ? kMessages : 0);
  }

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
  bool is_unit_bias = false;      // Of the units inside the blocks, which can die.
  // Its first axis is of blocks or hidden units, and those with zeros here have no effect.
  bool is_outlet = false;
};

// Every tensor of the network. Matrices are [inputs, outputs].
std::vector<TensorSpec> tensor_specs(const Shape& shape);

}  // namespace ninuki

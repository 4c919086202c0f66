#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ninuki {

struct Tensor {
  std::vector<int64_t> shape;
  std::vector<float> values;  // Row-major.

  static Tensor zeros(std::vector<int64_t> shape);
  bool operator==(const Tensor&) const = default;
};

using Tensors = std::map<std::string, Tensor>;

// Covers names, shapes and values.
uint64_t checksum(const Tensors& tensors, uint64_t seed);

// What kind of tensor file this is, and the newest version of that kind.
struct TensorFormat {
  std::string_view name;
  int version;
};

// A tensor of any of safetensors' types, as bytes that someone else owns.
struct RawTensor {
  std::string name;
  std::string type;  // "F32", "I8" and so on.
  std::vector<int64_t> shape;
  std::string_view bytes;
};

std::string encode_safetensors(const std::vector<RawTensor>& tensors,
                               const std::map<std::string, std::string>& metadata);

// A safetensors file as it lies in `bytes`, which must outlive it.
struct RawTensorFile {
  std::map<std::string, RawTensor> tensors;
  std::map<std::string, std::string> metadata;

  // Damage, another format and a newer version are user errors.
  static RawTensorFile decode(std::string_view bytes, TensorFormat format);
  // Whoever wrote it.
  static RawTensorFile decode_any(std::string_view bytes);

  // A tensor of another type is a user error.
  Tensors floats() const;
};

// A safetensors file of float32 tensors. Beside `metadata` it holds `format`, `version` and a
// `checksum` of everything else.
struct TensorFile {
  Tensors tensors;
  std::map<std::string, std::string> metadata;

  std::string encode(TensorFormat format) const;
  // Damage, another format and a newer version are user errors.
  static TensorFile decode(std::string_view bytes, TensorFormat format);

  // A missing or malformed entry of the metadata is a user error.
  const std::string& text(const std::string& key) const;
  int64_t integer(const std::string& key) const;
};

}  // namespace ninuki

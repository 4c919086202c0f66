#include "base/tensor_file.h"

#include <numeric>

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/json.h"
#include "base/text.h"

namespace ninuki {
namespace {

std::string content_checksum(const Tensors& tensors,
                             const std::map<std::string, std::string>& metadata) {
  uint64_t sum = 0;
  for (const auto& [key, value] : metadata) {
    if (key != "checksum") sum = checksum(value, checksum(key, sum));
  }
  return to_hex(checksum(tensors, sum));
}

// `unclaimed` counts down the data bytes, so that overlapping tensors cannot multiply the memory.
RawTensor decode_tensor(const std::string& name, const Json& entry, std::string_view data,
                        size_t& unclaimed) {
  const uint64_t begin = entry.at("data_offsets").at(0);
  const uint64_t end = entry.at("data_offsets").at(1);
  if (begin > end || end > data.size() || end - begin > unclaimed) {
    throw UserError("the file is cut short");
  }
  unclaimed -= end - begin;
  const RawTensor tensor{.name = name,
                         .type = entry.at("dtype"),
                         .shape = entry.at("shape").get<std::vector<int64_t>>(),
                         .bytes = data.substr(begin, end - begin)};
  // A type is a letter, then its bits.
  double bits =
      tensor.type.empty() ? NAN : parse_number<double>(tensor.type.substr(1)).value_or(NAN);
  for (const int64_t extent : tensor.shape) bits *= extent < 0 ? NAN : static_cast<double>(extent);
  if (bits != 8 * static_cast<double>(end - begin)) throw UserError("a tensor's shape is damaged");
  return tensor;
}

bool starts_as_safetensors(std::string_view bytes) { return bytes.size() > 8 && bytes[8] == '{'; }

void check_format(const TensorFile& file, TensorFormat format) {
  const auto found = file.metadata.find("format");
  if (found == file.metadata.end()) throw UserError("not a {} file", format.name);
  if (found->second != format.name) {
    throw UserError("a {} file, where a {} is needed", quote(found->second), format.name);
  }
  check_version(file.integer("version"), format.version);
}

}  // namespace

Tensor Tensor::zeros(std::vector<int64_t> shape) {
  const int64_t count = std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
  return {.shape = std::move(shape), .values = std::vector<float>(count)};
}

uint64_t checksum(const Tensors& tensors, uint64_t seed) {
  for (const auto& [name, tensor] : tensors) {
    seed = checksum(name, seed);
    seed = checksum(bytes_of<int64_t>(tensor.shape), seed);
    seed = checksum(bytes_of<float>(tensor.values), seed);
  }
  return seed;
}

std::string encode_safetensors(const std::vector<RawTensor>& tensors,
                               const std::map<std::string, std::string>& metadata) {
  Json header = {{"__metadata__", metadata}};
  size_t offset = 0;
  for (const RawTensor& tensor : tensors) {
    const size_t end = offset + tensor.bytes.size();
    header[tensor.name] = {
        {"dtype", tensor.type}, {"shape", tensor.shape}, {"data_offsets", {offset, end}}};
    offset = end;
  }
  std::string header_text = header.dump();
  header_text.append(-header_text.size() % 8, ' ');  // Readers that map the file want alignment.

  ByteWriter length;
  length.fixed<uint64_t>(header_text.size());
  std::string bytes = length.bytes() + header_text;
  bytes.reserve(bytes.size() + offset);
  for (const RawTensor& tensor : tensors) bytes += tensor.bytes;
  return bytes;
}

std::string TensorFile::encode(TensorFormat format) const {
  std::map<std::string, std::string> stamped = metadata;
  stamped["format"] = format.name;
  stamped["version"] = std::to_string(format.version);
  stamped["checksum"] = content_checksum(tensors, stamped);
  std::vector<RawTensor> raw;
  raw.reserve(tensors.size());
  for (const auto& [name, tensor] : tensors) {
    raw.push_back({name, "F32", tensor.shape, bytes_of<float>(tensor.values)});
  }
  return encode_safetensors(raw, stamped);
}

RawTensorFile RawTensorFile::decode(std::string_view bytes, TensorFormat format) {
  if (!starts_as_safetensors(bytes)) throw UserError("not a {} file", format.name);
  RawTensorFile file = decode_any(bytes);
  check_format({.metadata = file.metadata}, format);
  return file;
}

RawTensorFile RawTensorFile::decode_any(std::string_view bytes) {
  if (!starts_as_safetensors(bytes)) throw UserError("not a safetensors file");
  ByteReader reader(bytes);
  const auto header_size = reader.fixed<uint64_t>();
  if (header_size > kMegabyte) throw UserError("the header is damaged, or above its limit of 1 MB");
  const std::string_view header_text = reader.take(header_size);

  RawTensorFile file;
  try {
    const Json header = located("the header is damaged", [&] { return parse_json(header_text); });
    file.metadata = header.value("__metadata__", file.metadata);
    size_t unclaimed = reader.rest().size();
    for (const auto& [name, entry] : header.items()) {
      if (name != "__metadata__")
        file.tensors[name] = decode_tensor(name, entry, reader.rest(), unclaimed);
    }
    if (unclaimed != 0) throw UserError("{} stray bytes follow the tensors", unclaimed);
  } catch (const Json::exception&) {
    throw UserError("the header is damaged");
  }
  return file;
}

Tensors RawTensorFile::floats() const {
  Tensors result;
  for (const auto& [name, tensor] : tensors) {
    if (tensor.type != "F32") {
      throw UserError("the tensor {} is {}, not float32", quote(name), quote(tensor.type));
    }
    result[name] = {.shape = tensor.shape, .values = numbers_in<float>(tensor.bytes)};
  }
  return result;
}

TensorFile TensorFile::decode(std::string_view bytes, TensorFormat format) {
  const RawTensorFile raw = RawTensorFile::decode(bytes, format);
  const TensorFile file{.tensors = raw.floats(), .metadata = raw.metadata};
  if (file.text("checksum") != content_checksum(file.tensors, file.metadata)) {
    throw UserError("the checksum does not match, so the file is damaged");
  }
  return file;
}

const std::string& TensorFile::text(const std::string& key) const {
  const auto found = metadata.find(key);
  if (found == metadata.end()) throw UserError("the metadata has no {}", key);
  return found->second;
}

int64_t TensorFile::integer(const std::string& key) const {
  const auto number = parse_number<int64_t>(text(key));
  if (!number) throw UserError("the metadata's {} is not a whole number", key);
  return *number;
}

}  // namespace ninuki

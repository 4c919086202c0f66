#include "selfplay/broker/proof_protocol.h"

#include "base/files.h"
#include "core/notation.h"

namespace ninuki {
namespace {

std::string read_steps(ByteReader& reader) {
  return std::string(reader.take(reader.varint(static_cast<int>(kLargestFile))));
}

}  // namespace

std::string NumberedJob::encode(int size) const {
  ByteWriter writer;
  writer.fixed(number);
  writer.text(position_text(job.position, size));
  writer.varint(job.effort);
  for (const std::string& hint : job.hints) writer.text(hint);
  return writer.bytes();
}

NumberedJob NumberedJob::decode(std::string_view bytes, int size) {
  ByteReader reader(bytes);
  NumberedJob numbered{.number = reader.fixed<int64_t>(), .job = {}};
  numbered.job.position = parse_position(reader.text(), size);
  numbered.job.effort = reader.varint(kMostEffort);
  while (!reader.rest().empty()) numbered.job.hints.push_back(read_steps(reader));
  return numbered;
}

std::string NumberedResult::encode() const {
  ByteWriter writer;
  writer.fixed(number);
  writer.varint(result.positions);
  writer.varint(static_cast<uint64_t>(1000 * result.cpu_seconds));
  writer.text(result.proof.value_or(""));
  for (const auto& [move, cost] : result.moves) {
    writer.varint(move.index());
    writer.fixed(cost);
  }
  return writer.bytes();
}

NumberedResult NumberedResult::decode(std::string_view bytes) {
  constexpr int kMost = 1 << 30;
  ByteReader reader(bytes);
  NumberedResult numbered{.number = reader.fixed<int64_t>(), .result = {}};
  JobResult& result = numbered.result;
  result.positions = reader.varint(kMost);
  result.cpu_seconds = reader.varint(kMost) / 1000.0;
  if (std::string steps = read_steps(reader); !steps.empty()) result.proof = std::move(steps);
  while (!reader.rest().empty()) {
    const Point move = Point::from_index(reader.varint(kMaxPoints - 1));
    result.moves.push_back({.move = move, .cost = reader.fixed<float>()});
  }
  return numbered;
}

}  // namespace ninuki

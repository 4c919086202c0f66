#include "training/run/tensorboard.h"
#include <crc32c/crc32c.h>
#include <bit>
#include "base/bytes.h"

namespace ninuki {
namespace {

// Protobuf's keys, field number * 8 + wire type, of TensorBoard's event.proto and summary.proto.
enum Key : uint8_t {
  kEventWallTime = 1 * 8 + 1,
  kEventStep = 2 * 8,
  kEventFileVersion = 3 * 8 + 2,
  kEventSummary = 5 * 8 + 2,
  kSummaryValue = 1 * 8 + 2,
  kValueTag = 1 * 8 + 2,
  kValueNumber = 2 * 8 + 5,
};

// A TFRecord: the length and the data, each with its masked CRC.
std::string as_record(const ByteWriter& event) {
  ByteWriter length;
  length.fixed<uint64_t>(event.bytes().size());
  std::string record;
  for (const std::string& part : {length.bytes(), event.bytes()}) {
    ByteWriter crc;
    crc.fixed<uint32_t>(std::rotr(crc32c::Crc32c(part), 15) + 0xA282EAD8);
    record += part + crc.bytes();
  }
  return record;
}

}  // namespace

std::string tensorboard_header() {
  ByteWriter event;
  event.varint(kEventFileVersion);
  event.text("brain.Event:2");
  return as_record(event);
}

std::string tensorboard_event(const Json& metrics) {
  ByteWriter summary;
  for (const auto& [key, number] : metrics.items()) {
    if (!number.is_number() || key == "version" || key == "generation") continue;
    ByteWriter value;
    value.varint(kValueTag);
    value.text(key);
    value.varint(kValueNumber);
    value.fixed(number.get<float>());
    summary.varint(kSummaryValue);
    summary.text(value.bytes());
  }
  ByteWriter event;
  event.varint(kEventWallTime);
  event.fixed(metrics.at("seconds").get<double>());
  event.varint(kEventStep);
  event.varint(metrics.at("generation"));
  event.varint(kEventSummary);
  event.text(summary.bytes());
  return as_record(event);
}

}  // namespace ninuki

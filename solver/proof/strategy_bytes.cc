// Strategy::encode and decode. Steps are written depth first, each where it is first met.

#include "solver/proof/strategy.h"

namespace ninuki {
namespace {

constexpr int kMostSteps = 50'000'000;

// A reference to a step is one of these, or kKnown plus how many steps ago it was finished.
enum Reference : uint8_t { kAtOnce, kNew, kKnown };

void write_point(ByteWriter& writer, Point point) { writer.varint(point.index()); }
Point read_point(ByteReader& reader) { return Point::from_index(reader.varint(kMaxPoints - 1)); }

class StepWriter {
 public:
  explicit StepWriter(const Strategy& strategy) : strategy_(strategy) {}

  void write(StepId id) {
    if (id == kWinAtOnce) return bytes_.varint(kAtOnce);
    if (const auto known = numbers_.find(id); known != numbers_.end()) {
      return bytes_.varint(kKnown + numbers_.size() - 1 - known->second);
    }
    const Strategy::Step& step = strategy_[id];
    bytes_.varint(kNew);
    write_point(bytes_, step.move);
    bytes_.varint(step.answers.size());
    for (const auto& [defence, next] : step.answers) write_point(bytes_, defence);
    write(step.otherwise);
    for (const auto& [defence, next] : step.answers) write(next);
    numbers_.emplace(id, numbers_.size());
  }
  const std::string& bytes() const { return bytes_.bytes(); }

 private:
  const Strategy& strategy_;
  ByteWriter bytes_;
  std::unordered_map<StepId, uint32_t> numbers_;
};

class StepReader {
 public:
  StepReader(Strategy& strategy, std::string_view bytes) : strategy_(strategy), bytes_(bytes) {}

  StepId read(int depth) {
    const int reference = bytes_.varint(kKnown + static_cast<int>(steps_.size()) - 1);
    if (reference == kAtOnce) return kWinAtOnce;
    if (reference != kNew) return steps_[steps_.size() - 1 - (reference - kKnown)];
    if (depth >= kMaxMoves) throw UserError("a line is longer than any game");
    if (steps_.size() >= kMostSteps) throw UserError("it has over {} steps", kMostSteps);
    const Point move = read_point(bytes_);
    std::vector<Strategy::Answer> answers(bytes_.varint(kMaxPoints));
    for (int last = -1; Strategy::Answer& answer : answers) {
      answer.defence = read_point(bytes_);
      if (answer.defence.index() <= last) throw UserError("a step's defences are out of order");
      last = answer.defence.index();
    }
    const StepId otherwise = read(depth + 1);
    for (Strategy::Answer& answer : answers) answer.next = read(depth + 1);
    return steps_.emplace_back(strategy_.add(move, otherwise, std::move(answers)));
  }
  bool is_at_end() const { return bytes_.rest().empty(); }

 private:
  Strategy& strategy_;
  ByteReader bytes_;
  std::vector<StepId> steps_;
};

}  // namespace

std::string Strategy::encode(StepId first) const {
  StepWriter writer(*this);
  writer.write(first);
  return writer.bytes();
}

StepId Strategy::decode(std::string_view bytes) {
  StepReader reader(*this, bytes);
  const StepId first = reader.read(0);
  if (!reader.is_at_end()) throw UserError("there is more after the last step");
  return first;
}

}  // namespace ninuki

// Strategy::encode and decode. Steps are written depth first, each where it is first met: its move,
// its defences, the step that follows a pass, and then the step that follows each defence.
//
// A step is read as a change to its twin, the shared step that the same moves lead to. Where there
// is none, the twin is kWinAtOnce. Only the defences that one of the two lists are named.

#include "solver/proof/strategy.h"

namespace ninuki {
namespace {

// A reference to a step is one of these, or kKnown plus how many steps ago it was finished. The
// shared steps count as finished first, and before them kWinAtOnce.
enum Reference : uint8_t { kTwin, kNew, kKnown };

void write_point(ByteWriter& writer, Point point) { writer.varint(point.index()); }
Point read_point(ByteReader& reader) { return Point::from_index(reader.varint(kMaxPoints - 1)); }

// After another move, a twin's answers are of no use.
const Strategy::Step& twin_after(const Strategy& strategy, StepId twin, Point move) {
  return strategy[strategy[twin].move == move ? twin : kWinAtOnce];
}

void toggle_defences(PointSet& points, const Strategy::Step& step) {
  for (const auto& [defence, next] : step.answers) {
    points.contains(defence) ? points.erase(defence) : points.insert(defence);
  }
}

class StepWriter {
 public:
  explicit StepWriter(const Strategy& strategy) : strategy_(strategy) {}

  void write(StepId id) {
    if (id == kWinAtOnce) return bytes_.varint(kTwin);
    if (const auto known = numbers_.find(id); known != numbers_.end()) {
      return bytes_.varint(kKnown + numbers_.size() - known->second);
    }
    const Strategy::Step& step = strategy_[id];
    bytes_.varint(kNew);
    write_point(bytes_, step.move);
    bytes_.varint(step.answers.size());
    for (const auto& [defence, next] : step.answers) write_point(bytes_, defence);
    write(step.otherwise);
    for (const auto& [defence, next] : step.answers) write(next);
    numbers_.emplace(id, numbers_.size() + 1);
  }
  const std::string& bytes() const { return bytes_.bytes(); }

 private:
  const Strategy& strategy_;
  ByteWriter bytes_;
  std::unordered_map<StepId, uint32_t> numbers_;
};

class StepReader {
 public:
  StepReader(Strategy& strategy, std::string_view bytes, StepId shared)
      : strategy_(strategy), bytes_(bytes), shared_(shared) {}

  StepId read(StepId twin_id, int depth) {
    const int finished = static_cast<int>(shared_ + steps_.size());
    const int reference = bytes_.varint(kKnown + finished);
    if (reference == kTwin) return twin_id;
    if (reference != kNew) {
      const StepId number = finished - (reference - kKnown);
      return number <= shared_ ? number : steps_[number - shared_ - 1];
    }
    if (depth >= kMaxMoves) throw UserError("a line is longer than any game");
    if (finished >= kMostStepsRead) throw UserError("it has over {} steps", kMostStepsRead);
    const Point move = read_point(bytes_);
    const Strategy::Step& twin = twin_after(strategy_, twin_id, move);
    PointSet defences = read_points();
    toggle_defences(defences, twin);
    const StepId otherwise = read(twin.otherwise, depth + 1);
    std::vector<Strategy::Answer> answers;
    for (const Point defence : defences) {
      answers.push_back({.defence = defence, .next = read(twin.after(defence), depth + 1)});
    }
    return steps_.emplace_back(strategy_.add(move, otherwise, std::move(answers)));
  }
  bool is_at_end() const { return bytes_.rest().empty(); }

 private:
  PointSet read_points() {
    PointSet points;
    for (int left = bytes_.varint(kMaxPoints), last = -1; left > 0; --left) {
      const Point point = read_point(bytes_);
      if (point.index() <= last) throw UserError("a step's defences are out of order");
      last = point.index();
      points.insert(point);
    }
    return points;
  }

  Strategy& strategy_;
  ByteReader bytes_;
  const StepId shared_;
  std::vector<StepId> steps_;
};

}  // namespace

std::string Strategy::encode(StepId first) const {
  StepWriter writer(*this);
  writer.write(first);
  return writer.bytes();
}

StepId Strategy::decode(std::string_view bytes, SharedSteps shared) {
  StepReader reader(*this, bytes, shared.count);
  const StepId first = reader.read(shared.twin, 0);
  if (!reader.is_at_end()) throw UserError("there is more after the last step");
  return first;
}

}  // namespace ninuki

#include "solver/proof/win_proof.h"

#include <set>

#include "base/json.h"
#include "base/output_file.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr int kVersion = 1;
constexpr const char* kFormat = "ninuki-proof";

WinProof::Step step_from(const Json& json, int number) {
  const auto earlier_step = [number](int step) {
    if (step < 0 || step >= number) throw UserError("step {} is not an earlier one", step);
    return step;
  };
  WinProof::Step step{.move = parse_point(json.at("move").get<std::string>()).index()};
  const Json answers = json.value("answers", Json::object());
  for (const auto& [defence, next] : answers.items()) {
    step.answers[parse_point(defence).index()] = earlier_step(next);
  }
  if (json.contains("otherwise")) step.otherwise = earlier_step(json["otherwise"]);
  return step;
}

Json to_json(const WinProof::Step& step) {
  Json json = {{"move", to_string(Point::from_index(step.move))}};
  if (step.otherwise) json["otherwise"] = *step.otherwise;
  for (const auto& [defence, next] : step.answers) {
    json["answers"][to_string(Point::from_index(defence))] = next;
  }
  return json;
}

class Checker {
 public:
  explicit Checker(const WinProof& proof)
      : steps_(proof.steps),
        board_(proof.rules, proof.position),
        wanted_(win_for(board_.to_move())) {}

  ProofCheck run() {
    check_.is_valid =
        steps_.empty() ? fail("it has no steps") : holds(static_cast<int>(steps_.size()) - 1);
    return check_;
  }

 private:
  bool fail(const char* flaw) {
    check_.flaw = flaw;
    return false;
  }

  // Runs `go_on` after the move, unless that ends the game. A failure keeps its line.
  template <class GoOn>
  bool after(Point move, const GoOn& go_on) {
    check_.failing_line.push_back(move);
    const TrialMove trial(board_, move);
    if (board_.is_over() && board_.outcome().result != wanted_)
      return fail("the game ends without a win");
    if (!board_.is_over() && !go_on()) return false;
    check_.failing_line.pop_back();
    return true;
  }

  bool holds(int number) {
    const WinProof::Step& step = steps_[number];
    const Point move = Point::from_index(step.move);
    if (!board_.is_legal(move)) {
      check_.failing_line.push_back(move);
      return fail("the last move is illegal");
    }
    // Leaves are many and seldom met twice, so only steps with choices are remembered.
    if (step.otherwise && !checked_.emplace(number, board_.hash()).second) return true;
    return after(move, [&] {
      for (const Point defence : board_.legal_moves()) {
        ++check_.defences;
        const auto listed = step.answers.find(defence.index());
        const std::optional<int> next =
            listed != step.answers.end() ? listed->second : step.otherwise;
        if (!after(defence, [&] { return next ? holds(*next) : can_win_at_once(); })) return false;
      }
      return true;
    });
  }

  bool can_win_at_once() {
    const auto wins = [this](Point move) {
      if (!board_.is_legal(move)) return false;
      const TrialMove trial(board_, move);
      return board_.outcome().result == wanted_;
    };
    if (wins(last_win_)) return true;
    for (int index = 0; index < kMaxPoints; ++index) {
      last_win_ = Point::from_index(index);
      if (wins(last_win_)) return true;
    }
    return fail("it has no answer to the last move");
  }

  const std::vector<WinProof::Step>& steps_;
  Board board_;
  Result wanted_;
  Point last_win_;
  std::set<std::pair<int, uint64_t>> checked_;
  ProofCheck check_;
};

}  // namespace

std::string WinProof::encode() const {
  std::string text = to_line({{"format", kFormat},
                              {"version", kVersion},
                              {"rules", rules.to_stored()},
                              {"position", position_text(position, rules.size)},
                              {"steps", steps.size()}}) +
                     '\n';
  for (const Step& step : steps) {
    text += to_line(to_json(step)) + '\n';
  }
  return text;
}

void WinProof::save(const Path& path) const { OutputFile(path, FileKind::kProof).commit(encode()); }

WinProof WinProof::load(const Path& path) {
  if (!exists(path)) throw UserError("{}: no such file", path.string());
  WinProof proof;
  std::optional<size_t> steps;
  read_log(path, [&](const Json& line) {
    if (steps) {
      proof.steps.push_back(step_from(line, static_cast<int>(proof.steps.size())));
      return;
    }
    if (line.value("format", "") != kFormat) throw UserError("not a {} file", kFormat);
    check_version(line.at("version"), kVersion);
    proof.rules = Rules::from_stored(line.at("rules").get<std::string>());
    const std::string position = line.at("position");
    proof.position = Board(proof.rules, parse_position(position, proof.rules.size)).position();
    steps = line.at("steps").get<size_t>();
  });
  if (!steps) throw UserError("{}: not a {} file", path.string(), kFormat);
  if (steps != proof.steps.size()) {
    throw UserError("{}: it has {} steps, and its first line says {}", path.string(),
                    proof.steps.size(), *steps);
  }
  return proof;
}

ProofCheck check_proof(const WinProof& proof) { return Checker(proof).run(); }

}  // namespace ninuki

#include "solver/proof/win_proof.h"

#include "base/json.h"
#include "base/output_file.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr int kLinesVersion = 1;
constexpr const char* kLinesFormat = "ninuki-proof";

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

}  // namespace

std::string WinProof::encode() const {
  std::string text = to_line({{"format", kLinesFormat},
                              {"version", kLinesVersion},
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
    if (line.value("format", "") != kLinesFormat) throw UserError("not a {} file", kLinesFormat);
    if (line.at("version") == 2 || line.at("version") == 3) {
      throw UserError("of version {}, which PositionProof::load reads",
                      line.at("version").get<int>());
    }
    check_version(line.at("version"), kLinesVersion);
    proof.rules = Rules::from_stored(line.at("rules").get<std::string>());
    const std::string position = line.at("position");
    proof.position = Board(proof.rules, parse_position(position, proof.rules.size)).position();
    steps = line.at("steps").get<size_t>();
  });
  if (!steps) throw UserError("{}: not a {} file", path.string(), kLinesFormat);
  if (steps != proof.steps.size()) {
    throw UserError("{}: it has {} steps, and its first line says {}", path.string(),
                    proof.steps.size(), *steps);
  }
  return proof;
}

PositionProof to_position_proof(const WinProof& proof) {
  PositionProof converted{.rules = proof.rules,
                          .position = proof.position,
                          .winner = proof.position.to_move,
                          .strategy = {}};
  std::vector<StepId> ids;
  for (const WinProof::Step& step : proof.steps) {
    std::vector<Strategy::Answer> answers;
    answers.reserve(step.answers.size());
    for (const auto& [defence, next] : step.answers) {
      answers.push_back({.defence = Point::from_index(defence), .next = ids.at(next)});
    }
    converted.first = ids.emplace_back(converted.strategy.add(
        Point::from_index(step.move), step.otherwise ? ids.at(step.otherwise.value()) : kWinAtOnce,
        answers));
  }
  return converted;
}

ProofCheck check_proof(const WinProof& proof) {
  const PositionProof converted = to_position_proof(proof);
  return Checker(converted.strategy, converted.board(), converted.winner)
      .check({.line = {}, .step = converted.first});
}

}  // namespace ninuki

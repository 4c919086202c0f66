#include "training/datasets/sample_export.h"
#include "base/checksum.h"

namespace ninuki {
namespace {

int64_t positions_in(const StoredGame& game) {
  return game.searches.empty() ? std::ssize(game.moves) : std::ssize(game.searches);
}

}  // namespace

StoredGame game_to_learn(const Record& record, const Game& game, const Rules& rules) {
  if (game.board().rules() != rules) {
    throw record.fault(formatted("this game is of {}, where {} is needed; choose with --rules",
                                 game.board().rules().to_string(), rules.to_string()));
  }
  const Result result = record.result_of(game);
  if (result == Result::kOngoing || game.moves().empty()) {
    throw record.fault("this game has no result or no moves, so it teaches nothing");
  }
  return {.id = checksum(bytes_of<Point>(game.moves())),
          .rules = rules,
          .start = game.start(),
          .moves = game.moves(),
          .outcome = {.result = result}};
}

void SampleExport::add_run(const RunFolder& run) {
  const TrainConfig config = run.config();
  if (rules_ && rules_ != config.rules) {
    throw UserError("{}: its games are of {}, and those before them of {}", run.root().string(),
                    config.rules.to_string(), rules_->to_string());
  }
  for (const auto& segment : GameStore::newest_of(run.game_segments(), most_positions_ + 1)) {
    for (StoredGame& game : segment.read().games) add(std::move(game), config.targets());
  }
}

void SampleExport::add_record(const Record& record, const Game& game) {
  add(game_to_learn(record, game, rules_.value_or(game.board().rules())), {});
}

void SampleExport::add(StoredGame game, const TargetRecipe& recipe) {
  rules_ = game.rules;
  positions_ += positions_in(game);
  games_.emplace_back(std::move(game), recipe);
  for (; positions_ > most_positions_; games_.pop_front()) {
    positions_ -= positions_in(games_.front().first);
    is_cut_ = true;
  }
}

SampleTable SampleExport::take_table() {
  if (games_.empty())
    throw UserError("no whole game to export; train longer, or raise --positions");
  SampleTable table{.rules = games_.front().first.rules};
  for (; !games_.empty(); games_.pop_front())
    table.add(games_.front().first, games_.front().second);
  return table;
}

}  // namespace ninuki

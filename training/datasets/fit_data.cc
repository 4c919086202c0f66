#include "training/datasets/fit_data.h"

#include "base/bytes.h"
#include "base/checksum.h"
#include "training/datasets/sample_export.h"
#include "training/run/borrowed_games.h"

namespace ninuki {
namespace {

constexpr int64_t kHeldOutEvery = 20;

bool is_held_out(uint64_t game_id) { return game_id % kHeldOutEvery == 0; }

}  // namespace

void FitData::add_run(const RunFolder& run) {
  BorrowedGames games(run, config_.rules, 0);
  while (const std::optional<StoredGame> game = games.next()) {
    add(TrainingGame(*game, config_.targets()), game->id);
  }
}

void FitData::add_samples(const Path& path) {
  const SampleTable table = SampleTable::load(path);
  located(path.string(), [&] {
    if (table.rules != config_.rules) {
      throw UserError("its samples are of {}, and the config is of {}; choose with --rules",
                      table.rules.to_string(), config_.rules.to_string());
    }
    for (size_t i = 0; i < table.size(); ++i) {
      const Sample sample = table.sample(i);
      add(TrainingGame(sample), table.game_ids[table.game[i]]);
    }
  });
}

void FitData::add_record(const Record& record, const Game& game) {
  const StoredGame stored = game_to_learn(record, game, config_.rules);
  add(TrainingGame(game, stored.outcome.result), stored.id);
}

void FitData::add(TrainingGame part, uint64_t game_id) {
  if (part.size() == 0) return;
  if (game_id != newest_id_) file_newest_game(is_held_out(newest_id_));
  newest_id_ = game_id;
  newest_game_.push_back(std::make_shared<TrainingGame>(std::move(part)));
}

void FitData::file_newest_game(bool is_held_out) {
  ReplayWindow& window = is_held_out ? held_out_ : training_;
  games_ += static_cast<int>(!newest_game_.empty());
  for (auto& part : std::exchange(newest_game_, {})) {
    const int64_t wanted = window.positions() + part->size();
    window.add(std::move(part), config_.window.max_positions);
    is_cut_ |= window.positions() < wanted;
  }
}

void FitData::close() {
  file_newest_game(held_out_.positions() == 0 ||
                   (training_.positions() > 0 && is_held_out(newest_id_)));
  if (training_.positions() == 0) {
    throw UserError("too few games: one is held out, so give at least two that differ");
  }
}

}  // namespace ninuki

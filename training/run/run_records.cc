#include "training/run/run_records.h"

namespace ninuki {

void for_each_record(const RunFolder& run, const std::function<void(Record)>& visit) {
  const Rules rules = run.config().rules;
  for (const GameStore::Segment& segment : run.game_segments()) {
    int64_t number = segment.games_before;
    for (StoredGame& game : segment.read().games) {
      Record record;
      record.where = formatted("{}:{}", run.root().string(), ++number);
      record.rules = rules;
      record.start = game.start;
      record.moves = std::move(game.moves);
      record.result = game.outcome.result;
      visit(std::move(record));
    }
  }
}

}  // namespace ninuki

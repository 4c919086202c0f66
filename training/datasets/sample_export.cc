#include "training/datasets/sample_export.h"

#include <deque>

#include "selfplay/game_store.h"

namespace ninuki {
namespace {

struct ExportedGame {
  TrainingGame targets;
  Result result;
  uint64_t id;
};

struct Columns {
  std::vector<int64_t> policy_starts = {0};
  std::vector<uint64_t> game_ids;
  std::vector<float> policy_shares;
  std::vector<float> value;
  std::vector<int32_t> game;
  std::vector<int16_t> policy_points;
  std::vector<int8_t> stones;
  std::vector<int8_t> to_move;
  std::vector<int8_t> pairs;
  std::vector<int8_t> result;

  void add(const Sample& sample, int32_t game_number, Result game_result) {
    const Board& board = sample.board;
    const Color mover = board.to_move();
    const int size = board.rules().size;
    for (int y = 0; y < size; ++y) {
      const Line::View row = board.grid().row(y, mover);
      for (int x = 0; x < size; ++x) {
        stones.push_back(static_cast<int8_t>((row.own >> x & 1) - (row.foe >> x & 1)));
      }
    }
    for (const MoveShare& target : sample.policy) {
      policy_points.push_back(static_cast<int16_t>(target.move.y() * size + target.move.x()));
      policy_shares.push_back(target.fraction());
    }
    policy_starts.push_back(std::ssize(policy_points));
    value.push_back(sample.value);
    game.push_back(game_number);
    to_move.push_back(static_cast<int8_t>(index_of(mover)));
    for (const Color color : {mover, opponent(mover)})
      pairs.push_back(static_cast<int8_t>(board.pairs(color)));
    result.push_back(static_cast<int8_t>(value_for(mover, game_result)));
  }

  // Wide types first, which keeps every tensor aligned.
  std::vector<RawTensor> tensors(int size) const {
    const int64_t count = std::ssize(value);
    const int64_t shares = std::ssize(policy_shares);
    return {{"policy_starts", "I64", {count + 1}, bytes_of<int64_t>(policy_starts)},
            {"game_ids", "U64", {std::ssize(game_ids)}, bytes_of<uint64_t>(game_ids)},
            {"policy_shares", "F32", {shares}, bytes_of<float>(policy_shares)},
            {"value", "F32", {count}, bytes_of<float>(value)},
            {"game", "I32", {count}, bytes_of<int32_t>(game)},
            {"policy_points", "I16", {shares}, bytes_of<int16_t>(policy_points)},
            {"stones", "I8", {count, size, size}, bytes_of<int8_t>(stones)},
            {"to_move", "I8", {count}, bytes_of<int8_t>(to_move)},
            {"pairs", "I8", {count, 2}, bytes_of<int8_t>(pairs)},
            {"result", "I8", {count}, bytes_of<int8_t>(result)}};
  }
};

}  // namespace

ExportSummary export_samples(const RunFolder& run, int64_t most_positions, OutputFile& out) {
  const TrainConfig config = run.config();
  ExportSummary summary;
  std::deque<ExportedGame> games;
  for (const auto& segment : GameStore::newest_of(run.game_segments(), most_positions + 1)) {
    for (const StoredGame& game : segment.read().games) {
      games.push_back({TrainingGame(game, config.targets()), game.outcome.result, game.id});
      summary.positions += games.back().targets.size();
      for (; summary.positions > most_positions; games.pop_front()) {
        summary.positions -= games.front().targets.size();
        summary.is_all = false;
      }
    }
  }
  if (games.empty()) {
    throw UserError("{}: no whole game to export; train longer, or raise --positions",
                    run.root().string());
  }
  Columns columns;
  for (const ExportedGame& game : games) {
    for (int number = 0; number < game.targets.size(); ++number) {
      columns.add(game.targets.sample(number), static_cast<int32_t>(summary.games), game.result);
    }
    columns.game_ids.push_back(game.id);
    ++summary.games;
  }
  out.commit(encode_safetensors(columns.tensors(config.rules.size),
                                {{"format", std::string(kSamplesFormat.name)},
                                 {"version", std::to_string(kSamplesFormat.version)},
                                 {"rules", config.rules.to_stored()}}));
  return summary;
}

}  // namespace ninuki

#include "selfplay/stored_game.h"

#include <algorithm>
#include <cmath>

#include "core/game.h"
#include "core/notation.h"

namespace ninuki {
namespace {

constexpr float kValueOne = 32767;
constexpr float kPriorStepsPerNat = 10;
constexpr int kMostVisits = 1 << 30;

void write_value(float value, ByteWriter& writer) {
  writer.fixed(static_cast<int16_t>(std::lround(value * kValueOne)));
}
float read_value(ByteReader& reader) {
  return std::max(-1.0F, static_cast<float>(reader.fixed<int16_t>()) / kValueOne);
}

// 0 unknown, 1 draw, then wins and losses in turn by their length.
void write_proof(Proof proof, ByteWriter& writer) {
  if (proof.is_win() || proof.is_loss()) {
    writer.varint(2 + 2 * proof.plies() + static_cast<int>(proof.is_loss()));
  } else {
    writer.varint(proof.is_draw() ? 1 : 0);
  }
}
Proof read_proof(ByteReader& reader) {
  const int code = reader.varint(4 * kMaxMoves);
  if (code < 2) return code == 0 ? Proof() : Proof::draw();
  return code % 2 == 0 ? Proof::win_in(code / 2 - 1) : Proof::loss_in(code / 2 - 1);
}

Point read_point(ByteReader& reader) { return Point::from_index(reader.varint(kMaxPoints - 1)); }

void write_search(const SearchRecord& search, ByteWriter& writer) {
  writer.fixed(search.model);
  writer.varint(search.visits);
  write_value(search.raw_value, writer);
  write_value(search.value, writer);
  write_proof(search.proof, writer);
  writer.varint(search.moves.size());
  for (const MoveReport& move : search.moves) {
    writer.varint(move.move.index());
    const float steps = std::clamp(-std::log(move.prior) * kPriorStepsPerNat, 0.0F, 255.0F);
    writer.fixed(static_cast<uint8_t>(std::lround(steps)));
    writer.varint(move.visits);
    if (move.visits == 0) continue;
    write_proof(move.proof, writer);
    if (!move.proof.is_known()) write_value(move.value, writer);
  }
}

SearchRecord read_search(ByteReader& reader, const Board& board) {
  SearchRecord search;
  search.model = reader.fixed<uint64_t>();
  search.visits = reader.varint(kMostVisits);
  search.raw_value = read_value(reader);
  search.value = read_value(reader);
  search.proof = read_proof(reader);
  search.moves.resize(reader.varint(kMaxPoints));
  for (MoveReport& move : search.moves) {
    move.move = read_point(reader);
    if (!board.is_legal(move.move)) throw UserError("a game's search holds an illegal move");
    move.prior = std::exp(-static_cast<float>(reader.fixed<uint8_t>()) / kPriorStepsPerNat);
    move.visits = reader.varint(kMostVisits);
    if (move.visits == 0) continue;
    move.proof = read_proof(reader);
    move.value = move.proof.is_known() ? move.proof.value() : read_value(reader);
  }
  return search;
}

}  // namespace

void write_game(const StoredGame& game, ByteWriter& writer) {
  writer.fixed(game.id);
  writer.text(game.rules.to_stored());
  writer.text(game.start == Position() ? "" : position_text(game.start, game.rules.size));
  writer.varint(game.moves.size());
  writer.varint(game.first_searched_move());
  for (size_t ply = 0; ply < game.moves.size(); ++ply) {
    if (ply >= game.first_searched_move()) {
      write_search(game.searches[ply - game.first_searched_move()], writer);
    }
    writer.varint(game.moves[ply].index());
  }
  writer.fixed(game.outcome.result);
  writer.fixed(game.outcome.reason);
}

StoredGame read_game(ByteReader& reader) {
  StoredGame game;
  game.id = reader.fixed<uint64_t>();
  game.rules = Rules::from_stored(reader.text());
  const std::string_view start = reader.text();
  if (!start.empty()) game.start = parse_position(start, game.rules.size);
  const int plies = reader.varint(kMaxMoves);
  const int first_searched = reader.varint(plies);
  Game replay(game.rules, game.start);
  for (int ply = 0; ply < plies; ++ply) {
    if (ply >= first_searched) game.searches.push_back(read_search(reader, replay.board()));
    replay.play(read_point(reader));
  }
  game.moves = replay.moves();
  game.outcome.result = reader.fixed<Result>();
  game.outcome.reason = reader.fixed<Reason>();
  if (!replay.board().is_over() || game.outcome != replay.board().outcome()) {
    throw UserError("a game's moves do not lead to its ending");
  }
  return game;
}

}  // namespace ninuki

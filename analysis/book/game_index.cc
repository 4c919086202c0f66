#include "analysis/book/game_index.h"

#include <unordered_set>

#include "analysis/wording/wording.h"
#include "base/checksum.h"
#include "base/format.h"
#include "base/text.h"
#include "core/notation.h"

namespace ninuki {
namespace {

int64_t identity_of(const Record& record, Result result, int size) {
  uint64_t sum = 0;
  for (const std::string& part :
       {position_text(record.start, size), to_string(record.moves), to_string(result),
        record.players[0].name, record.players[1].name, record.date}) {
    sum = checksum(part, sum + 1);
  }
  for (const auto& [name, value] : record.tags) {
    if (lower_case(name) == "time" || lower_case(name) == "id") sum = checksum(value, sum + 1);
  }
  return static_cast<int64_t>(sum);
}

Cell rating_cell(const RecordedPlayer& player) {
  return player.rating ? Cell(int64_t{*player.rating}) : Cell();
}

bool side_fits(const Row& game, Color color, const GameFilter& filter) {
  const auto& name = cell<std::string>(game, 1 + index_of(color));
  if (filter.player && lower_case(name) != lower_case(*filter.player)) return false;
  if (!filter.least_rating && !filter.most_rating) return true;
  const auto* rating = std::get_if<int64_t>(&game.at(3 + index_of(color)));
  return rating != nullptr && *rating >= filter.least_rating.value_or(*rating) &&
         *rating <= filter.most_rating.value_or(*rating);
}

Row game_row(Book& book, int64_t id) {
  std::optional<Row> game = book.database().select_one("games", "id = ?", {id});
  if (!game) book.database().refuse_damaged("a game is missing");
  return std::move(*game);
}

bool game_fits(Book& book, int64_t id, Color mover, const GameFilter& filter) {
  if (!filter.player && !filter.least_rating && !filter.most_rating) return true;
  return side_fits(game_row(book, id), filter.color.value_or(mover), filter);
}

}  // namespace

void GameImport::add(const Record& record, size_t random_plies) {
  constexpr size_t kLotBytes = 96 * kMegabyte;
  const Result result = record.result_of(record.replay());
  const auto& [black, white] = record.players;
  const std::string sgf = write_record(record, RecordFormat::kSgf);
  Board board(book_.rules(), record.start);
  for (size_t ply = 0; ply < std::min(record.moves.size(), kIndexedPlies); ++ply) {
    if (ply >= random_plies) {
      const MoveKey key = MoveKey::of(board, record.moves[ply]);
      plays_.push_back(
          {key.position, static_cast<int32_t>(key.move), static_cast<int32_t>(games_.size())});
    }
    board.play(record.moves[ply]);
  }
  games_.emplace_back(Row{identity_of(record, result, book_.rules().size), black.name, white.name,
                          rating_cell(black), rating_cell(white), record.date, sgf},
                      result);
  bytes_ += sgf.size() + games_.back().first.size() * sizeof(Cell);
  if (bytes_ + plays_.size() * sizeof(Play) >= kLotBytes) flush();
}

void GameImport::flush() {
  Database& database = book_.database();
  std::ranges::sort(plays_);
  std::vector<bool> is_new;
  book_.write([&] {
    for (const auto& [row, result] : games_) {
      is_new.push_back(!database.select_one("games", "id = ?", {row[0]}));
      if (is_new.back()) database.put("games", row);
    }
    for (const Play& play : plays_) {
      if (!is_new[play.game]) continue;
      const auto& [row, result] = games_[play.game];
      database.put("plays",
                   {play.position, int64_t{play.move}, row[0], static_cast<int64_t>(result)});
    }
    book_.add_to_totals({.games = std::ranges::count(is_new, true)});
  });
  added_ += std::ranges::count(is_new, true);
  known_ += std::ranges::count(is_new, false);
  games_.clear();
  plays_.clear();
  bytes_ = 0;
}

std::map<int, MoveTally> Book::tallies_at(const Board& board, const GameFilter& filter) {
  std::map<int64_t, MoveTally> by_stored_move;
  const auto key = static_cast<int64_t>(canonical_hash(board));
  database_.select("plays", "position = ?", {key}, [&](const Row& row) {
    if (!game_fits(*this, cell<int64_t>(row, 2), board.to_move(), filter)) return;
    const auto result = static_cast<Result>(cell<int64_t>(row, 3));
    MoveTally& tally = by_stored_move[cell<int64_t>(row, 1)];
    ++tally.games;
    tally.wins += static_cast<int>(result == win_for(board.to_move()));
    tally.draws += static_cast<int>(result == Result::kDraw);
    tally.losses += static_cast<int>(result == win_for(opponent(board.to_move())));
  });
  std::map<int, MoveTally> tallies;
  for (const auto& [move, tally] : by_stored_move) {
    tallies[move_on(board, move).index()] = tally;
  }
  return tallies;
}

int64_t copy_games(Book& book, Book& other) {
  std::unordered_set<int64_t> added;
  other.database().select("games", "1", {}, [&](const Row& row) {
    if (book.database().select_one("games", "id = ?", {row.at(0)})) return;
    book.database().put("games", row);
    added.insert(cell<int64_t>(row, 0));
  });
  other.database().select("plays", "1", {}, [&](const Row& row) {
    if (added.contains(cell<int64_t>(row, 2))) book.database().put("plays", row);
  });
  book.add_to_totals({.games = std::ssize(added)});
  return std::ssize(added);
}

std::vector<BookGame> games_with(Book& book, MoveKey move, Color mover, const GameFilter& filter) {
  std::vector<BookGame> games;
  const auto take = [&](const Row& play) {
    const Row row = game_row(book, cell<int64_t>(play, 2));
    if (!side_fits(row, filter.color.value_or(mover), filter)) return;
    BookGame& game = games.emplace_back(BookGame{.id = cell<int64_t>(row, 0),
                                                 .date = cell<std::string>(row, 5),
                                                 .result = Result(cell<int64_t>(play, 3)),
                                                 .sgf = cell<std::string>(row, 6)});
    for (const int side : {0, 1}) {
      game.players[side].name = cell<std::string>(row, 1 + side);
      if (const auto* rating = std::get_if<int64_t>(&row[3 + side]))
        game.players[side].rating = *rating;
    }
  };
  book.database().select("plays", "position = ? AND move = ?", {move.position, move.move}, take);
  std::ranges::stable_sort(games, std::greater(), &BookGame::date);
  return games;
}

int64_t count_games(Book& book, const GameFilter& filter) {
  if (!filter.player && !filter.least_rating && !filter.most_rating) return book.totals().games;
  int64_t count = 0;
  book.database().select("games", "1", {}, [&](const Row& row) {
    count += static_cast<int>(std::ranges::any_of(kColors, [&](Color color) {
      return filter.color.value_or(color) == color && side_fits(row, color, filter);
    }));
  });
  return count;
}

std::vector<std::pair<std::string, int64_t>> player_names(Book& book) {
  std::map<std::string, std::pair<std::string, int64_t>> by_lower_case;
  book.database().select("games", "1", {}, [&](const Row& row) {
    for (const int side : {0, 1}) {
      const auto& name = cell<std::string>(row, 1 + side);
      if (!name.empty())
        ++by_lower_case.try_emplace(lower_case(name), name, 0).first->second.second;
    }
  });
  std::vector<std::pair<std::string, int64_t>> names;
  names.reserve(by_lower_case.size());
  for (auto& [key, name] : by_lower_case) names.push_back(std::move(name));
  std::ranges::stable_sort(names, std::greater(), &std::pair<std::string, int64_t>::second);
  return names;
}

void check_player(Book& book, const GameFilter& filter) {
  if (!filter.player ||
      book.database().select_one("games", "?1 COLLATE NOCASE IN (black, white) LIMIT 1",
                                 {*filter.player})) {
    return;
  }
  std::vector<std::string> names;
  for (const auto& [name, games] : player_names(book)) names.push_back(name);
  throw unknown_player(*filter.player, std::move(names));
}

}  // namespace ninuki

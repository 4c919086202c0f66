#include "analysis/book/played_positions.h"

#include <queue>
#include <unordered_set>

#include "analysis/book/game_index.h"
#include "analysis/book/note_lines.h"

namespace ninuki {
namespace {

constexpr size_t kMostPositions = 20'000;

struct PlayedLead {
  int64_t games;
  int stones;
  Position position;

  bool operator<(const PlayedLead& other) const {
    return std::pair(games, other.stones) < std::pair(other.games, stones);
  }
};

// Those on the way to each note, from where that passes one of the `ends`.
std::vector<Board> noted_boards(Book& book, const std::unordered_set<uint64_t>& ends) {
  std::vector<Board> boards;
  for (const NotedMove& noted : all_notes(book)) {
    if (!noted.line) continue;
    Board board(book.rules(), noted.line->start());
    for (bool is_beyond = false; const Point move : noted.line->moves()) {
      is_beyond |= ends.contains(canonical_hash(board));
      board.play(move);
      if (is_beyond) boards.push_back(board);
    }
  }
  return boards;
}

}  // namespace

std::vector<Position> played_positions(Book& book, const std::vector<Game>& lines) {
  std::vector<Position> wanted;
  std::unordered_set<uint64_t> taken;
  const auto want = [&](const Board& board) {
    const uint64_t key = canonical_hash(board);
    if (!board.is_over() && taken.insert(key).second && !book.find(key)) {
      wanted.push_back(board.position());
    }
  };
  std::unordered_set<uint64_t> ends;
  std::priority_queue<PlayedLead> leads;
  for (const Game& line : lines) {
    ends.insert(canonical_hash(line.board()));
    leads.push({std::numeric_limits<int64_t>::max(), 0, line.board().position()});
  }
  book.database().read([&] {
    for (const Board& board : noted_boards(book, ends)) want(board);
    std::unordered_set<uint64_t> opened;
    while (!leads.empty() && wanted.size() < kMostPositions) {
      Board board(book.rules(), leads.top().position);
      leads.pop();
      if (!opened.insert(canonical_hash(board)).second) continue;
      if (!ends.contains(canonical_hash(board))) want(board);
      for (const auto& [move, tally] : book.tallies_at(board, {})) {
        const TrialMove trial(board, Point::from_index(move));
        if (!board.is_over()) leads.push({tally.games, board.stones_played(), board.position()});
      }
    }
  });
  return wanted;
}

}  // namespace ninuki

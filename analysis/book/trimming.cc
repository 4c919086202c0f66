#include "analysis/book/trimming.h"

#include <cmath>
#include <queue>
#include <unordered_map>

#include "analysis/book/page.h"
#include "base/error.h"

namespace ninuki {
namespace {

constexpr int kStonesThatStay = 3;
constexpr int kStonesBeforeMainLines = 2;
constexpr int kStonesOfAMainLine = 16;

// The positions of the book's best line after each reply. In a won opening these are the most
// one-sided of all, and yet the first that a reader looks at.
std::unordered_set<uint64_t> main_lines(Book& book) {
  std::vector<Position> starts;
  book.database().select("positions", "stones <= ?", {kStonesBeforeMainLines}, [&](const Row& row) {
    starts.push_back(book.find(cell<int64_t>(row, 0)).value().position);
  });
  std::unordered_set<uint64_t> keys;
  for (const Position& start : starts) {
    Board board(book.rules(), start);
    while (board.stones_played() < kStonesOfAMainLine) {
      const std::optional<Point> move = book_move(book, board);
      if (!move) break;
      board.play(*move);
      keys.insert(canonical_hash(board));
    }
  }
  return keys;
}

}  // namespace

std::unordered_set<uint64_t> spare_positions(Book& book, int64_t most) {
  struct Links {
    std::vector<uint64_t> parents;
    int children = 0;
    float margin = 0;
    bool may_go = false;
  };
  std::unordered_map<uint64_t, Links> graph;
  book.for_each_entry([&](const Entry& entry) {
    const uint64_t key = book.canonical(entry.position).key;
    Links& links = graph[key];
    links.margin = std::abs(entry.value());
    links.may_go = !entry.proof().is_known() &&
                   Board(book.rules(), entry.position).stones_played() > kStonesThatStay;
    for (const BookMove& move : entry.moves) {
      if (!move.is_followed()) continue;
      ++links.children;
      graph[book.key_after(entry, move.move)].parents.push_back(key);
    }
  });

  const std::unordered_set<uint64_t> main = main_lines(book);
  std::priority_queue<std::pair<float, uint64_t>> leaves;
  const auto offer = [&](uint64_t key, const Links& links) {
    if (!links.may_go || links.children != 0) return;
    leaves.emplace(main.contains(key) ? -1 : links.margin, key);
  };
  for (const auto& [key, links] : graph) offer(key, links);
  std::unordered_set<uint64_t> spare;
  for (int64_t left = std::ssize(graph); left > most; --left) {
    if (leaves.empty()) {
      throw UserError("its proofs and first moves need {} positions, which is more than {}", left,
                      most);
    }
    const uint64_t key = leaves.top().second;
    leaves.pop();
    spare.insert(key);
    for (const uint64_t parent : graph.at(key).parents) {
      Links& links = graph.at(parent);
      --links.children;
      offer(parent, links);
    }
  }
  return spare;
}

void stop_following(Entry& entry, const std::unordered_set<uint64_t>& spare, const Book& book) {
  for (BookMove& move : entry.moves) {
    if (move.is_followed() && spare.contains(book.key_after(entry, move.move))) {
      move.standing = BookMove::Standing::kCandidate;
    }
  }
}

}  // namespace ninuki

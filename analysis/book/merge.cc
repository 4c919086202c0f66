#include "analysis/book/merge.h"

#include <queue>

#include "analysis/book/game_index.h"
#include "analysis/book/graph.h"
#include "analysis/book/note_lines.h"
#include "analysis/book/trimming.h"
#include "solver/guide/proof_guide.h"

namespace ninuki {
namespace {

constexpr size_t kPositionsOfAProof = 60;
constexpr size_t kDefencesListed = 6;

void check_rules(const Book& book, const Rules& rules) {
  if (rules == book.rules()) return;
  throw UserError("it is for {}, and the book for {}", rules.to_string(), book.rules().to_string());
}

int64_t merge_entries(Book& book, Book& other, const Network& network,
                      std::optional<int64_t> most_positions) {
  std::vector<uint64_t> keys;
  other.database().select("positions", "1 ORDER BY stones DESC", {},
                          [&](const Row& row) { keys.push_back(cell<int64_t>(row, 0)); });
  std::unordered_set<uint64_t> spare;
  if (most_positions) spare = spare_positions(other, *most_positions);
  std::erase_if(keys, [&](uint64_t key) { return spare.contains(key); });
  BookGraph graph(book, network);
  int64_t news = 0;
  for (const uint64_t key : keys) {
    Entry entry = other.find(key).value();
    if (!spare.empty()) stop_following(entry, spare, other);
    news += static_cast<int>(graph.merge(entry));
    if (graph.is_crowded()) graph.save(0);
  }
  const double share =
      static_cast<double>(news) / static_cast<double>(std::max<size_t>(1, keys.size()));
  graph.save(share * other.totals().cpu_seconds);
  return news;
}

// What a step says of the board on which it is due, or has just been played.
Entry proved_entry(const Board& board, const PositionProof& proof, StepId step) {
  const Strategy& strategy = proof.strategy;
  const Symmetry to_image = canonical_form(board.position(), proof.rules.size).symmetry;
  Entry entry{.position = to_image(board.position())};
  const auto list = [&](Point move, Proof result) {
    const Point stored = Point::from_index(static_cast<int>(MoveKey::of(board, move).move));
    if (std::ranges::count(entry.moves, stored, &BookMove::move) != 0) return;
    entry.moves.push_back({{.move = stored, .value = result.value(), .proof = result}});
  };
  const auto loss_after = [&](StepId next) {
    return Proof::loss_in(proof.most_moves_after(next) + 2);
  };
  if (board.to_move() == proof.winner) {
    list(move_of_step(board, proof, step).value(), Proof::win_in(proof.most_moves_after(step) + 1));
    return entry;
  }
  std::vector<Point> defences;
  for (const Point move : board.legal_moves()) defences.push_back(move);
  std::ranges::stable_sort(defences, std::greater(),
                           [&](Point move) { return strategy[strategy[step].after(move)].length; });
  for (const Point move : defences) {
    if (entry.moves.size() < kDefencesListed) list(move, loss_after(strategy[step].after(move)));
  }
  entry.unlisted = entry.moves.back().proof;
  return entry;
}

}  // namespace

Merged merge_book(Book& book, Book& other, const Network& network,
                  std::optional<int64_t> most_positions) {
  check_rules(book, other.rules());
  const Descriptor lock = lock_beside(canonical(book.path()));
  Merged merged;
  other.database().read([&] {
    book.write([&] {
      merged.positions = merge_entries(book, other, network, most_positions);
      merged.games = copy_games(book, other);
      merged.notes = copy_notes(book, other);
    });
  });
  return merged;
}

Merged merge_proof(Book& book, const PositionProof& proof, const Network& network) {
  check_rules(book, proof.rules);
  const Descriptor lock = lock_beside(canonical(book.path()));
  struct Lead {
    float weight;
    Position position;
    StepId step;

    bool operator<(const Lead& other) const { return weight < other.weight; }
  };
  std::priority_queue<Lead> leads;
  leads.push({0, proof.position, proof.first});
  std::vector<Entry> entries;
  for (; !leads.empty() && entries.size() < kPositionsOfAProof;) {
    const Lead lead = leads.top();
    leads.pop();
    Board board(proof.rules, lead.position);
    entries.push_back(proved_entry(board, proof, lead.step));
    const auto go_on = [&](Point move, StepId step) {
      if (!board.is_legal(move)) return;
      const TrialMove trial(board, move);
      if (!board.is_over()) leads.push({proof.strategy[step].weight, board.position(), step});
    };
    if (board.to_move() == proof.winner) {
      go_on(move_of_step(board, proof, lead.step).value(), lead.step);
    } else {
      for (const auto& [defence, next] : proof.strategy[lead.step].answers) go_on(defence, next);
    }
  }
  BookGraph graph(book, network);
  Merged merged;
  for (const Entry& entry : entries) merged.positions += static_cast<int>(graph.merge(entry));
  graph.save(0);
  return merged;
}

}  // namespace ninuki

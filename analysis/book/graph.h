// How a book grows: drop-out expansion (Lincke, 2001, "Strategies for the automatic construction of
// opening books").
//
// An entry holds a position's best moves, each with its value for the side that plays it. The
// invariant is minimax: a move that leads to another entry has minus that entry's value, and an
// entry has the value of its best move. A change is passed to every parent, whatever the move
// order.
//
// A line costs a little for each move, and much more for the value that a move gives up against the
// best one (Entry::cost_of). The next search goes to the end of the cheapest line, so the book is
// deep where both sides play well, and shallow behind mistakes.
//
// Limits: values are only as good as the searches at the leaves, and positions are told apart by a
// 64-bit key.
#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "analysis/book/book.h"
#include "mcts/analysis.h"

namespace ninuki {

// A position that the book wants searched.
struct BookJob {
  uint64_t key = 0;
  Position position;  // The canonical image.
  PointSet left_out;  // The moves that the book already follows.
  bool is_new = true;
};

// A book while it grows, for one thread at a time. Every entry always holds the minimax of its
// moves, however many lines lead to it. Changes stay in memory until `save`.
class BookGraph {
 public:
  using Keys = std::unordered_set<uint64_t>;

  // The network gives priors to moves that join the book without having been searched.
  BookGraph(Book& book, const Network& network);

  // Null if there is none. The pointer holds until `save`.
  const Entry* find(uint64_t key);
  BookJob job_for(const Position& position);
  // The cheapest job beyond an entry, among those that are not taken.
  std::optional<BookJob> cheapest_job(uint64_t key, const Keys& taken);
  void record(const BookJob& job, const Analysis& analysis, uint64_t model, int64_t visits,
              int length);
  // Takes in an entry from elsewhere, after those that it follows. The deeper search stays, with
  // the proofs of both. Says whether that was news. Proofs that disagree are a user error.
  bool merge(const Entry& theirs);

  int64_t unsaved_positions() const { return unsaved_positions_; }
  bool is_crowded() const;
  // In one transaction.
  void save(double cpu_seconds);

 private:
  Entry* load(uint64_t key);
  Position after(const Entry& entry, Point move) const;
  void take_candidates(Entry& entry, const Analysis& analysis);
  void follow_known_moves(Entry& entry);
  bool follow(Entry& parent, Point move, const Entry& child);
  void back_up(uint64_t key);

  Book& book_;
  std::unique_ptr<Evaluator> evaluator_;
  std::unordered_map<uint64_t, std::unique_ptr<Entry>> cache_;  // Null for "not in the book".
  Keys unsaved_;
  int64_t unsaved_positions_ = 0;
};

}  // namespace ninuki

#pragma once

#include <functional>
#include <optional>

#include "base/database.h"
#include "analysis/book/entry.h"
#include "core/symmetry.h"

namespace ninuki {

// A book's file, for one thread at a time. Others may read and write it meanwhile.
class Book {
 public:
  struct Totals {
    int64_t positions = 0;
    int64_t games = 0;
    double cpu_seconds = 0;
  };

  // A file that is missing, damaged, no book or too new is a user error.
  explicit Book(const Path& path);
  // Makes an empty book, unless the file is already there.
  static void create(const Path& path, const Rules& rules);

  const Rules& rules() const { return rules_; }
  const Path& path() const { return database_.path(); }
  Database& database() { return database_; }

  Totals totals();
  void add_to_totals(const Totals& more);

  Canonical canonical(const Position& position) const {
    return canonical_form(position, rules_.size);
  }
  std::optional<Entry> find(uint64_t key);
  // Those that have entries, of up to kMaxPoints.
  std::vector<uint64_t> keys_among(const std::vector<uint64_t>& keys);
  void put(uint64_t key, const Entry& entry);
  void for_each_entry(const std::function<void(const Entry&)>& visit);
  // The keys of some unproved entries that rest on another model or on fewer visits, the shallowest
  // first.
  std::vector<uint64_t> stale_keys(uint64_t model, int64_t visits, int64_t most);

  // Turns a stored move, the Point::index of one in the canonical image, into its representative on
  // `board`.
  Point move_on(const Board& board, int64_t stored) const;
  // The move, which a sound book never has illegal.
  Point legal_move(const Board& board, Point move) const;

  // Reads the whole file. Damage anywhere is a user error.
  void check();

 private:
  Row header();
  Entry entry_in(const Row& row);

  Database database_;
  Rules rules_;
};

// A move as a book names it: the key of its position, and its representative in the canonical
// image.
struct MoveKey {
  int64_t position;
  int64_t move;

  static MoveKey of(const Board& board, Point move);
};

}  // namespace ninuki

// A book as one string of bytes, which a browser can read without SQLite. docs/formats.md gives the
// layout. It holds the entries with their tallies, and the notes, but not the games themselves.
#pragma once

#include "analysis/book/reader.h"

namespace ninuki {

class FlatBook : public BookReader {
 public:
  // By canonical key, and within that by stored move.
  struct Contents {
    Rules rules;
    Totals totals;
    std::map<uint64_t, Entry> entries;
    std::map<MoveKey, MoveTally> tallies;
    std::map<MoveKey, Note> notes;

    std::string encode() const;
  };

  // Damage is a user error.
  explicit FlatBook(std::string_view bytes);

  const Rules& rules() const override { return contents_.rules; }
  Totals totals() override { return contents_.totals; }
  std::optional<Entry> find(uint64_t key) override;
  // It has no players to filter by.
  std::map<int, MoveTally> tallies_at(const Board& board, const GameFilter& filter) override;
  std::map<int, Note> notes_at(const Board& board) override;
  [[noreturn]] void refuse_damaged(std::string_view cause) const override;

 private:
  template <class Value>
  std::map<int, Value> at(const Board& board, const std::map<MoveKey, Value>& all) const;

  Contents contents_;
};

}  // namespace ninuki

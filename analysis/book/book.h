#pragma once

#include <functional>
#include <optional>

#include "analysis/book/reader.h"
#include "base/database.h"

namespace ninuki {

// A book's file, for one thread at a time. Others may read and write it meanwhile.
class Book : public BookReader {
 public:
  // A file that is missing, damaged, no book or too new is a user error.
  explicit Book(const Path& path);
  // One that is built into the program, and can only be read.
  Book(const Path& name, std::string_view bytes);
  // Makes an empty book, unless the file is already there.
  static void create(const Path& path, const Rules& rules);

  const Rules& rules() const override { return rules_; }
  const Path& path() const { return database_.path(); }
  Database& database() { return database_; }

  bool is_built_in() const { return is_built_in_; }
  // Version 1 did not keep the lines that lead to notes.
  bool keeps_lines();
  // In one transaction, which also brings the file up to the newest version.
  void write(const std::function<void()>& work);

  Totals totals() override;
  void add_to_totals(const Totals& more);

  std::optional<Entry> find(uint64_t key) override;
  std::map<int, MoveTally> tallies_at(const Board& board, const GameFilter& filter) override;
  std::map<int, Note> notes_at(const Board& board) override;
  void read(const std::function<void()>& work) override { database_.read(work); }
  [[noreturn]] void refuse_damaged(std::string_view cause) const override {
    database_.refuse_damaged(cause);
  }

  // Those that have entries, of up to kMaxPoints.
  std::vector<uint64_t> keys_among(const std::vector<uint64_t>& keys);
  void put(uint64_t key, const Entry& entry);
  void for_each_entry(const std::function<void(const Entry&)>& visit);
  // The keys of some unproved entries that rest on another model or on fewer visits, the shallowest
  // first.
  std::vector<uint64_t> stale_keys(uint64_t model, int64_t visits, int64_t most);

  // Reads the whole file. Damage anywhere is a user error.
  void check();

 private:
  void read_rules();
  Row header();
  Entry entry_in(const Row& row);

  Database database_;
  Rules rules_;
  bool is_built_in_ = false;
};

}  // namespace ninuki

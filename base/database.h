#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/files.h"

struct sqlite3;
struct sqlite3_stmt;

namespace ninuki {

struct Blob {
  std::string bytes;
};
using Cell = std::variant<std::monostate, int64_t, double, std::string, Blob>;
using Row = std::vector<Cell>;

// What a file of ours is called in messages, and how it is marked.
struct DatabaseFormat {
  const char* noun;
  int64_t application_id;
  int64_t version;
};

// One connection to an SQLite file, for one thread at a time. The last column of every table is a
// checksum of the others, which SQLite does not keep by itself. Damage is a user error.
class Database {
 public:
  // Makes the file unless it exists. A crash leaves either none, or one that `fill` has finished.
  static void create(const Path& path, const DatabaseFormat& format,
                     const std::function<void(Database&)>& fill);
  // A file of another format, or a later version, is a user error.
  Database(const Path& path, const DatabaseFormat& format);

  // One that is in memory, and cannot be written. The bytes must outlive it.
  Database(Path name, const DatabaseFormat& format, std::string_view bytes);

  const Path& path() const { return path_; }

  // Statements that return nothing. Users' text goes in `parameters`, never in `sql`.
  void execute(const std::string& sql, const Row& parameters = {});
  // The first cell of an answer that is no table's row, such as a pragma's.
  Cell ask(const std::string& sql);

  // Adds a row, or replaces the one with its key.
  void put(const std::string& table, Row row);
  // The rows of a table that match a condition, checked and without their checksums.
  void select(const std::string& table, const std::string& condition, const Row& parameters,
              const std::function<void(const Row&)>& visit);
  std::optional<Row> select_one(const std::string& table, const std::string& condition,
                                const Row& parameters);

  // All of `work` or none of it. Readers meanwhile see the file as it was.
  void write(const std::function<void()>& work);
  // `work` sees the file as it is at one moment. It may be inside another read or a write.
  void read(const std::function<void()>& work);

  [[noreturn]] void refuse_damaged(std::string_view cause) const;

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  Database(const Path& path, const char* noun);

  void check_format(const DatabaseFormat& format);
  void run(const std::string& sql, const Row& parameters, const std::function<void(Row)>& visit);
  void in_transaction(const char* begin, const std::function<void()>& work);
  void check(int status) const;

  Path path_;
  const char* noun_;
  std::unique_ptr<sqlite3, Closer> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
};

// A cell of a row whose checksum has held, so that its type is as it was written.
template <class Type>
const Type& cell(const Row& row, size_t column) {
  return std::get<Type>(row.at(column));
}

}  // namespace ninuki

#include "base/database.h"

#include <sqlite3.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/output_file.h"

namespace ninuki {
namespace {

constexpr int kBusyMilliseconds = 60'000;

int64_t checksum_of(const std::string& table, const Row& row) {
  ByteWriter writer;
  for (const Cell& one : row) {
    writer.varint(one.index());
    if (const auto* integer = std::get_if<int64_t>(&one)) writer.fixed(*integer);
    // SQLite does not keep the sign of a zero.
    if (const auto* real = std::get_if<double>(&one)) writer.fixed(*real == 0 ? 0.0 : *real);
    if (const auto* text = std::get_if<std::string>(&one)) writer.text(*text);
    if (const auto* blob = std::get_if<Blob>(&one)) writer.text(blob->bytes);
  }
  return static_cast<int64_t>(checksum(writer.bytes(), checksum(table)));
}

int bind(sqlite3_stmt* statement, int number, const Cell& value) {
  if (const auto* integer = std::get_if<int64_t>(&value)) {
    return sqlite3_bind_int64(statement, number, *integer);
  }
  if (const auto* real = std::get_if<double>(&value)) {
    return sqlite3_bind_double(statement, number, *real);
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    return sqlite3_bind_text64(statement, number, text->data(), text->size(), nullptr, SQLITE_UTF8);
  }
  if (const auto* blob = std::get_if<Blob>(&value)) {
    return sqlite3_bind_blob64(statement, number, blob->bytes.data(), blob->bytes.size(), nullptr);
  }
  return sqlite3_bind_null(statement, number);
}

Cell column(sqlite3_stmt* statement, int number) {
  const int type = sqlite3_column_type(statement, number);
  if (type == SQLITE_NULL) return {};
  if (type == SQLITE_INTEGER) return static_cast<int64_t>(sqlite3_column_int64(statement, number));
  if (type == SQLITE_FLOAT) return sqlite3_column_double(statement, number);
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement, number));
  std::string bytes(start, start + sqlite3_column_bytes(statement, number));
  return type == SQLITE_TEXT ? Cell(std::move(bytes)) : Cell(Blob{std::move(bytes)});
}

bool is_writable(const Path& path) {
  using std::filesystem::perms;
  constexpr perms kAnyWrite = perms::owner_write | perms::group_write | perms::others_write;
  return access(path.c_str(), W_OK) == 0 && (status(path).permissions() & kAnyWrite) != perms::none;
}

// Version 0.1 left a read-only log beside a book that was read-only at the time.
void unlock_log_of(const Path& path) {
  std::error_code missing;
  for (const char* suffix : {"-wal", "-shm"}) {
    permissions(Path(path.string() + suffix), std::filesystem::perms::owner_write,
                std::filesystem::perm_options::add, missing);
  }
}

// Reading needs a log beside the file, which takes the file's mode and would outlive us. So a file
// that we may not write, and that has no log, is read without one.
std::string address_of(const Path& path) {
  const Path whole = absolute(path);
  std::string address = "file://";
  for (const char c : whole.string()) {
    address += c == '%' || c == '?' || c == '#' ? formatted("%{:02X}", int{c}) : std::string(1, c);
  }
  const bool is_frozen = !(is_writable(whole.parent_path()) && is_writable(whole)) &&
                         !exists(Path(whole.string() + "-wal"));
  return is_frozen ? address + "?immutable=1" : address;
}

}  // namespace

void Database::Closer::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
void Database::Closer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

void Database::create(const Path& path, const DatabaseFormat& format,
                      const std::function<void(Database&)>& fill) {
  if (is_directory(path) || path.filename().empty()) {
    throw UserError("'{}': a folder; name the {}'s file", path.string(), format.noun);
  }
  if (exists(path)) return;
  const Path partial = formatted("{}.{}.part", path.string(), getpid());
  OutputFile(partial, FileKind::kText).commit();
  {
    Database database(partial, format.noun);
    database.write([&] {
      database.execute(formatted("PRAGMA application_id = {}", format.application_id));
      database.execute(formatted("PRAGMA user_version = {}", format.version));
      fill(database);
    });
    database.execute("PRAGMA journal_mode = WAL");
  }
  if (exists(path)) {
    remove(partial);
    return;
  }
  // The log of a file that was deleted would be replayed into this one.
  for (const char* suffix : {"-wal", "-shm"}) remove(Path(path.string() + suffix));
  rename(partial, path);
}

Database::Database(const Path& path, const DatabaseFormat& format) : Database(path, format.noun) {
  check_format(format);
  execute("PRAGMA journal_size_limit = 67108864");
}

Database::Database(Path name, const DatabaseFormat& format, std::string_view bytes)
    : path_(std::move(name)), noun_(format.noun) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open(":memory:", &connection);
  connection_.reset(connection);
  check(status);
  auto* start = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
  check(sqlite3_deserialize(connection, "main", start, std::ssize(bytes), std::ssize(bytes),
                            SQLITE_DESERIALIZE_READONLY));
  check_format(format);
}

void Database::check_format(const DatabaseFormat& format) {
  const auto pragma = [&](const std::string& name) {
    return std::get<int64_t>(ask("PRAGMA " + name));
  };
  if (pragma("application_id") != format.application_id) {
    refuse_damaged(formatted("it lacks a {}'s mark", noun_));
  }
  if (const int64_t version = pragma("user_version"); version < 1 || version > format.version) {
    throw UserError("{}: a {} of version {}, and this program reads up to {}; upgrade Ninuki",
                    path_.string(), noun_, version, format.version);
  }
}

Database::Database(const Path& path, const char* noun) : path_(path), noun_(noun) {
  if (is_writable(path)) unlock_log_of(path);
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(address_of(path).c_str(), &connection,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, nullptr);
  connection_.reset(connection);
  check(status);
  sqlite3_busy_timeout(connection, kBusyMilliseconds);
  // People pass books around, so a file's own views and triggers are not run.
  for (const int feature : {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER,
                            SQLITE_DBCONFIG_ENABLE_VIEW}) {
    sqlite3_db_config(connection, feature, 0, nullptr);
  }
  execute("PRAGMA cache_size = -65536");
  execute("PRAGMA cell_size_check = ON");
}

void Database::refuse_damaged(std::string_view cause) const {
  throw UserError("{}: not a {}, or a damaged one ({}); restore it from a copy", path_.string(),
                  noun_, cause);
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const char* cause = sqlite3_errmsg(connection_.get());
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR) {
    refuse_damaged(cause);
  }
  if (status == SQLITE_CANTOPEN || status == SQLITE_READONLY || status == SQLITE_PERM) {
    throw UserError("{}: {}; check the path and its permissions", path_.string(), cause);
  }
  throw std::runtime_error(formatted("{}: {}", path_.string(), cause));
}

void Database::run(const std::string& sql, const Row& parameters,
                   const std::function<void(Row)>& visit) {
  // It leaves the cache while it runs, since `visit` may run the same text.
  std::unique_ptr<sqlite3_stmt, Closer> statement = std::move(statements_[sql]);
  if (!statement) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr));
    statement.reset(prepared);
  }
  for (int number = 1; const Cell& parameter : parameters) {
    check(bind(statement.get(), number++, parameter));
  }
  int status = SQLITE_OK;
  while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
    Row row(sqlite3_column_count(statement.get()));
    for (int number = 0; Cell& one : row) one = column(statement.get(), number++);
    visit(std::move(row));
  }
  check(status);
  sqlite3_reset(statement.get());
  statements_[sql] = std::move(statement);
}

void Database::execute(const std::string& sql, const Row& parameters) {
  run(sql, parameters, [](const Row&) {});
}

Cell Database::ask(const std::string& sql) {
  std::optional<Cell> answer;
  run(sql, {}, [&](Row row) {
    if (!answer) answer = std::move(row[0]);
  });
  return answer.value_or(Cell());
}

void Database::put(const std::string& table, Row row) {
  row.emplace_back(checksum_of(table, row));
  std::string sql = "INSERT OR REPLACE INTO " + table + " VALUES (?";
  for (size_t i = 1; i < row.size(); ++i) sql += ",?";
  execute(sql + ")", row);
}

void Database::select(const std::string& table, const std::string& condition, const Row& parameters,
                      const std::function<void(const Row&)>& visit) {
  run("SELECT * FROM " + table + " WHERE " + condition, parameters, [&](Row row) {
    const Cell stored = std::move(row.back());
    row.pop_back();
    const auto* sum = std::get_if<int64_t>(&stored);
    if (sum == nullptr || *sum != checksum_of(table, row)) {
      refuse_damaged("a row of " + table + " fails its checksum");
    }
    visit(row);
  });
}

std::optional<Row> Database::select_one(const std::string& table, const std::string& condition,
                                        const Row& parameters) {
  std::optional<Row> found;
  select(table, condition, parameters, [&](const Row& row) { found = row; });
  return found;
}

void Database::in_transaction(const char* begin, const std::function<void()>& work) {
  if (sqlite3_get_autocommit(connection_.get()) == 0) {
    work();
    return;
  }
  execute(begin);
  try {
    work();
    execute("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Database::write(const std::function<void()>& work) { in_transaction("BEGIN IMMEDIATE", work); }

void Database::read(const std::function<void()>& work) { in_transaction("BEGIN", work); }

}  // namespace ninuki

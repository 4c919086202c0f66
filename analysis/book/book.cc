#include "analysis/book/book.h"

#include "base/checksum.h"
#include "base/error.h"

namespace ninuki {
namespace {

constexpr DatabaseFormat kFormat = {
    .noun = "book", .application_id = 0x4E4E4B42, .version = 2};  // "NNKB"

struct Table {
  const char* name;
  const char* columns;
};

// An entry's `value`, `proof` and `stones` are there for people who query the file.
constexpr std::array<Table, 5> kTables = {{
    {"book",
     "(id INTEGER PRIMARY KEY, rules TEXT, positions INTEGER, games INTEGER, cpu_seconds REAL, "
     "checksum INTEGER)"},
    {"positions",
     "(key INTEGER PRIMARY KEY, stones INTEGER, value REAL, proof INTEGER, model TEXT, "
     "visits INTEGER, entry BLOB, checksum INTEGER)"},
    {"games",
     "(id INTEGER PRIMARY KEY, black TEXT, white TEXT, black_rating INTEGER, "
     "white_rating INTEGER, date TEXT, sgf TEXT, checksum INTEGER)"},
    {"plays",
     "(position INTEGER, move INTEGER, game INTEGER, result INTEGER, checksum INTEGER, "
     "PRIMARY KEY (position, move, game)) WITHOUT ROWID"},
    {"notes",
     "(position INTEGER, move INTEGER, mark INTEGER, text TEXT, checksum INTEGER, "
     "PRIMARY KEY (position, move)) WITHOUT ROWID"},
}};

// One way to reach each position that has a note.
constexpr Table kLines = {
    "lines", "(position INTEGER PRIMARY KEY, start TEXT, moves TEXT, checksum INTEGER)"};

void make_table(Database& database, const Table& table) {
  database.execute(formatted("CREATE TABLE {} {}", table.name, table.columns));
}

Path existing(const Path& path) {
  if (is_regular_file(path)) return path;
  throw UserError("{}: no such book; `book build` or `book import` makes one", path.string());
}

int64_t stones_played(const Position& position) {
  return position.stones[0].size() + position.stones[1].size() +
         2 * (position.pairs[0] + position.pairs[1]);
}

}  // namespace

void Book::create(const Path& path, const Rules& rules) {
  Database::create(path, kFormat, [&](Database& database) {
    for (const Table& table : kTables) make_table(database, table);
    make_table(database, kLines);
    database.put("book", {int64_t{0}, rules.to_stored(), int64_t{0}, int64_t{0}, 0.0});
  });
}

Book::Book(const Path& path) : database_(existing(path), kFormat) { read_rules(); }

Book::Book(const Path& name, std::string_view bytes)
    : database_(name, kFormat, bytes), is_built_in_(true) {
  read_rules();
}

bool Book::keeps_lines() { return std::get<int64_t>(database_.ask("PRAGMA user_version")) >= 2; }

void Book::write(const std::function<void()>& work) {
  if (is_built_in_) {
    throw UserError("the shipped book cannot change; `book merge my.book shipped` starts your own");
  }
  database_.write([&] {
    if (!keeps_lines()) {
      make_table(database_, kLines);
      database_.execute("PRAGMA user_version = 2");
    }
    work();
  });
}

void Book::read_rules() {
  rules_ = located(path().string(),
                   [&, name = cell<std::string>(header(), 1)] { return Rules::from_stored(name); });
}

Row Book::header() {
  std::optional<Row> row = database_.select_one("book", "id = 0", {});
  if (!row) database_.refuse_damaged("its header is missing");
  return std::move(*row);
}

Book::Totals Book::totals() {
  const Row row = header();
  return {.positions = cell<int64_t>(row, 2),
          .games = cell<int64_t>(row, 3),
          .cpu_seconds = cell<double>(row, 4)};
}

void Book::add_to_totals(const Totals& more) {
  write([&] {
    const Totals old = totals();
    database_.put("book", {int64_t{0}, rules_.to_stored(), old.positions + more.positions,
                           old.games + more.games, old.cpu_seconds + more.cpu_seconds});
  });
}

Entry Book::entry_in(const Row& row) {
  try {
    Entry entry = Entry::decode(cell<Blob>(row, 6).bytes, rules_.size);
    entry.model = std::strtoull(cell<std::string>(row, 4).c_str(), nullptr, 16);
    entry.visits = cell<int64_t>(row, 5);
    return entry;
  } catch (const UserError& error) {
    database_.refuse_damaged(error.what());
  }
}

std::optional<Entry> Book::find(uint64_t key) {
  const auto row = database_.select_one("positions", "key = ?", {static_cast<int64_t>(key)});
  return row ? std::optional(entry_in(*row)) : std::nullopt;
}

std::vector<uint64_t> Book::keys_among(const std::vector<uint64_t>& keys) {
  // Always as many parameters, so that one prepared statement serves.
  Row parameters(kMaxPoints);
  for (size_t i = 0; i < keys.size(); ++i) parameters.at(i) = static_cast<int64_t>(keys[i]);
  std::string condition = "key IN (?";
  for (int i = 1; i < kMaxPoints; ++i) condition += ",?";
  std::vector<uint64_t> found;
  database_.select("positions", condition + ')', parameters,
                   [&](const Row& row) { found.push_back(cell<int64_t>(row, 0)); });
  return found;
}

void Book::put(uint64_t key, const Entry& entry) {
  database_.put("positions", {static_cast<int64_t>(key), stones_played(entry.position),
                              double{entry.value()}, int64_t{entry.proof().rank()},
                              to_hex(entry.model), entry.visits, Blob{entry.encode()}});
}

void Book::for_each_entry(const std::function<void(const Entry&)>& visit) {
  database_.select("positions", "1", {}, [&](const Row& row) { visit(entry_in(row)); });
}

std::vector<uint64_t> Book::stale_keys(uint64_t model, int64_t visits, int64_t most) {
  std::vector<uint64_t> keys;
  database_.select("positions", "proof = 0 AND (model != ? OR visits < ?) ORDER BY stones LIMIT ?",
                   {to_hex(model), visits, most},
                   [&](const Row& row) { keys.push_back(cell<int64_t>(row, 0)); });
  return keys;
}

void Book::check() {
  database_.read([&] {
    const std::string verdict = std::get<std::string>(database_.ask("PRAGMA integrity_check(1)"));
    if (verdict != "ok") database_.refuse_damaged(verdict.substr(verdict.rfind('\n') + 1));
    std::map<std::string_view, int64_t> rows;
    for (const Table& table : kTables) {
      database_.select(table.name, "1", {}, [&](const Row&) { ++rows[table.name]; });
    }
    if (keeps_lines()) database_.select(kLines.name, "1", {}, [](const Row&) {});
    const Totals stated = totals();
    if (rows["positions"] != stated.positions || rows["games"] != stated.games) {
      database_.refuse_damaged("rows are missing");
    }
  });
}

}  // namespace ninuki

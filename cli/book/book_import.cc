#include "analysis/book/game_index.h"
#include "base/checksum.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/games_input.h"
#include "selfplay/game_store.h"
#include "training/run/run_folder.h"

namespace ninuki {
namespace {

// Adds games in lots, so that it is quick and a build of the same book is not kept waiting. The
// book is made for the first game's rules, if there is none yet.
class Importer {
 public:
  explicit Importer(Path path) : path_(std::move(path)) {
    if (exists(path_)) book_.emplace(path_);
  }

  const std::optional<Book>& book() const { return book_; }
  int64_t added() const { return added_; }
  int64_t known() const { return known_; }

  void add(const Record& record, size_t random_plies = 0) {
    if (!book_) {
      Book::create(path_, record.rules.value_or(Rules()));
      book_.emplace(path_);
    }
    check_rules_of_game(*book_, record);
    waiting_.emplace_back(record, random_plies);
    if (waiting_.size() == kLot) flush();
  }

  void flush() {
    if (!book_) return;
    book_->database().write([&] {
      for (const auto& [record, random_plies] : waiting_) {
        ++(add_game(*book_, record, random_plies) ? added_ : known_);
      }
    });
    waiting_.clear();
  }

 private:
  static constexpr size_t kLot = 1000;

  Path path_;
  std::optional<Book> book_;
  std::vector<std::pair<Record, size_t>> waiting_;
  int64_t added_ = 0;
  int64_t known_ = 0;
};

void import_run(const RunFolder& run, Importer& importer) {
  if (!run.holds_run()) {
    throw UserError("{}: a folder, but no run; name the files of games in it", run.root().string());
  }
  for (const GameStore::Segment& segment : run.game_segments()) {
    for (const StoredGame& game : segment.read().games) {
      Record record = Record::of(Game(game.rules, game.start));
      record.where = segment.path.string();
      record.moves = game.moves;
      record.players.fill({.name = "self-play"});
      record.tags.emplace_back("Id", to_hex(game.id));
      importer.add(record, game.first_searched_move());
    }
  }
}

void run(const Arguments& arguments) {
  Importer importer(arguments.required("BOOK"));
  const Rules rules = importer.book() ? rules_of_book(*importer.book(), arguments) : Rules();
  std::vector<std::string> files;
  for (const std::string& name : arguments.all("RECORDS")) {
    if (std::filesystem::is_directory(name)) {
      import_run(RunFolder(name), importer);
    } else {
      files.push_back(name);
    }
  }
  const auto add = [&](const Record& record, const Game&) { importer.add(record); };
  const size_t left_out = files.empty() ? 0 : use_legal_games(files, arguments, rules, add);
  importer.flush();
  report(arguments,
         {{"added", importer.added()}, {"known", importer.known()}, {"games_left_out", left_out}},
         "Added {} game(s). The book already had {}, and {} were left out.", importer.added(),
         importer.known(), left_out);
}

}  // namespace

Command book_import_command() {
  return {.name = "book import",
          .summary = "Add games to a book, to see how often each move was played",
          .example = "book import my.book games.pgn runs/quick",
          .options = {{"BOOK", "", "The book's file, made if need be", kRequired},
                      {"RECORDS", "", "Files of games, or run folders", kAtLeastOne}},
          .run = run};
}

}  // namespace ninuki

#include "analysis/book/game_index.h"
#include "analysis/book/sgf_notes.h"
#include "base/checksum.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/games_input.h"
#include "selfplay/game_store.h"
#include "training/run/run_folder.h"

namespace ninuki {
namespace {

// The book is made for the first game's rules, if there is none yet.
class Importer {
 public:
  explicit Importer(Path path) : path_(std::move(path)) {
    if (exists(path_)) import_.emplace(book_.emplace(path_));
  }

  const std::optional<Book>& book() const { return book_; }
  int64_t added() const { return import_ ? import_->added() : 0; }
  int64_t known() const { return import_ ? import_->known() : 0; }
  int64_t notes() const { return notes_; }

  void add(const Record& record, size_t random_plies = 0) {
    if (!book_ || !import_) {
      Book::create(path_, record.rules.value_or(Rules()));
      import_.emplace(book_.emplace(path_));
    }
    check_rules_of_game(*book_, record);
    if (is_exported_book(record)) {
      notes_ += import_notes(*book_, record);
    } else {
      import_->add(record, random_plies);
    }
  }
  void flush() {
    if (import_) import_->flush();
  }

 private:
  Path path_;
  std::optional<Book> book_;
  std::optional<GameImport> import_;
  int64_t notes_ = 0;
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

void run_book_import(const Arguments& arguments) {
  Importer importer(own_book_path(arguments));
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
         {{"added", importer.added()},
          {"known", importer.known()},
          {"games_left_out", left_out},
          {"notes", importer.notes()}},
         "Added {} game(s). The book already had {}, and {} were left out.{}", importer.added(),
         importer.known(), left_out,
         importer.notes() == 0 ? "" : formatted(" Took in {} note(s).", importer.notes()));
}

}  // namespace

Command book_import_command() {
  return {.name = "book import",
          .summary = "Add games to a book, to see how often each move was played",
          .example = "book import my.book games.pgn runs/quick",
          .options = {{"BOOK", "", "The book's file, made if need be", kRequired},
                      {"RECORDS", "", "Files of games, run folders, or a book's SGF for its notes",
                       kAtLeastOne}},
          .run = run_book_import};
}

}  // namespace ninuki

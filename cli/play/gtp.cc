#include <iostream>

#include "analysis/book/page.h"
#include "arena/gtp/gtp_server.h"
#include "base/version.h"
#include "cli/common/commands.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/players.h"

namespace ninuki {
namespace {

// Plays from the book for as long as it has a move.
class BookPlayer : public Player {
 public:
  BookPlayer(Book& book, std::unique_ptr<Player> searcher)
      : book_(book), searcher_(std::move(searcher)) {}

  void start_game(const Game& game, const Limits& limits) override {
    searcher_->start_game(game, limits);
  }
  Point choose_move(const Game& game, const Limits& limits) override {
    const std::optional<Point> move = book_move(book_, game.board());
    return move ? *move : searcher_->choose_move(game, limits);
  }
  Analysis analyze(const Game& game, const Limits& limits,
                   const AnalysisOptions& options) override {
    return searcher_->analyze(game, limits, options);
  }

 private:
  Book& book_;
  std::unique_ptr<Player> searcher_;
};

void run(const Arguments& arguments) {
  std::vector<Setting> shared = limit_settings(arguments);
  shared.push_back({.key = "threads", .value = std::to_string(arguments.threads())});
  const PlayerSettings settings = PlayerSettings::from(shared, arguments.settings("--set"), {});
  const std::string name = arguments.text("--model").value_or("shipped");
  std::optional<Book> book;
  if (const auto path = arguments.text("--book")) book.emplace(*path);
  const Rules rules = book ? rules_of_book(*book, arguments) : rules_for({name}, arguments);
  const Game start = starting_game(arguments, rules);
  std::unique_ptr<Player> player =
      Entrant::from_model(name, load_model(name, rules)).make_player(settings);
  if (book) player = std::make_unique<BookPlayer>(*book, std::move(player));
  GtpServer(*player, start, settings.limits(), kProgramVersion).serve(std::cin, std::cout);
}

}  // namespace

Command gtp_command() {
  return {.name = "gtp",
          .summary = "Play over the Go Text Protocol, for GoGui and other programs",
          .example = "gtp --model runs/quick --seconds 1",
          .options = with_limits({model_option(),
                                  {"--book", "BOOK", "Play from this book while it has a move"},
                                  {"--set", "KEY=VALUE", "A search key", kRepeated},
                                  position_option()}),
          .run = run};
}

}  // namespace ninuki

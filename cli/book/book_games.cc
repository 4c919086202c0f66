#include "analysis/json/games_json.h"
#include "analysis/wording/wording.h"
#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"
#include "core/notation.h"

namespace ninuki {
namespace {

std::string name_of(const RecordedPlayer& player) {
  return (player.name.empty() ? "?" : printable(player.name)) +
         (player.rating ? formatted(" ({})", *player.rating) : "");
}

void run_book_games(const Arguments& arguments) {
  Book book = open_book(arguments.required("BOOK"), arguments);
  const auto out = arguments.output(FileKind::kText);
  Game line = lines_for(book, arguments).front();
  if (line.moves().empty()) throw UserError("--moves: give the line, up to the move to look for");
  const Point move = line.moves().back();
  line.undo();
  const std::vector<BookGame> games = games_with(
      book, MoveKey::of(line.board(), move), line.board().to_move(), filter_of(book, arguments));
  for (const BookGame& game : games) {
    report(arguments, to_json(game), "{:<10}  {:<10}  {} against {}", printable(game.date),
           result_in_words(game.result, book.rules()), name_of(game.players[0]),
           name_of(game.players[1]));
    if (out) out->append(game.sgf);
  }
  if (out && !games.empty()) out->commit();
  Console().note(formatted("{} game(s){}.", games.size(),
                           out && !games.empty() ? ", written to " + out->name() : ""));
}

}  // namespace

Command book_games_command() {
  return {.name = "book games",
          .summary = "List the games in which a line's last move was played",
          .example = "book games my.book --moves \"K10 L9\" --player rival --out games.sgf",
          .options = with_book_and_line(with_filter({{"--out", "SGF", "Write them here too"}})),
          .run = run_book_games};
}

}  // namespace ninuki

#include <ranges>

#include "analysis/book/builder.h"
#include "analysis/book/note_lines.h"
#include "analysis/book/page.h"
#include "analysis/json/games_json.h"
#include "base/fields.h"
#include "nn/network.h"
#include "web/routes/requests.h"
#include "web/routes/site.h"

namespace ninuki {
namespace {

Book open_book(const Json& request, const Site& site) {
  if (site.book) return Book(*site.book);
  return site.shipped_book(game_in(request, site.rules).board().rules());
}

Game line_in(const Json& request, const Book& book) {
  Game line = game_in(request, book.rules());
  if (line.board().rules() == book.rules()) return line;
  throw UserError("rules: the book is for {}", book.rules().to_string());
}

GameFilter filter_in(const Json& request) {
  const auto rating = [&](const std::string& key) {
    constexpr int64_t kFar = 100'000;
    const int64_t given = integer_in(request, key, -kFar, kFar, kFar + 1);
    return given > kFar ? std::nullopt : std::optional(given);
  };
  GameFilter filter{.least_rating = rating("min_rating"), .most_rating = rating("max_rating")};
  if (const std::string name = text_in(request, "player"); !name.empty()) filter.player = name;
  if (const std::string side = text_in(request, "color"); !side.empty()) {
    filter.color = kColors[located(
        "color", [&] { return Fields::index_of_choice(side, {"black", "white"}); })];
  }
  return filter;
}

Json show(const Json& request, const Site& site) {
  Book book = open_book(request, site);
  const GameFilter filter = filter_in(request);
  located("player", [&] { check_player(book, filter); });
  Json page = to_json(read_page(book, line_in(request, book).board(), {.filter = filter}));
  page["matching_games"] = count_games(book, filter);
  return page;
}

Json players(const Json& request, const Site& site) {
  constexpr size_t kMostNames = 2000;
  Book book = open_book(request, site);
  Json names = Json::array();
  for (const auto& [name, games] : player_names(book) | std::views::take(kMostNames)) {
    names.push_back({{"name", name}, {"games", games}});
  }
  return {{"players", names}};
}

// The newest of those in which the line's last move was played.
Json games_of_move(const Json& request, const Site& site) {
  constexpr size_t kMostListedGames = 50;
  Book book = open_book(request, site);
  Game line = line_in(request, book);
  if (line.moves().empty()) throw UserError("moves: give the line, up to the move to look for");
  const Point move = line.moves().back();
  line.undo();
  const std::vector<BookGame> games =
      games_with(book, MoveKey::of(line.board(), move), line.board().to_move(), filter_in(request));
  Json listed = Json::array();
  for (const BookGame& game : games | std::views::take(kMostListedGames)) {
    listed.emplace_back(to_json(game))["sgf"] = game.sgf;
  }
  return {{"count", games.size()}, {"games", listed}};
}

Json repertoire(const Json& request, const Site& site) {
  Book book = open_book(request, site);
  Json notes = Json::array();
  for (const auto& [key, note, line] : all_notes(book)) {
    if (!line || line->start() != Position()) continue;
    notes.push_back(
        {{"moves", names_of(line->moves())}, {"mark", to_string(note.mark)}, {"note", note.text}});
  }
  return {{"notes", notes}};
}

// Of the line's last move. It changes those of `mark` and `note` that are given.
Json note_on_move(const Json& request, const Site& site) {
  Book book = open_book(request, site);
  const Game line = line_in(request, book);
  if (line.moves().empty())
    throw UserError("moves: give the line, up to the move that it is about");
  const Note note = edit_note(book, line, [&](Note& edited) {
    const std::string mark = text_in(request, "mark", to_string(edited.mark));
    Note typed{.text = text_in(request, "note", edited.text)};
    // Someone else has written meanwhile, so both texts stay.
    if (text_in(request, "old_note", edited.text) != edited.text)
      typed = joined({.text = edited.text}, typed);
    edited = {.mark = located("mark", [&] { return parse_mark(mark); }), .text = typed.text};
  });
  return {{"mark", to_string(note.mark)}, {"note", note.text}};
}

Job deepen(const Json& request, const Site& site) {
  Book book = open_book(request, site);
  const Game line = line_in(request, book);
  if (line.board().is_over()) throw UserError("moves: the game is over");
  book.write([] {});  // The shipped one is refused here.
  const Model model = model_in(request, site, book.rules());
  // New entries get the effort that the book has had so far.
  std::optional<Entry> nearest = book.find(canonical_hash(line.board()));
  if (!nearest) nearest = book.find(canonical_hash(Board(book.rules())));
  const BuildPlan plan{
      .lines = {line},
      .network = make_network(model),
      .model = model.id(),
      .visits = nearest && nearest->visits > 0 ? nearest->visits : kDefaultBookVisits,
      .threads = site.threads,
      .seconds = number_in(request, "seconds", 0.01, kLongestSearchSeconds, 10)};
  return [plan, path = book.path()](const Emit& emit, const std::stop_token& stop) {
    Book own(path);
    BuildPlan stoppable = plan;
    stoppable.stop = stop;
    build_book(own, stoppable, [&](const BuildProgress& progress) {
      emit({{"positions", progress.totals.positions},
            {"searches", progress.searches},
            {"exhausted", progress.is_exhausted}});
    });
  };
}

}  // namespace

void add_book_routes(Routes& routes, const Site& site) {
  routes.answers["book"] = [&site](const Json& request) { return show(request, site); };
  routes.answers["book/note"] = [&site](const Json& request) {
    return note_on_move(request, site);
  };
  routes.answers["book/notes"] = [&site](const Json& request) { return repertoire(request, site); };
  routes.answers["book/players"] = [&site](const Json& request) { return players(request, site); };
  routes.answers["book/games"] = [&site](const Json& request) {
    return games_of_move(request, site);
  };
  routes.streams["book/deepen"] = [&site](const Json& request) { return deepen(request, site); };
}

}  // namespace ninuki

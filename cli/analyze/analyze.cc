#include "analysis/json/json_forms.h"
#include "analysis/review/chosen_moves.h"
#include "analysis/review/known_results.h"
#include "cli/analyze/analysis_text.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/games_input.h"
#include "cli/inputs/players.h"
#include "cli/inputs/proof_input.h"
#include "core/notation.h"

namespace ninuki {
namespace {

class Analyst {
 public:
  Analyst(const Arguments& arguments, const char* default_visits, const std::stop_token& stop)
      : arguments_(arguments), model_name_(arguments.text("--model").value_or("shipped")) {
    std::vector<Setting> shared = limit_settings(arguments);
    shared.push_back({.key = "threads", .value = std::to_string(arguments.threads())});
    settings_ = PlayerSettings::from(shared, arguments.settings("--set"),
                                     Setting{.key = "visits", .value = default_visits});
    limits_ = settings_.limits();
    limits_.stop = stop;
    if (const auto path = arguments.text("--book")) book_ = open_book(*path, arguments);
    rules_ = book_ ? rules_of_book(*book_, arguments) : rules_for({model_name_}, arguments);
    proofs_ = proofs_in(arguments, rules_);
  }

  void analyze_position() {
    const Game game = starting_game(arguments_, rules_);
    const Board& board = game.board();
    const auto most = static_cast<size_t>(arguments_.integer("--top", 1, kMaxPoints).value_or(10));
    const std::optional<std::string> only = arguments_.text("--only");
    Engine& engine = engine_for(rules_);
    const auto analyze_only = [&] {
      return analyze_moves(engine, board, parse_moves(*only, rules_.size), limits_);
    };
    Analysis analysis = only ? located("--only", analyze_only)
                             : analyze_any(engine, board, limits_, {.most_moves = most});
    add_proofs(analysis, game, proofs_, !only);
    if (arguments_.json()) {
      Json json = to_json(analysis);
      if (book_) {
        json.update(to_json(find_departures(*book_, game)));
        json["book"] = to_json(read_page(*book_, board));
      }
      print("{}", to_line(json));
      return;
    }
    print_analysis(board, analysis);
    if (!book_) return;
    print("");
    print_departures(game, find_departures(*book_, game));
  }

  void review_games(const std::string& file) {
    const auto out = arguments_.output(FileKind::kText);
    const auto format = static_cast<RecordFormat>(
        static_cast<int>(RecordFormat::kSgf) +
        arguments_.choice("--to", {"sgf", "go-sgf", "gui-sgf"}).value_or(0));
    std::string sgf;
    use_legal_games({file}, arguments_, rules_, [&](const Record& record, const Game& game) {
      if (limits_.stop.stop_requested()) return;
      if (book_) check_rules_of_game(*book_, record);
      const std::optional<Review> review = review_with_progress(record, game);
      if (!review) return;
      show(record, game, *review);
      Record annotated = record;
      annotate(annotated, *review);
      if (out) sgf += write_record(annotated, format);
    });
    const bool is_whole = !limits_.stop.stop_requested();
    if (!is_whole) console_.note(formatted("Stopped early, after {} game(s).", games_));
    if (sgf.empty() || !out) return;
    if (!is_whole) out->keep_old_file();
    out->commit(sgf);
    console_.note(
        formatted("Wrote {}{} game(s) to {}", is_whole ? "" : "only those ", games_, out->name()));
  }

 private:
  Engine& engine_for(const Rules& rules) {
    if (!engine_ || rules != engine_rules_) {
      engine_.emplace(
          *make_network(load_model(model_name_, rules), settings_.arithmetic, settings_.device),
          settings_.engine);
      engine_rules_ = rules;
    }
    return *engine_;
  }

  std::optional<Review> review_with_progress(const Record& record, const Game& game) {
    const auto on_move = [&](size_t done) {
      console_.show_status(static_cast<double>(done) / static_cast<double>(game.moves().size()),
                           record.where);
    };
    std::optional<Review> review = review_game(engine_for(game.board().rules()), game,
                                               record.result_of(game), limits_, on_move, proofs_);
    console_.clear_status();
    return review;
  }

  void show(const Record& record, const Game& game, const Review& review) {
    ++games_;
    const std::optional<Departures> departures =
        book_ ? std::optional(find_departures(*book_, game)) : std::nullopt;
    if (arguments_.json()) {
      for (size_t index = 0; index < review.moves.size(); ++index) {
        Json json = {{"game", games_}, {"where", record.where}};
        json.update(to_json(review, index));
        if (departures) json.update(to_json(*departures));
        print("{}", to_line(json));
      }
    } else {
      if (games_ > 1) print("");
      print_review(record, review);
      if (departures) print_departures(game, *departures);
    }
    std::cout.flush();
  }

  const Arguments& arguments_;
  std::string model_name_;
  PlayerSettings settings_;
  Limits limits_;
  std::optional<Book> book_;
  Rules rules_;
  ProofGuide proofs_;
  std::optional<Engine> engine_;
  Rules engine_rules_;
  Console console_;
  int64_t games_ = 0;
};

void run_analyze(const Arguments& arguments) {
  const Interrupt interrupt;
  const std::optional<std::string> file = arguments.text("FILE");
  if (file.has_value() == (arguments.has("--moves") || arguments.has("--position"))) {
    throw UserError("give either a position, with --moves or --position, or a FILE of games");
  }
  if (!file && arguments.has("--out"))
    throw UserError("--out annotates games; give a FILE of them");
  if (file && arguments.has("--only")) throw UserError("--only is for a position, not a FILE");
  Analyst analyst(arguments, file ? "5000" : "50000", interrupt.token());
  if (file) {
    analyst.review_games(*file);
  } else {
    analyst.analyze_position();
  }
}

}  // namespace

Command analyze_command() {
  return {
      .name = "analyze",
      .summary = "Analyse a position, or every move of the games in a file",
      .example = "analyze --moves \"K10 L9 M13\"",
      .options = {{"FILE", "", "Games, in any format that `convert` reads"},
                  {"--moves", "MOVES", "The game so far"},
                  position_option(),
                  {"--visits", "N", "For each position; default 50000, or 5000 in a file"},
                  {"--seconds", "S", "Or so many seconds for each"},
                  {"--top", "N", "The most moves to list; default 10"},
                  {"--only", "MOVES", "Search these moves alone, each with an equal share"},
                  proof_option("Show the lines of these proofs as proved"),
                  {"--book", "BOOK", "Say where the moves left this book and its repertoire"},
                  {"--out", "SGF", "Write the games back with comments and better lines"},
                  {"--to", "FORMAT", "For --out: sgf, or gui-sgf for GoGui and Sabaki, or go-sgf"},
                  model_option(),
                  {"--set", "KEY=VALUE", "A search key", kRepeated}},
      .run = run_analyze};
}

}  // namespace ninuki

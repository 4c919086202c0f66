#include <iostream>
#include <random>

#include "analysis/book/page.h"
#include "analysis/review/known_results.h"
#include "arena/gtp/gtp_server.h"
#include "base/version.h"
#include "cli/common/commands.h"
#include "cli/inputs/book_input.h"
#include "cli/inputs/players.h"
#include "cli/inputs/proof_input.h"

namespace ninuki {
namespace {

// Plays from proofs, or else from the book, for as long as they have a move.
class PreparedPlayer : public Player {
 public:
  PreparedPlayer(ProofGuide proofs, std::optional<Book> book, std::unique_ptr<Player> searcher)
      : proofs_(std::move(proofs)), book_(std::move(book)), searcher_(std::move(searcher)) {}

  void start_game(const Game& game, const Limits& limits) override {
    searcher_->start_game(game, limits);
  }
  Point choose_move(const Game& game, const Limits& limits) override {
    std::optional<Point> move = proofs_.place_of(game).value_or(ProofPlace()).move;
    if (!move && book_) move = book_move(*book_, game.board());
    return move ? *move : searcher_->choose_move(game, limits);
  }
  Analysis analyze(const Game& game, const Limits& limits,
                   const AnalysisOptions& options) override {
    const auto with_proofs = [&](Analysis analysis) {
      add_proofs(analysis, game, proofs_, options.left_out.empty());
      return analysis;
    };
    AnalysisOptions own = options;
    if (options.report)
      own.report = [&](const Analysis& found) { options.report(with_proofs(found)); };
    return with_proofs(searcher_->analyze(game, limits, own));
  }

 private:
  ProofGuide proofs_;
  std::optional<Book> book_;
  std::unique_ptr<Player> searcher_;
};

void run_gtp(const Arguments& arguments) {
  std::vector<Setting> shared = limit_settings(arguments);
  shared.push_back({.key = "threads", .value = std::to_string(arguments.threads())});
  const PlayerSettings settings = PlayerSettings::from(shared, arguments.settings("--set"), {});
  const std::string name = arguments.text("--model").value_or("shipped");
  std::optional<Book> book;
  if (const auto path = arguments.text("--book")) book = open_book(*path, arguments);
  const Rules rules = book ? rules_of_book(*book, arguments) : rules_for({name}, arguments);
  const Game start = starting_game(arguments, rules);
  const Model model = load_model(name, rules);
  const std::optional<std::string> step = arguments.text("--step");
  if (step && !limit_settings(arguments).empty()) {
    throw UserError("--step has limits of its own; leave out --visits, --seconds and --clock");
  }
  const uint64_t seed = arguments.has("--seed") ? arguments.seed() : std::random_device()();
  const Entrant entrant =
      step ? Entrant::at_level("step:" + *step, model, seed) : Entrant::from_model(name, model);
  PreparedPlayer player(proofs_in(arguments, rules), std::move(book),
                        entrant.make_player(settings));
  GtpServer(player, start, settings.limits(), kProgramVersion).serve(std::cin, std::cout);
}

}  // namespace

Command gtp_command() {
  return {.name = "gtp",
          .summary = "Play over the Go Text Protocol, for GoGui and other programs",
          .example = "gtp --model runs/quick --seconds 1",
          .options = with_limits({model_option(),
                                  {"--book", "BOOK", "Play from this book while it has a move"},
                                  proof_option("Play the winner's moves of these proofs"),
                                  {"--step", "N", "Play as this step of the ladder does"},
                                  {"--set", "KEY=VALUE", "A search key", kRepeated},
                                  position_option()}),
          .run = run_gtp};
}

}  // namespace ninuki

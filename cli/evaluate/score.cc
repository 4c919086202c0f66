#include "analysis/review/record_score.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/games_input.h"
#include "cli/inputs/players.h"

namespace ninuki {
namespace {

double ratio(double part, int64_t whole) { return part / static_cast<double>(whole); }

void run_score(const Arguments& arguments) {
  const std::string file = arguments.required("RECORDS");
  const std::string name = arguments.required("MODEL");
  std::unique_ptr<Evaluator> evaluator;
  RecordScore score;
  const auto add = [&](const Record& record, const Game& game) {
    const Rules& rules = game.board().rules();
    if (!evaluator) evaluator = make_network(load_model(name, rules))->make_evaluator();
    score.add_game(Board(rules, record.start), record.moves, record.result, *evaluator);
  };
  const size_t left_out = use_legal_games({file}, arguments, rules_for({name}, arguments), add);
  if (score.positions == 0) throw UserError("{}: no moves to score; give a file of games", file);

  const double top1 = ratio(static_cast<double>(score.first_choices), score.positions);
  const double top5 = ratio(static_cast<double>(score.among_five), score.positions);
  const double loss = ratio(score.value_loss_sum, score.valued_positions);
  const double foreseen =
      ratio(static_cast<double>(score.winners_foreseen), score.valued_positions);
  if (arguments.json()) {
    print("{}", to_line({{"positions", score.positions},
                         {"top1", rounded(top1, 4)},
                         {"top5", rounded(top5, 4)},
                         {"value_loss", rounded(loss, 4)},
                         {"value_accuracy", rounded(foreseen, 4)},
                         {"games", score.games},
                         {"games_left_out", left_out}}));
    return;
  }
  print("{} positions from {} games", score.positions, score.games);
  print("The move played is the first choice in {}, and among the first five in {}.", percent(top1),
        percent(top5));
  if (score.valued_positions == 0) {
    print("No game has a result to judge the value by.");
  } else {
    print("The value favours the winner in {}. Its loss is {:.3f}; a coin's is 0.693.",
          percent(foreseen), loss);
  }
}

}  // namespace

Command score_command() {
  return {.name = "score",
          .summary = "Compare a network with the moves and results of recorded games",
          .example = "score runs/pente games.pgn",
          .options = {{"MODEL", "", "A model file, a run, RUN@N or shipped", kRequired},
                      {"RECORDS", "", "Move lists, PGN, SGF or a match's games.jsonl", kRequired}},
          .run = run_score};
}

}  // namespace ninuki

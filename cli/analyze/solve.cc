#include "analysis/json/search_json.h"
#include "cli/analyze/checking.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/common/interrupt.h"
#include "cli/inputs/players.h"
#include "core/notation.h"
#include "solver/threats/solver.h"

namespace ninuki {
namespace {

void print_solution(const Solution& solution, const Board& board) {
  const std::string side = to_string(board.to_move());
  if (solution.win) {
    print("A forced win for {}, found in {} nodes. Against the longest defence:\n{}", side,
          solution.nodes, to_string(solution.win->line));
    return;
  }
  const char* why = "Time ran out; --seconds gives more.";
  if (solution.end == Solution::End::kMemory) why = "Memory ran out; --memory gives more.";
  if (solution.end == Solution::End::kExhausted)
    why = "Its threats ran out, though a quiet move may still win.";
  print("No forced win found for {} in {} nodes. {}", side, solution.nodes, why);
}

void run_solve(const Arguments& arguments) {
  const Interrupt interrupt;
  if (!arguments.has("--moves") && !arguments.has("--position")) {
    throw UserError("give the position to solve, with --moves or --position");
  }
  const std::string name = arguments.text("--model").value_or("shipped");
  const Rules rules = rules_for({name}, arguments);
  const Board board = starting_game(arguments, rules).board();
  if (board.is_over()) throw UserError("--moves: the game is over; leave out its last moves");
  const auto out = arguments.output(FileKind::kProof);
  const SolverConfig config{
      .threads = arguments.threads(),
      .memory_mb = static_cast<int>(arguments.integer("--memory", 1, 1'000'000).value_or(1024))};
  const Limits limits{.seconds = arguments.number("--seconds", 0, 1e7).value_or(10),
                      .stop = interrupt.token()};

  const Solution solution = solve(board, *make_network(load_model(name, rules)), config, limits);
  if (solution.win && out) {
    const ProofCheck check = check_proof(solution.win->proof);
    if (!check.is_valid) throw std::logic_error("the solver's proof is wrong: " + flaw_of(check));
    out->commit(solution.win->proof.encode());
  }
  if (arguments.json()) {
    print("{}", to_line(to_json(solution)));
    return;
  }
  print_solution(solution, board);
  if (solution.win && out) print("The proof is in {}; `verify` checks it.", out->name());
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .summary = "Look for a forced win for the side to move",
          .example = "solve --moves \"K10 K11 M10 A1 L12 A19\" --out win.proof",
          .options = {{"--moves", "MOVES", "The game so far"},
                      position_option(),
                      {"--seconds", "S", "How long to look; default 10"},
                      {"--memory", "MB", "The most that the search may hold; default 1024"},
                      {"--out", "PROOF", "Write the proof here, if one is found"},
                      model_option()},
          .run = run_solve};
}

}  // namespace ninuki

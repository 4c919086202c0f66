#include "analysis/json/search_json.h"
#include "base/output_file.h"
#include "base/parallel.h"
#include "core/notation.h"
#include "python/bindings.h"
#include "python/contender.h"
#include "python/long_work.h"

namespace ninuki::python {
namespace {

constexpr int64_t kDefaultVisits = 50'000;

Limits limits_of(std::optional<int64_t> visits, std::optional<double> seconds) {
  if (visits) check_range("visits", *visits, 1, 1'000'000'000);
  if (seconds && (std::isnan(*seconds) || *seconds <= 0 || *seconds > 1e7)) {
    throw UserError("seconds: {} is not above 0 and at most 10000000", *seconds);
  }
  return {.visits = visits, .seconds = seconds};
}

// An engine for whatever board it is shown.
class BoardEngine {
 public:
  BoardEngine(const PlayerArgument& player, const nb::kwargs& keys) : contender_(player) {
    // So that an answer does not depend on the questions before it.
    config_.reuse_tree = false;
    Fields fields;
    config_.declare(fields);
    fields.apply(settings_of(keys, "Engine"));
  }

  Dict analyze(const Game& game, std::optional<int64_t> visits, std::optional<double> seconds,
               int top) {
    check_range("top", top, 1, kMaxPoints);
    const Board board = game.board();
    Analysis analysis{.to_move = board.to_move(), .proof = Proof::of_finished_game(board)};
    analysis.value = analysis.proof.value();
    if (!board.is_over()) {
      search(board, visits, seconds, [&](Engine& engine, const Limits& limits) {
        analysis = engine.analyze(board, limits, {.most_moves = static_cast<size_t>(top)});
      });
    }
    return to_dict(to_json(analysis));
  }

  std::string best_move(const Game& game, std::optional<int64_t> visits,
                        std::optional<double> seconds) {
    const Board board = game.board();
    if (board.is_over()) throw UserError("the game is over");
    Point move;
    search(board, visits, seconds,
           [&](Engine& engine, const Limits& limits) { move = engine.think(board, limits).move; });
    return to_string(move);
  }

 private:
  void search(const Board& board, std::optional<int64_t> visits, std::optional<double> seconds,
              const std::function<void(Engine&, const Limits&)>& use) {
    const InUse in_use(is_in_use_, "Engine");
    Limits limits = limits_of(visits || seconds ? visits : kDefaultVisits, seconds);
    run_interruptibly([&](const std::stop_token& stop) {
      std::unique_ptr<Engine> engine = std::move(engine_);
      if (!engine || board.rules() != rules_) {
        engine = std::make_unique<Engine>(*contender_.network_for(board.rules()), config_);
        rules_ = board.rules();
      }
      limits.stop = stop;
      use(*engine, limits);
      // It is not kept after an exception, nor with answers that a function may since have changed.
      if (!contender_.is_function()) engine_ = std::move(engine);
    });
  }

  Contender contender_;
  EngineConfig config_;
  std::unique_ptr<Engine> engine_;
  Rules rules_;
  bool is_in_use_ = false;
};

Dict solve_board(const Game& game, const PlayerArgument& player, double seconds, int threads,
                 int memory_mb, const std::optional<Path>& out) {
  check_range("threads", threads, 1, kMostThreads);
  check_range("memory_mb", memory_mb, 1, 1'000'000);
  const Board board = game.board();
  if (board.is_over()) throw UserError("the game is over");
  Limits limits = limits_of(std::nullopt, seconds);
  Solution solution;
  run_interruptibly([&](const std::stop_token& stop) {
    std::optional<OutputFile> file;
    if (out) file.emplace(*out, FileKind::kProof);
    limits.stop = stop;
    solution = solve(board, *Contender(player).network_for(board.rules()),
                     {.threads = threads, .memory_mb = memory_mb}, limits);
    if (solution.win && file) file->commit(solution.win->proof.encode());
  });
  return to_dict(to_json(solution));
}

}  // namespace

void bind_search(nb::module_& module) {
  nb::class_<BoardEngine>(module, "Engine", "A search, guided by a Model or a Network.")
      .def(nb::init<const PlayerArgument&, const nb::kwargs&>(), "model"_a = "shipped", "keys"_a,
           "`keys` are those of `analyze --set`, such as threads=2.")
      .def(
          "analyze", &BoardEngine::analyze, "board"_a, nb::kw_only(), "visits"_a = nb::none(),
          "seconds"_a = nb::none(), "top"_a = 10,
          "What `analyze --json` prints. It stops at the first limit; with none, at 50,000 visits.")
      .def("best_move", &BoardEngine::best_move, "board"_a, nb::kw_only(), "visits"_a = nb::none(),
           "seconds"_a = nb::none(), "The move that it would play in a match.");
  module.def(
      "solve", solve_board, "board"_a, nb::kw_only(), "model"_a = "shipped", "seconds"_a = 10.0,
      "threads"_a = 1, "memory_mb"_a = SolverConfig().memory_mb, "out"_a = nb::none(),
      "Looks for a forced win, and returns what `solve --json` prints. A proof goes to `out`.");
}

}  // namespace ninuki::python

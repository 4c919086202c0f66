#include "cli/analyze/checking.h"
#include "cli/common/commands.h"
#include "cli/inputs/players.h"
#include "cli/inputs/stopping.h"
#include "core/notation.h"
#include "selfplay/broker/prover_endpoint.h"
#include "solver/store/pieces.h"

namespace ninuki {
namespace {

Rules rules_of(const Path& store, const std::string& model, const Arguments& arguments) {
  const bool is_store = kind_of_file(store) == FileKind::kStore;
  return is_store ? arguments.rules(ProofStore(store).rules()) : rules_for({model}, arguments);
}

std::string describe(const ProverStatus& status) {
  return formatted("{} positions proved, {} open, perhaps {} of CPU time left, or far more",
                   status.saved.positions, status.outlook.open,
                   clock_time(status.outlook.seconds_left));
}

// With no --base, an empty proof.
PositionProof base_of(const Arguments& arguments, ProofStore& store) {
  const std::optional<std::string> base = arguments.text("--base");
  if (!base) return {};
  PositionProof proof = PositionProof::load_as_base(*base);
  if (const auto out = arguments.text("--out")) {
    const Path beside = Path(*out).parent_path() / Path(*base).filename();
    if (!exists(beside) || !equivalent(beside, *base)) {
      throw UserError("--out: it must be in the folder of its base, {}", *base);
    }
  }
  import_wins(store, proof, *base);
  return proof;
}

std::optional<Point> move_to_try(const Arguments& arguments, Game game) {
  const std::optional<std::string> word = arguments.text("--try");
  if (!word) return std::nullopt;
  return located("--try", [&] {
    const std::vector<Point> moves = parse_moves(*word, game.board().rules().size);
    if (moves.size() != 1) throw UserError("give one move");
    game.play(moves.front());
    return moves.front();
  });
}

ProverStatus work_on(ProofStore& store, const Board& board, const Model& model,
                     const Advice& advice, const Arguments& arguments, const Interrupt& interrupt) {
  const Stopping stopping = stopping_of(arguments, "positions", {});
  const auto network = make_network(model);
  Console console;
  Prover prover(store, board, *network, advice);
  std::optional<ProverEndpoint> endpoint;
  if (const auto url = arguments.text("--broker")) {
    endpoint.emplace(located("--broker", [&] { return BrokerAddress::parse(*url); }), prover,
                     store.rules(), model.encode(),
                     [&](const std::string& message) { console.note(message); });
  }
  const Stopwatch clock;
  const auto goes_on = [&](const ProverStatus& status) {
    if (endpoint) endpoint->check();
    const auto& line = status.outlook.line;
    console.show_status({}, describe(status) +
                                (endpoint ? formatted(", {} workers", endpoint->workers()) : "") +
                                (line.empty() ? "" : "; at " + to_string(line)));
    const auto has_reached = [](auto now, const auto& goal) { return goal && now >= *goal; };
    return !interrupt.has_come() && !has_reached(clock.seconds(), stopping.more_seconds) &&
           !has_reached(status.saved.positions, stopping.total_count) &&
           !has_reached(status.saved.cpu_seconds, stopping.total_cpu_seconds);
  };
  const ProverStatus status =
      prover.run(arguments.threads(), !arguments.has("--workers-only"), goes_on);
  if (endpoint) endpoint->close();
  return status;
}

void run_prove(const Arguments& arguments) {
  const Interrupt interrupt;
  if (arguments.has("--workers-only") && !arguments.has("--broker")) {
    throw UserError("--workers-only needs --broker");
  }
  if (arguments.has("--small") && !arguments.has("--out")) throw UserError("--small needs --out");
  const Path path = arguments.required("STORE");
  const std::string name = arguments.text("--model").value_or("shipped");
  const Rules rules = rules_of(path, name, arguments);
  const Game game = starting_game(arguments, rules);
  const Board& board = game.board();
  if (board.is_over()) throw UserError("--moves: the game is over; leave out its last moves");
  Advice advice{.like = {}, .move = move_to_try(arguments, game)};
  const Model model = load_model(name, rules);
  ProofStore store(path, rules);
  const auto out = arguments.output(FileKind::kProof);
  for (const std::string& other : arguments.all("--with")) import_wins(store, other);
  PositionProof base = base_of(arguments, store);
  if (base.base) advice.like = base.position;

  const double spent_before = store.totals().cpu_seconds;
  const ProverStatus status = work_on(store, board, model, advice, arguments, interrupt);
  const auto& won = status.outlook.won;
  Json result = {{"winner", won ? Json(to_string(won->winner)) : Json()},
                 {"positions", status.saved.positions},
                 {"open", status.outlook.open},
                 {"estimate", rounded(status.outlook.seconds_left, 0)},
                 {"searched", status.saved.searched},
                 {"cpu_seconds", rounded(status.saved.cpu_seconds - spent_before, 2)}};
  if (won && out) {
    PositionProof whole = assemble_proof(store, *won, std::move(base));
    const Stopwatch cpu(Stopwatch::Kind::kProcessCpu);
    const bool wants_small = arguments.has("--small");
    const PositionProof proof =
        write_checked(std::move(whole), wants_small, *out, arguments.threads(), interrupt);
    if (wants_small != (proof.fours > 0)) {
      Console().note(wants_small ? "It is written whole, as it does not pass without its fours."
                                 : "It is written small, as the store lacks some of its fours.");
    }
    result.update({{"steps", proof.strategy.count_from(proof.first)},
                   {"longest", proof.most_moves()},
                   {"check_seconds", rounded(cpu.seconds(), 2)}});
  }
  std::string verdict = "Not yet proved: " + describe(status) + ". The same command goes on.";
  if (status.outlook.is_exhausted) verdict = "Neither side has a win that the prover can find.";
  if (won) {
    verdict = formatted("Proved: {} wins. {}", side_name(won->winner, rules),
                        out ? formatted("The proof is checked, and in {}.", out->name())
                            : "--out checks the proof and writes it.");
  }
  report(arguments, result, "{}", verdict);
}

}  // namespace

Command prove_command() {
  return {
      .name = "prove",
      .summary = "Prove who wins a position, with quiet moves too",
      .example = "prove ninuki.store --moves \"K10 T19 M10 L10\" --out win.proof",
      .options = {{"STORE", "", "Keeps the work, for any number of positions", kRequired},
                  {"--moves", "MOVES", "The game so far; default: the empty board"},
                  position_option(),
                  {"--minutes", "N", "Stop after so long; default: when it is proved"},
                  {"--until", "KEY=N", "Stop at the store's positions=N or cpu-minutes=N",
                   kRepeated},
                  {"--out", "PROOF", "Once it is proved, check the proof and write it here"},
                  {"--small", "", "Leave the last fours out of it; slower to check", kSwitch},
                  {"--with", "FILE", "First take in a proof, or another store", kRepeated},
                  {"--base", "PROOF", "Follow this proof, and write only what differs from it"},
                  {"--try", "MOVE", "Keep to this first move, unless it is refuted"},
                  {"--broker", "URL", "Give jobs to each `worker` on this Valkey server"},
                  {"--workers-only", "", "Run no jobs here, and only check the workers'", kSwitch},
                  model_option()},
      .run = run_prove};
}

}  // namespace ninuki

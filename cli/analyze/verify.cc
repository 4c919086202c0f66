#include "cli/analyze/checking.h"
#include "cli/common/commands.h"
#include "core/notation.h"

namespace ninuki {
namespace {

void verify(const std::string& path, const Arguments& arguments, const Interrupt& interrupt) {
  const Stopwatch cpu(Stopwatch::Kind::kProcessCpu);
  const PositionProof proof = PositionProof::load(path);
  if (const Rules asked = arguments.rules(proof.rules); asked != proof.rules) {
    throw UserError("{}: the proof is for {}, and says nothing of {}", path,
                    proof.rules.to_string(), asked.to_string());
  }
  const Defences defences = arguments.has("--one-by-one") ? Defences::kOneByOne : Defences::kInBulk;
  const ProofCheck check =
      check_showing_progress(proof, path, arguments.threads(), defences, interrupt);
  const std::string position = position_text(proof.position, proof.rules.size);
  if (arguments.json()) {
    print("{}", to_line({{"valid", check.is_valid},
                         {"defences", check.defences},
                         {"flaw", check.is_valid ? Json() : Json(flaw_of(check))},
                         {"winner", to_string(proof.winner)},
                         {"rules", proof.rules.to_string()},
                         {"position", position},
                         {"file", path},
                         {"steps", proof.strategy.count_from(proof.first)},
                         {"longest", proof.most_moves()},
                         {"cpu_seconds", rounded(cpu.seconds(), 2)}}));
  } else if (check.is_valid) {
    print("Valid: {} wins under {} against all defences, in at most {} moves.\n  {}: from {}",
          side_name(proof.winner, proof.rules), proof.rules.to_string(), proof.most_moves(), path,
          position);
  }
  std::cout.flush();
  if (!check.is_valid) throw UserError("{}: not a valid proof: {}", path, flaw_of(check));
}

void run_verify(const Arguments& arguments) {
  const Interrupt interrupt;
  for (const std::string& path : arguments.all("PROOF")) verify(path, arguments, interrupt);
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Check written proofs against every legal defence",
          .example = "verify proofs/ninuki/*.proof",
          .options = {{"PROOF", "", "As prove --out or solve --out writes it", kAtLeastOne},
                      {"--one-by-one", "", "Answer no defences in bulk; far slower", kSwitch}},
          .run = run_verify};
}

}  // namespace ninuki

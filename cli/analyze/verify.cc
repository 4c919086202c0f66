#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "core/notation.h"
#include "solver/proof/win_proof.h"

namespace ninuki {
namespace {

void run(const Arguments& arguments) {
  const std::string path = arguments.required("PROOF");
  const WinProof proof = WinProof::load(path);
  if (const Rules asked = arguments.rules(proof.rules); asked != proof.rules) {
    throw UserError("{}: the proof is for {}, and says nothing of {}", path,
                    proof.rules.to_string(), asked.to_string());
  }
  const ProofCheck check = check_proof(proof);
  const std::string flaw = formatted("after {}, {}", to_string(check.failing_line), check.flaw);
  if (arguments.json()) {
    print("{}", to_line({{"valid", check.is_valid},
                         {"defences", check.defences},
                         {"flaw", check.is_valid ? Json() : Json(flaw)}}));
  } else if (check.is_valid) {
    print("Valid: {} wins under {} against all {} defences.", to_string(proof.position.to_move),
          proof.rules.to_string(), check.defences);
  }
  if (!check.is_valid) throw UserError("{}: not a valid proof: {}", path, flaw);
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Check a written proof against every legal defence",
          .example = "verify win.proof",
          .options = {{"PROOF", "", "As solve --out writes it", kRequired}},
          .run = run};
}

}  // namespace ninuki

#include "cli/analyze/checking.h"

#include "core/notation.h"
#include "solver/proof/small_proof.h"

namespace ninuki {

ProofCheck check_showing_progress(const PositionProof& proof, const std::string& name, int threads,
                                  Defences defences, const Interrupt& interrupt) {
  Console console;
  const std::optional<ProofCheck> check =
      check_on_threads(proof, threads, defences, [&](double share) {
        console.show_status(share, "checking " + name);
        return !interrupt.has_come();
      });
  if (!check) throw std::runtime_error(formatted("{}: stopped before it was checked", name));
  return *check;
}

std::string flaw_of(const ProofCheck& check) {
  return formatted("after {}, {}", to_string(check.failing_line), check.flaw);
}

PositionProof write_checked(PositionProof proof, bool wants_small, OutputFile& out, int threads,
                            const Interrupt& interrupt) {
  std::string flaw;
  for (const bool is_small : {wants_small, !wants_small}) {
    std::optional<PositionProof> small;
    PositionProof& form = is_small ? small.emplace(made_small(proof)) : proof;
    const ProofCheck check =
        check_showing_progress(form, out.name(), threads, Defences::kInBulk, interrupt);
    if (check.is_valid) {
      out.commit(form.encode());
      return std::move(form);
    }
    if (flaw.empty()) flaw = flaw_of(check);
  }
  throw std::runtime_error(
      formatted("{}: not written, as the proof is wrong: {}. If the store took in a file, "
                "`verify` that; otherwise please report this",
                out.name(), flaw));
}

}  // namespace ninuki

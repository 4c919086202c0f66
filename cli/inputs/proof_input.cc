#include "cli/inputs/proof_input.h"

#include <future>
#include <set>

namespace ninuki {
namespace {

std::set<Path> files_of(const Path& path) {
  if (!is_directory(path)) return {path};
  std::set<Path> files;
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    if (entry.path().extension() == ".proof") files.insert(entry.path());
  }
  if (files.empty()) throw UserError("{}: a folder with no .proof file in it", path.string());
  return files;
}

}  // namespace

Option proof_option(const std::string& help) {
  return {"--proof", "PROOF...", help, Option::Kind::kList};
}

ProofGuide proofs_in(const Arguments& arguments, const Rules& rules) {
  ProofGuide guide;
  for (const std::string& name : arguments.all("--proof")) {
    for (const Path& path : files_of(name)) {
      const PositionProof proof = PositionProof::load_claim(path);
      if (proof.rules != rules) {
        throw UserError("{}: the proof is for {}, not {}; choose with --rules", path.string(),
                        proof.rules.to_string(), rules.to_string());
      }
      const std::shared_future whole = std::async(std::launch::deferred, PositionProof::load, path);
      guide.add(proof, [whole]() -> const PositionProof& { return whole.get(); });
    }
  }
  return guide;
}

}  // namespace ninuki

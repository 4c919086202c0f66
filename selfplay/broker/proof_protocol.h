// What a prover and its workers put on the broker. docs/scaling.md lists the keys.
#pragma once

#include <string>
#include <string_view>

#include "solver/prover/job.h"

namespace ninuki {

inline constexpr int kProofProtocolVersion = 1;

// Expires unless the prover keeps it up: the version, the prover's name, and the rules.
inline constexpr const char* kProverKey = "ninuki:prover";
inline std::string prover_key(const std::string& prover, const std::string& part) {
  return "ninuki:prover:" + prover + ":" + part;
}
// Whoever has been silent for so long is taken to be gone.
inline constexpr int kSilentSeconds = 5;

struct NumberedJob {
  int64_t number = 0;
  ProofJob job;

  std::string encode(int size) const;
  // Bytes that are malformed are a user error, here and below.
  static NumberedJob decode(std::string_view bytes, int size);
};

// Without its zone, which the prover would not believe.
struct NumberedResult {
  int64_t number = 0;
  JobResult result;

  std::string encode() const;
  static NumberedResult decode(std::string_view bytes);
};

}  // namespace ninuki

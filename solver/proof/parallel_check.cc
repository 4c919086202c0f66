#include "solver/proof/parallel_check.h"

#include <mutex>

#include "base/parallel.h"

namespace ninuki {
namespace {

constexpr float kHeaviestClaim = 1e5;  // About a second.

}  // namespace

std::optional<ProofCheck> check_on_threads(const PositionProof& proof, int threads,
                                           Defences defences,
                                           const std::function<bool(double)>& goes_on) {
  std::deque<Checker> checkers;
  for (int thread = 0; thread < threads; ++thread) checkers.emplace_back(proof, defences);
  std::vector<Claim> claims;
  ProofCheck verdict = checkers.front().check_top(proof.first, kHeaviestClaim, claims);
  const auto weight_of = [&](const Claim& claim) { return proof.strategy[claim.step].weight; };
  double total = 0;
  for (const Claim& claim : claims) total += weight_of(claim);

  std::mutex mutex;
  size_t next = 0;
  double done = 0;
  bool is_stopped = false;
  run_on_threads(threads, [&](int thread) {
    std::unique_lock lock(mutex);
    if (next == claims.size() || !verdict.is_valid || is_stopped) return false;
    const Claim& claim = claims[next++];
    lock.unlock();
    const ProofCheck part = checkers[thread].check(claim);
    lock.lock();
    const int64_t tried = verdict.defences + part.defences;
    if (verdict.is_valid && !part.is_valid) verdict = part;
    verdict.defences = tried;
    done += weight_of(claim);
    is_stopped |= !goes_on(done / total);
    return true;
  });
  return is_stopped && verdict.is_valid ? std::nullopt : std::optional(verdict);
}

}  // namespace ninuki

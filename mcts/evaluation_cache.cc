#include "mcts/evaluation_cache.h"

#include <bit>
#include <cstring>
#include <vector>

namespace ninuki {
namespace {

// The rules that a network can see are the board's size and the pairs to go.
uint64_t key_of(const Board& board) {
  return board.hash() + static_cast<uint64_t>(8 * board.rules().size + board.rules().pairs_to_win);
}

// An Evaluation without initializers, so that entries not yet used touch no memory.
struct Entry {
  uint64_t key;
  float value;
  float far_logit;
  int count;
  std::array<std::byte, kMaxPoints * (sizeof(float) + sizeof(Point))> logits_then_points;

  void keep(uint64_t its_key, const Evaluation& from) {
    key = its_key;
    value = from.value;
    far_logit = from.far_logit;
    count = from.count;
    std::memcpy(logits_then_points.data(), from.logits.data(), count * sizeof(float));
    std::memcpy(logits_then_points.data() + count * sizeof(float), from.points.data(),
                count * sizeof(Point));
  }

  void recall(Evaluation& into) const {
    into.value = value;
    into.far_logit = far_logit;
    into.count = count;
    std::memcpy(into.logits.data(), logits_then_points.data(), count * sizeof(float));
    std::memcpy(static_cast<void*>(into.points.data()),
                logits_then_points.data() + count * sizeof(float), count * sizeof(Point));
  }
};

// Entries are written round a ring, and found through a hash table of their places.
class CachingEvaluator : public EvaluationCache {
 public:
  CachingEvaluator(std::unique_ptr<Evaluator> evaluator, size_t entries)
      : evaluator_(std::move(evaluator)),
        size_(entries),
        ring_(std::make_unique_for_overwrite<Entry[]>(entries)),
        places_(std::bit_ceil(4 * entries)) {}

  int preferred_batch() const override { return evaluator_->preferred_batch(); }

  bool recall(const Request& request) override {
    const uint64_t key = key_of(*request.board);
    const Entry* entry = place_of(key);
    if (entry == nullptr || entry->key != key) return false;
    entry->recall(*request.result);
    return true;
  }

  void evaluate(std::span<const Request> requests) override {
    misses_.clear();
    for (const Request& request : requests) {
      if (!recall(request)) misses_.push_back(request);
    }
    if (!misses_.empty()) evaluator_->evaluate(misses_);
    for (const Request& request : misses_) {
      const uint64_t key = key_of(*request.board);
      Entry& entry = ring_[written_++ % size_];
      entry.keep(key, *request.result);
      place_of(key) = &entry;
    }
  }

 private:
  const Entry*& place_of(uint64_t key) { return places_[key & (places_.size() - 1)]; }

  std::unique_ptr<Evaluator> evaluator_;
  size_t size_;
  size_t written_ = 0;
  std::unique_ptr<Entry[]> ring_;
  std::vector<const Entry*> places_;
  std::vector<Request> misses_;
};

}  // namespace

std::unique_ptr<Evaluator> with_cache(std::unique_ptr<Evaluator> evaluator, int entries) {
  if (entries == 0) return evaluator;
  return make_cache(std::move(evaluator), entries);
}

std::unique_ptr<EvaluationCache> make_cache(std::unique_ptr<Evaluator> evaluator, int entries) {
  return std::make_unique<CachingEvaluator>(std::move(evaluator), entries);
}

}  // namespace ninuki

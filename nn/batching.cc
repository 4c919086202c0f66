#include "nn/batching.h"

#include <condition_variable>
#include <mutex>
#include <vector>

namespace ninuki {
namespace {

using Requests = std::span<const Evaluator::Request>;

class Pool {
 public:
  Pool(const Batching& batching, RunBatch run) : batching_(batching), run_(std::move(run)) {}

  const Batching& batching() const { return batching_; }

  void count_evaluators(int change) {
    const std::scoped_lock lock(mutex_);
    evaluators_ += change;
  }

  BatchCounts counts() {
    const std::scoped_lock lock(mutex_);
    return counts_;
  }

  void evaluate(Requests requests) {
    std::unique_lock lock(mutex_);
    const bool joins =
        open_ && std::ssize(open_->requests) + std::ssize(requests) <= batching_.batch;
    const std::shared_ptr<Batch> batch = joins ? open_ : std::make_shared<Batch>();
    batch->requests.insert(batch->requests.end(), requests.begin(), requests.end());
    ++busy_evaluators_;
    if (joins) {
      if (is_ready(*batch)) close_batch();
      changed_.wait(lock, [&] { return batch->is_done; });
    } else {
      lead(batch, lock);
    }
    --busy_evaluators_;
    if (batch->failure) std::rethrow_exception(batch->failure);
  }

 private:
  struct Batch {
    std::vector<Evaluator::Request> requests;
    bool is_done = false;
    std::exception_ptr failure;
  };

  bool is_ready(const Batch& batch) const {
    return 4 * std::ssize(batch.requests) >= 3 * int64_t{batching_.batch} ||
           busy_evaluators_ >= evaluators_;
  }

  void close_batch() {
    open_ = nullptr;
    changed_.notify_all();
  }

  void lead(const std::shared_ptr<Batch>& batch, std::unique_lock<std::mutex>& lock) {
    if (open_ && busy_evaluators_ >= evaluators_) close_batch();
    if (!open_ && !is_ready(*batch)) {
      open_ = batch;
      if (!changed_.wait_for(lock, batching_.deadline, [&] { return open_ != batch; })) {
        open_ = nullptr;
      }
    }
    lock.unlock();
    try {
      run_in_parts(batch->requests);
    } catch (...) {
      batch->failure = std::current_exception();
    }
    lock.lock();
    batch->is_done = true;
    changed_.notify_all();
  }

  void run_in_parts(Requests rest) {
    while (!rest.empty()) {
      const int size = rest.front().board->rules().size;
      int count = 1;
      while (count < std::min<int64_t>(batching_.batch, std::ssize(rest)) &&
             rest[count].board->rules().size == size) {
        ++count;
      }
      run_(rest.first(count));
      rest = rest.subspan(count);
      const std::scoped_lock lock(mutex_);
      counts_.positions += count;
      counts_.places += batching_.batch;
    }
  }

  const Batching batching_;
  const RunBatch run_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<Batch> open_;
  int evaluators_ = 0;
  int busy_evaluators_ = 0;
  BatchCounts counts_;
};

class PoolingEvaluator : public Evaluator {
 public:
  explicit PoolingEvaluator(std::shared_ptr<Pool> pool) : pool_(std::move(pool)) {
    pool_->count_evaluators(1);
  }
  PoolingEvaluator(const PoolingEvaluator&) = delete;
  PoolingEvaluator& operator=(const PoolingEvaluator&) = delete;
  ~PoolingEvaluator() override { pool_->count_evaluators(-1); }

  int preferred_batch() const override { return pool_->batching().per_thread; }
  void evaluate(Requests requests) override { pool_->evaluate(requests); }

 private:
  std::shared_ptr<Pool> pool_;
};

class BatchingNetwork : public Network {
 public:
  explicit BatchingNetwork(std::shared_ptr<Pool> pool) : pool_(std::move(pool)) {}

  std::unique_ptr<Evaluator> make_evaluator() const override {
    return std::make_unique<PoolingEvaluator>(pool_);
  }
  BatchCounts batch_counts() const override { return pool_->counts(); }

 private:
  std::shared_ptr<Pool> pool_;
};

}  // namespace

std::shared_ptr<const Network> make_batching_network(const Batching& batching, RunBatch run) {
  return std::make_shared<BatchingNetwork>(std::make_shared<Pool>(batching, std::move(run)));
}

}  // namespace ninuki

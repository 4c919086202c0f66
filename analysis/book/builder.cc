#include "analysis/book/builder.h"

#include <chrono>
#include <mutex>
#include <thread>

#include "analysis/book/graph.h"
#include "analysis/book/played_positions.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/stopwatch.h"
#include "mcts/engine.h"

namespace ninuki {
namespace {

constexpr double kSecondsBetweenSaves = 2;
constexpr size_t kMovesKept = 6;
constexpr int64_t kStaleKeysAtOnce = 100'000;

// The mean length of a few quick games, in which the side to move is expected to win.
int length_of_win(Engine& engine, const Board& start, const BuildPlan& plan) {
  constexpr int kGames = 4;
  constexpr int kLongest = 80;
  const Limits limits{.visits = std::max<int64_t>(2, plan.visits / 50), .stop = plan.stop};
  int total = 0;
  for (int game = 0; game < kGames; ++game) {
    // The network sees each image a little differently, so the games differ.
    Board board(start.rules(), Symmetry(2 * game, start.rules().size)(start.position()));
    int length = 0;
    for (; length < kLongest && !board.is_over(); ++length) {
      board.play(engine.think(board, limits).move);
    }
    total += board.outcome().result == win_for(start.to_move()) ? length : kLongest;
  }
  return total / kGames;
}

// Hands out jobs and takes in their results. The threads share it, and search outside its lock.
class JobQueue {
 public:
  JobQueue(Book& book, const BuildPlan& plan,
           const std::function<void(const BuildProgress&)>& on_save)
      : book_(book),
        plan_(plan),
        on_save_(on_save),
        graph_(book, *plan.network),
        at_start_(book.totals()),
        progress_{.totals = at_start_} {
    if (!plan.refreshes) played_ = played_positions(book, plan.lines);
    for (const Game& game : plan.lines) {
      std::vector<Position>& positions = lines_.emplace_back(1, game.start());
      for (Board board(book.rules(), game.start()); const Point move : game.moves()) {
        board.play(move);
        positions.push_back(board.position());
      }
    }
  }

  // Nothing if all that is worth doing is being done, or if `is_over`.
  std::optional<BookJob> take_job() {
    const std::scoped_lock lock(mutex_);
    if (plan_.stop.stop_requested() || share_done() >= 1) return std::nullopt;
    std::optional<BookJob> job = plan_.refreshes ? stale_job() : growing_job();
    if (job) taken_.insert(job->key);
    if (!job && taken_.empty()) progress_.is_exhausted = true;
    return job;
  }

  bool is_over() {
    const std::scoped_lock lock(mutex_);
    return plan_.stop.stop_requested() || share_done() >= 1 || progress_.is_exhausted;
  }

  void hand_in(const BookJob& job, const Analysis& analysis, int length) {
    const std::scoped_lock lock(mutex_);
    graph_.record(job, analysis, plan_.model, plan_.visits, length);
    taken_.erase(job.key);
    ++progress_.searches;
    // Saving never takes more than a tenth of the time.
    const double wait = std::max(kSecondsBetweenSaves, 10 * seconds_to_save_);
    if (since_save_.seconds() >= wait || graph_.is_crowded()) save();
  }

  BuildProgress finish() {
    save();
    return progress_;
  }

 private:
  void save() {
    const Stopwatch watch;
    const double cpu_seconds = at_start_.cpu_seconds + cpu_.seconds();
    graph_.save(progress_.searches == 0 ? 0 : cpu_seconds - progress_.totals.cpu_seconds);
    progress_.totals = book_.totals();
    progress_.share_done = share_done();
    seconds_to_save_ = watch.seconds();
    since_save_ = Stopwatch();
    on_save_(progress_);
  }

  double share_done() const {
    Progress progress;
    if (plan_.seconds) progress.consider(0.0, wall_.seconds(), *plan_.seconds);
    if (plan_.total_cpu_seconds) {
      progress.consider(0.0, cpu_.seconds(), *plan_.total_cpu_seconds - at_start_.cpu_seconds);
    }
    if (plan_.total_positions) {
      const int64_t positions = progress_.totals.positions + graph_.unsaved_positions();
      progress.consider(at_start_.positions, positions, *plan_.total_positions);
    }
    return progress.share();
  }

  // Every other job goes to what people play, for as long as there is any.
  std::optional<BookJob> growing_job() {
    std::optional<BookJob> job = ++jobs_ % 2 == 0 ? played_job() : std::nullopt;
    if (!job) job = cheapest_job();
    return job ? job : played_job();
  }

  std::optional<BookJob> played_job() {
    while (next_played_ < played_.size()) {
      const BookJob job = graph_.job_for(played_[next_played_++]);
      if (job.is_new && !taken_.contains(job.key)) return job;
    }
    return std::nullopt;
  }

  std::optional<BookJob> cheapest_job() {
    for (size_t tried = 0; tried < lines_.size(); ++tried) {
      if (auto job = job_on(lines_[turn_++ % lines_.size()])) return job;
    }
    return std::nullopt;
  }

  // Positions leave the line once they are in the book, but for the last.
  std::optional<BookJob> job_on(std::vector<Position>& line) {
    for (size_t i = 0; i < line.size();) {
      const BookJob job = graph_.job_for(line[i]);
      if (graph_.find(job.key) == nullptr) {
        if (!taken_.contains(job.key)) return job;
        ++i;
      } else if (i + 1 < line.size()) {
        line.erase(line.begin() + static_cast<ptrdiff_t>(i));
      } else {
        return graph_.cheapest_job(job.key, taken_);
      }
    }
    return std::nullopt;
  }

  std::optional<BookJob> stale_job() {
    if (turn_ == stale_.size() && taken_.empty()) {
      save();
      stale_ = book_.stale_keys(plan_.model, plan_.visits, kStaleKeysAtOnce);
      turn_ = 0;
    }
    if (turn_ == stale_.size()) return std::nullopt;
    return graph_.job_for(graph_.find(stale_[turn_++])->position);
  }

  Book& book_;
  const BuildPlan& plan_;
  const std::function<void(const BuildProgress&)>& on_save_;
  const Stopwatch wall_;
  const Stopwatch cpu_{Stopwatch::Kind::kProcessCpu};
  std::mutex mutex_;  // For the book, and all that follows.
  BookGraph graph_;
  const Book::Totals at_start_;
  BuildProgress progress_;
  std::vector<std::vector<Position>> lines_;
  std::vector<Position> played_;
  size_t next_played_ = 0;
  size_t jobs_ = 0;
  std::vector<uint64_t> stale_;
  size_t turn_ = 0;  // In `lines_` or `stale_`.
  BookGraph::Keys taken_;
  Stopwatch since_save_;
  double seconds_to_save_ = 0;
};

}  // namespace

BuildProgress build_book(Book& book, const BuildPlan& plan,
                         const std::function<void(const BuildProgress&)>& on_save) {
  book.write([] {});  // One that cannot be written is refused before the work.
  const Descriptor lock = lock_beside(canonical(book.path()));
  const EngineConfig config{.memory_mb = megabytes_for(plan.visits), .reuse_tree = false};
  std::vector<std::unique_ptr<Engine>> engines(plan.threads);
  for (auto& engine : engines) engine = std::make_unique<Engine>(*plan.network, config);
  JobQueue queue(book, plan, on_save);
  run_on_threads(plan.threads, [&](int thread) {
    const std::optional<BookJob> job = queue.take_job();
    if (!job) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      return !queue.is_over();
    }
    const Board board(book.rules(), job->position);
    const Analysis analysis =
        engines[thread]->analyze(board, {.visits = plan.visits, .stop = plan.stop},
                                 {.left_out = job->left_out, .most_moves = kMovesKept});
    const bool wants_length = (job->is_new || plan.refreshes) && analysis.value > kAllButWon &&
                              !analysis.proof.is_known();
    const int length = wants_length ? length_of_win(*engines[thread], board, plan) : 0;
    if (plan.stop.stop_requested()) return false;  // It was cut short.
    queue.hand_in(*job, analysis, length);
    return true;
  });
  return queue.finish();
}

std::vector<Game> with_every_move(const Game& line) {
  std::vector<Game> lines;
  for (const Point move :
       SymmetricMoves(line.board()).representatives(line.board().legal_moves())) {
    lines.push_back(line);
    lines.back().play(move);
    if (lines.back().board().is_over()) lines.pop_back();
  }
  return lines;
}

}  // namespace ninuki

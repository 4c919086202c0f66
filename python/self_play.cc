#include <deque>
#include <mutex>

#include "base/parallel.h"
#include "python/bindings.h"
#include "python/contender.h"
#include "python/long_work.h"
#include "selfplay/self_player.h"
#include "training/config/train_config.h"
#include "training/datasets/sample_table.h"

namespace ninuki::python {
namespace {

// The trainer's self-play, for a learner in Python. Games that one call leaves unfinished go on in
// the next, so that batches stay full and long games are not left out.
class SelfPlay : private ModelSource, private GameSink {
 public:
  SelfPlay(const PlayerArgument& player, const std::optional<nb::dict>& settings,
           const std::optional<std::string>& rules, int threads, uint64_t seed)
      : contender_(player),
        config_(TrainConfig::parse("rules: {name: ninuki}", "settings",
                                   settings_of(settings.value_or(nb::dict()), "settings"))) {
    check_range("threads", threads, 1, kMostThreads);
    if (config_.rules != Rules()) throw UserError("settings: give the rules as rules=");
    config_.rules = Contender::rules_for({&contender_, 1}, rules);
    model_.network = contender_.network_for(config_.rules);
    if (const auto model = contender_.model_for(config_.rules)) {
      model_.id = model->id();
      model_.positions = model->lineage.positions;
    }
    const SelfPlayRecipe recipe = config_.recipe();
    for (int thread = 0; thread < threads; ++thread) {
      players_.push_back(std::make_unique<SelfPlayer>(recipe, Random(seed, thread)));
    }
  }

  SampleTable games(int64_t count) {
    check_range("count", count, 1, 100'000);
    const InUse in_use(is_in_use_, "SelfPlay");
    SampleTable table{.rules = config_.rules};
    run_interruptibly([&](const std::stop_token& stop) {
      // To the players this is a new network, so they forget what the old one said.
      if (contender_.is_function()) model_.network = contender_.network_for(config_.rules);
      run_on_threads(static_cast<int>(players_.size()), [&](int thread) {
        if (stop.stop_requested() || finished_games() >= count) return false;
        players_[thread]->play_slice(*this, *this);
        return true;
      });
      if (stop.stop_requested()) return;
      for (int64_t taken = 0; taken < count; ++taken) {
        table.add(finished_.front(), config_.targets());
        finished_.pop_front();
      }
      // Searches deepen as a learner sees more positions.
      if (contender_.is_function()) model_.positions += static_cast<int64_t>(table.size());
    });
    return table;
  }

 private:
  PublishedModel newest_model() override { return model_; }
  void accept(StoredGame game, Evaluator& /*evaluator*/) override {
    const std::scoped_lock lock(mutex_);
    finished_.push_back(std::move(game));
  }
  int64_t finished_games() {
    const std::scoped_lock lock(mutex_);
    return std::ssize(finished_);
  }

  Contender contender_;
  TrainConfig config_;
  PublishedModel model_;
  std::vector<std::unique_ptr<SelfPlayer>> players_;
  std::mutex mutex_;  // For the next.
  std::deque<StoredGame> finished_;
  bool is_in_use_ = false;
};

}  // namespace

void bind_self_play(nb::module_& module) {
  nb::class_<SelfPlay>(module, "SelfPlay",
                       "The trainer's own self-play, with a Model or a Network.")
      .def(nb::init<const PlayerArgument&, const std::optional<nb::dict>&,
                    const std::optional<std::string>&, int, uint64_t>(),
           "player"_a, "settings"_a = nb::none(), nb::kw_only(), "rules"_a = nb::none(),
           "threads"_a = 1, "seed"_a = 1,
           "`settings` are keys of a training config, such as {'selfplay.visits': 32}.")
      .def("games", &SelfPlay::games, "count"_a,
           "Plays so many more games, and returns their samples.");
}

}  // namespace ninuki::python

#include "selfplay/broker/worker_endpoint.h"

#include <algorithm>
#include <chrono>

#include "base/text.h"

namespace ninuki {
namespace {

constexpr std::chrono::milliseconds kPollEvery(200);
constexpr double kSealAfterSeconds = 1;
// For losses that break no connection, as when someone empties the broker.
constexpr double kSendAgainAfterSeconds = 30;

enum PlanField : uint8_t { kVersion, kRecipeId, kModelId, kVisitFactor, kPaused };

}  // namespace

WorkerEndpoint::WorkerEndpoint(const BrokerAddress& address, const std::optional<Rules>& rules,
                               const Notify& notify)
    : notify_(notify),
      rules_(rules),
      link_(address, notify, [this](Connection& broker, const std::stop_token& stop) {
        try {
          serve(broker, stop);
        } catch (...) {
          // The broker may come back empty.
          const std::scoped_lock lock(mutex_);
          job_.reset();
          outbox_.send_all_again();
          throw;
        }
      }) {}

void WorkerEndpoint::serve(Connection& broker, const std::stop_token& stop) {
  std::optional<bool> had_learner;
  for (; !stop.stop_requested(); std::this_thread::sleep_for(kPollEvery)) {
    const std::vector<Reply> replies =
        broker.run_all({{"HMGET", kPlanKey, "version", "recipe_id", "model_id", "depth", "paused"},
                        {"HMGET", receipt_key(name_), "next", "refusal"},
                        {"XLEN", kGamesKey}});
    const Reply& receipt = replies[1];
    if (const std::string& refusal = receipt.items.at(1).text; !refusal.empty()) {
      throw UserError("the learner refuses this worker: {}", printable(refusal));
    }
    const bool has_learner = fetch_orders(broker, replies[0]);
    if (has_learner != had_learner) {
      notify_(has_learner
                  ? formatted("Playing {} as worker {}.", fetched_.recipe->rules.to_string(), name_)
                  : "Waiting for a learner.");
    }
    had_learner = has_learner;
    {
      const std::scoped_lock lock(mutex_);
      job_ = has_learner ? std::optional(fetched_) : std::nullopt;
      const int64_t next = parse_number<int64_t>(receipt.items.at(0).text).value_or(0);
      if (outbox_.confirm(next) || outbox_.confirmed() == outbox_.games()) {
        since_progress_ = Stopwatch();
      }
    }
    deliver(broker, has_learner && replies[2].number < kLongestQueue);
  }
}

bool WorkerEndpoint::fetch_orders(Connection& broker, const Reply& plan) {
  const auto field = [&](PlanField which) { return plan.items.at(which).text; };
  if (field(kVersion).empty()) return false;
  if (field(kVersion) != std::to_string(kProtocolVersion)) {
    throw UserError("the learner speaks version {}, and this worker {}; use one release for both",
                    printable(field(kVersion)), kProtocolVersion);
  }
  // Each comes with its id, since the plan may have changed meanwhile.
  if (field(kRecipeId) != recipe_id_ || recipe_id_.empty()) {
    const Reply recipe = broker.run({"HMGET", kPlanKey, "recipe_id", "recipe"});
    if (recipe.items.at(0).text.empty()) return false;
    fetched_.recipe = std::make_shared<SelfPlayRecipe>(decode_recipe(recipe.items.at(1).text));
    recipe_id_ = recipe.items.at(0).text;
    if (const Rules wanted = rules_.value_or(fetched_.recipe->rules);
        wanted != fetched_.recipe->rules) {
      throw UserError("the learner trains {}, and this worker is for {}; start it without --rules",
                      fetched_.recipe->rules.to_string(), wanted.to_string());
    }
    rules_ = fetched_.recipe->rules;
  }
  if (field(kModelId) != model_id_ || model_id_.empty()) {
    Reply model = broker.run({"HMGET", kPlanKey, "model_id", "model"});
    if (model.items.at(0).text.empty()) return false;
    model_id_ = model.items.at(0).text;
    fetched_.orders.model = std::make_shared<std::string>(std::move(model.items.at(1).text));
  }
  fetched_.orders.visit_factor =
      std::max(1.0, parse_number<double>(field(kVisitFactor)).value_or(1));
  fetched_.orders.is_paused = field(kPaused) == "1";
  return true;
}

void WorkerEndpoint::deliver(Connection& broker, bool has_room) {
  if (!has_room) return;
  std::unique_lock lock(mutex_);
  if (since_progress_.seconds() > kSendAgainAfterSeconds) {
    outbox_.send_all_again();
    since_progress_ = Stopwatch();
  }
  outbox_.seal(kSealAfterSeconds);
  const std::vector<GameBatch> batches = outbox_.take_unsent();
  lock.unlock();
  std::vector<Connection::Words> commands;
  for (const GameBatch& batch : batches) {
    commands.push_back({"XADD", kGamesKey, "*"});
    std::ranges::move(batch.to_fields(), std::back_inserter(commands.back()));
  }
  broker.run_all(commands);
}

std::optional<WorkerEndpoint::Job> WorkerEndpoint::job() const {
  const std::scoped_lock lock(mutex_);
  return !job_ || job_->orders.is_paused || outbox_.is_full() ? std::nullopt : job_;
}

void WorkerEndpoint::add(StoredGame game, double cpu_seconds) {
  const std::scoped_lock lock(mutex_);
  outbox_.add(std::move(game), cpu_seconds);
}

void WorkerEndpoint::flush() {
  const std::scoped_lock lock(mutex_);
  outbox_.seal(0);
}

WorkerEndpoint::Counts WorkerEndpoint::counts() const {
  const std::scoped_lock lock(mutex_);
  return {.games = outbox_.games(), .confirmed = outbox_.confirmed()};
}

}  // namespace ninuki

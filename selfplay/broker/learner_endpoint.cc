#include "selfplay/broker/learner_endpoint.h"

#include "base/checksum.h"

namespace ninuki {
namespace {

// Workers wait once the plan has expired. A receipt that has is given again when the batch is.
constexpr const char* kPlanSeconds = "20";
constexpr const char* kReceiptSeconds = "3600";
constexpr const char* kBatchesAtOnce = "64";
constexpr const char* kWaitMilliseconds = "100";

}  // namespace

LearnerEndpoint::LearnerEndpoint(const BrokerAddress& address, const SelfPlayRecipe& recipe,
                                 const Ledger& ledger, const Path& rejected, Learner learner,
                                 const Notify& notify)
    : recipe_(encode_recipe(recipe)),
      ledger_(ledger),
      learner_(std::move(learner)),
      intake_(recipe.rules, rejected, notify),
      link_(address, notify, std::bind_front(&LearnerEndpoint::serve, this)) {}

void LearnerEndpoint::serve(Connection& broker, const std::stop_token& stop) {
  do {
    try {
      post_plan(broker);
    } catch (const BrokerFull&) {
      // Only we can make room, by taking the games.
      if (broker.run({"XLEN", kGamesKey}).number == 0) throw;
    }
    take_games(broker);
  } while (!stop.stop_requested());
  broker.run({"DEL", kPlanKey});
}

void LearnerEndpoint::post_plan(Connection& broker) {
  const Orders orders = learner_.orders();
  const std::string recipe_id = to_hex(checksum(recipe_));
  const std::string model_id = to_hex(checksum(*orders.model));
  const Reply posted = broker.run({"HMGET", kPlanKey, "run", "recipe_id", "model_id"});
  if (const std::string& run = posted.items.at(0).text; !run.empty() && run != ledger_.name()) {
    throw UserError(
        "another run is using it; stop that and wait {} s, or add a database such as /1",
        kPlanSeconds);
  }
  Connection::Words set = {"HSET",    kPlanKey,
                           "version", std::to_string(kProtocolVersion),
                           "run",     ledger_.name(),
                           "depth",   formatted("{}", orders.visit_factor),
                           "paused",  orders.is_paused ? "1" : "0"};
  if (posted.items.at(1).text != recipe_id) {
    set.insert(set.end(), {"recipe_id", recipe_id, "recipe", recipe_});
  }
  if (posted.items.at(2).text != model_id) {
    set.insert(set.end(), {"model_id", model_id, "model", *orders.model});
  }
  broker.run_all({{"MULTI"}, set, {"EXPIRE", kPlanKey, kPlanSeconds}, {"EXEC"}});
}

// What has been dealt with is deleted, so the stream's start is always the place to read.
void LearnerEndpoint::take_games(Connection& broker) {
  std::erase_if(heard_at_, [&](const auto& heard) { return heard.second + 60 < clock_.seconds(); });
  workers_ = static_cast<int>(heard_at_.size());
  const Reply read = broker.run(
      {"XREAD", "COUNT", kBatchesAtOnce, "BLOCK", kWaitMilliseconds, "STREAMS", kGamesKey, "0"});
  if (read.items.empty()) return;
  Delivery delivery;
  Connection::Words trim = {"XDEL", kGamesKey};
  for (const Reply& entry : read.items.at(0).items.at(1).items) {
    trim.push_back(entry.items.at(0).text);
    intake_.sort(entry.items.at(1), ledger_, delivery);
  }
  if (!delivery.entries.empty()) learner_.store(delivery);

  std::vector<Connection::Words> commands = {trim};  // First, to make room for the receipts.
  const auto tell = [&](const std::string& worker, const char* field, const std::string& value) {
    commands.push_back({"HSET", receipt_key(worker), field, value});
    commands.push_back({"EXPIRE", receipt_key(worker), kReceiptSeconds});
  };
  for (const auto& [worker, reason] : delivery.refusals) tell(worker, "refusal", reason);
  for (const auto& [worker, next] : delivery.receipts) {
    tell(worker, "next", std::to_string(next));
    heard_at_[worker] = clock_.seconds();
  }
  try {
    broker.run_all(commands);
  } catch (const BrokerFull&) {  // NOLINT(bugprone-empty-catch)
    // A worker with no receipt sends again.
  }
}

}  // namespace ninuki

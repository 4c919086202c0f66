#include "selfplay/broker/prover_endpoint.h"

#include "base/parallel.h"
#include "selfplay/broker/proof_protocol.h"

namespace ninuki {
namespace {

// So that what a dead prover leaves behind goes away.
constexpr const char* kKeptSeconds = "60";

}  // namespace

ProverEndpoint::ProverEndpoint(const BrokerAddress& address, Prover& prover, const Rules& rules,
                               std::string model, const Notify& notify)
    : prover_(prover),
      rules_(rules),
      model_(std::move(model)),
      notify_(notify),
      link_(address, notify, [this](Connection& broker, const std::stop_token& stop) {
        try {
          serve(broker, stop);
        } catch (const BrokerDown&) {
          for (auto& [worker, hand] : hands_) take_back(hand);
          hands_.clear();
          worker_count_ = 0;
          throw;
        }
      }) {}

void ProverEndpoint::serve(Connection& broker, const std::stop_token& stop) {
  // Under a new name the workers start afresh, and nothing of the last connection's can come.
  name_ = random_name();
  for (const Stopwatch waited; !broker.run({"GET", kProverKey}).text.empty();) {
    if (stop.stop_requested()) return;
    if (waited.seconds() > 2 * kSilentSeconds) {
      throw UserError("another prover is using it; stop that, or add a database such as /1");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  broker.run({"SET", prover_key(name_, "model"), model_, "EX", kKeptSeconds});
  announce(broker);
  for (Stopwatch since_announced; !stop.stop_requested();) {
    if (since_announced.seconds() > 1) {
      announce(broker);
      since_announced = Stopwatch();
    }
    const std::string key = prover_key(name_, "mail");
    if (hand_out(broker)) {
      const Reply mail = broker.run({"BLPOP", key, "0.1"});
      if (mail.items.size() == 2) hear(mail.items[1].text);
    } else if (const Reply mail = broker.run({"LPOP", key}); !mail.text.empty()) {
      hear(mail.text);
    } else {
      // A job may come up at any moment, and the broker ends a wait up to 0.1 s late.
      prover_.await_result(std::chrono::milliseconds(2));
    }
  }
  broker.run({"DEL", kProverKey, prover_key(name_, "model"), prover_key(name_, "mail")});
}

void ProverEndpoint::announce(Connection& broker) {
  ByteWriter plan;
  plan.varint(kProofProtocolVersion);
  plan.text(name_);
  plan.text(rules_.to_stored());
  broker.run_all({{"SET", kProverKey, plan.bytes(), "EX", std::to_string(kSilentSeconds)},
                  {"EXPIRE", prover_key(name_, "model"), kKeptSeconds}});
}

// A worker's name and threads, and then a result unless it only says that it is alive.
void ProverEndpoint::hear(const std::string& message) {
  try {
    ByteReader reader(message);
    Hand& hand = hands_[std::string(reader.text())];
    hand.threads = reader.varint(kMostThreads);
    hand.since_heard = Stopwatch();
    if (reader.rest().empty()) return;
    NumberedResult numbered = NumberedResult::decode(reader.rest());
    auto job = hand.jobs.extract(numbered.number);
    if (job.empty()) return;
    prover_.submit(std::move(job.mapped()), std::move(numbered.result),
                   [was_wrong = hand.was_wrong, notify = notify_] {
                     if (was_wrong->exchange(true)) return;
                     notify("A worker sent a proof that is wrong. It gets no more jobs.");
                   });
  } catch (const UserError& error) {
    notify_(formatted("Passed over a worker's message: {}", error.what()));
  }
}

bool ProverEndpoint::hand_out(Connection& broker) {
  std::erase_if(hands_, [&](auto& entry) {
    Hand& hand = entry.second;
    const bool is_gone = hand.since_heard.seconds() > kSilentSeconds;
    if (is_gone || *hand.was_wrong) take_back(hand);
    return is_gone;
  });
  worker_count_ = static_cast<int>(hands_.size());
  for (auto& [worker, hand] : hands_) {
    // None to spare: that would wait while others idle, and miss the proofs found meanwhile.
    while (!*hand.was_wrong && std::ssize(hand.jobs) < hand.threads) {
      const std::optional<Planner::Ticket> ticket = prover_.take();
      if (!ticket) return false;
      hand.jobs.emplace(++jobs_, *ticket);
      const std::string key = prover_key(name_, "jobs:" + worker);
      broker.run_all({{"RPUSH", key, NumberedJob{jobs_, ticket->job}.encode(rules_.size)},
                      {"EXPIRE", key, "3600"}});
    }
  }
  return true;
}

void ProverEndpoint::take_back(Hand& hand) {
  for (const auto& [number, ticket] : hand.jobs) prover_.give_back(ticket);
  hand.jobs.clear();
}

}  // namespace ninuki

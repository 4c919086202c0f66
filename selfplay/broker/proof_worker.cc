#include "selfplay/broker/proof_worker.h"

#include <future>

#include "base/parallel.h"
#include "nn/network.h"
#include "selfplay/broker/proof_protocol.h"
#include "selfplay/broker/protocol.h"

namespace ninuki {
namespace {

constexpr std::chrono::milliseconds kBeat(200);

}  // namespace

ProofWorker::ProofWorker(const BrokerAddress& address, const std::optional<Rules>& rules,
                         int threads, Device device, Notify notify)
    : address_(address),
      rules_(rules),
      threads_(threads),
      device_(device),
      notify_(std::move(notify)),
      // The self-play end of the worker already says when the broker comes and goes.
      link_(
          address, [](const std::string&) {},
          [this](Connection& broker, const std::stop_token& stop) {
            const std::string plan = broker.run({"GET", kProverKey}).text;
            if (!plan.empty()) serve(broker, plan, stop);
            std::this_thread::sleep_for(kBeat);
          }) {}

// Until the plan changes. It takes a new name each time, so the jobs that it held are given out
// again.
void ProofWorker::serve(Connection& broker, const std::string& plan, const std::stop_token& stop) {
  ByteReader reader(plan);
  check_version(reader.varint(1 << 16), kProofProtocolVersion, "the prover speaks protocol");
  const std::string prover(reader.text());
  const Rules rules = Rules::from_stored(reader.text());
  if (rules != rules_.value_or(rules)) {
    throw UserError("its prover works on {}, not {}", rules.to_string(),
                    rules_.value().to_string());
  }
  const std::string model = broker.run({"GET", prover_key(prover, "model")}).text;
  if (model.empty()) return;
  const auto network = make_network(Model::decode(model), Arithmetic::kInteger, device_);
  notify_(formatted("Proving under {}.", rules.to_string()));

  const std::string name = random_name();
  ByteWriter sender;
  sender.text(name);
  sender.varint(threads_);
  const auto send = [&](Connection& connection, const std::string& result) {
    connection.run_all({{"RPUSH", prover_key(prover, "mail"), sender.bytes() + result},
                        {"EXPIRE", prover_key(prover, "mail"), "60"}});
  };

  std::stop_source end;
  std::future<void> working = std::async(std::launch::async, [&] {
    run_on_threads(threads_, [&](int /*thread*/) {
      try {
        Connection own(address_);
        JobRunner runner(rules, *network, end.get_token());
        while (!end.stop_requested()) {
          const Reply taken = own.run({"BLPOP", prover_key(prover, "jobs:" + name), "0.2"});
          if (taken.items.size() != 2) continue;
          const auto [number, job] = NumberedJob::decode(taken.items[1].text, rules.size);
          if (std::optional<JobResult> result = runner.run(job)) {
            send(own, NumberedResult{number, std::move(*result)}.encode());
            ++jobs_;
          }
        }
      } catch (...) {
        end.request_stop();
        throw;
      }
      return false;
    });
  });
  try {
    while (!stop.stop_requested() && broker.run({"GET", kProverKey}).text == plan) {
      send(broker, "");
      if (working.wait_for(kBeat) == std::future_status::ready) break;
    }
  } catch (...) {
    end.request_stop();
    throw;
  }
  end.request_stop();
  working.get();
}

}  // namespace ninuki

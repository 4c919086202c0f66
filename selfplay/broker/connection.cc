#include "selfplay/broker/connection.h"

#include <hiredis/hiredis.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <span>

#include "base/error.h"
#include "base/text.h"

namespace ninuki {
namespace {

constexpr timeval kTimeout = {.tv_sec = 2, .tv_usec = 0};

// hiredis would let a closed socket end the program.
void block_broken_pipe_signal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

[[noreturn]] void fail_with(std::string_view error) {
  constexpr std::array kPassing = {
      "LOADING",   "BUSY",       "MISCONF",     "READONLY", "MASTERDOWN",
      "UNBLOCKED", "NOREPLICAS", "CLUSTERDOWN", "TRYAGAIN", "ERR max number of clients"};
  constexpr const char* kNoCluster = "it is part of a cluster; use a server that stands alone";
  constexpr auto kAdvice = std::to_array<std::pair<const char*, const char*>>(
      {{"NOAUTH", "it wants a password; set NINUKI_BROKER_PASSWORD"},
       {"DENIED", "it takes no other machines until it has a password; give it requirepass"},
       {"NOPERM",
        "this user lacks a permission; grant it the keys ~ninuki:* and the commands +@hash "
        "+@stream +@keyspace +@transaction +@connection"},
       {"ERR DB index",
        "it has no database of that number; choose a lower one, or raise its `databases`"},
       {"WRONGTYPE", "something else has a key that starts with ninuki:; choose another database"},
       {"ERR SELECT is not allowed in cluster", kNoCluster},
       {"MOVED", kNoCluster},
       {"CROSSSLOT", kNoCluster}});
  if (error.starts_with("OOM")) throw BrokerFull();
  if (std::ranges::any_of(kPassing, [&](const char* kind) { return error.starts_with(kind); })) {
    throw BrokerDown(quote(error));
  }
  for (const auto& [code, advice] : kAdvice) {
    if (error.starts_with(code)) throw UserError("{}", advice);
  }
  throw UserError("it answers {}; it must be Valkey, or Redis 5 or later", quote(error));
}

Reply copy_of(const redisReply& raw) {
  Reply reply{.number = raw.integer};
  if (raw.str != nullptr) reply.text.assign(raw.str, raw.len);
  if (raw.type == REDIS_REPLY_ERROR) fail_with(reply.text);
  for (const redisReply* item : std::span(raw.element, raw.elements)) {
    reply.items.push_back(copy_of(*item));
  }
  return reply;
}

}  // namespace

Connection::Connection(const BrokerAddress& address)
    : context_(redisConnectWithTimeout(address.host.c_str(), address.port, kTimeout), redisFree) {
  if (!context_) throw std::bad_alloc();
  if (context_->err != 0 || redisSetTimeout(context_.get(), kTimeout) != REDIS_OK) {
    throw BrokerDown(context_->errstr);
  }
  block_broken_pipe_signal();
  log_in();
  run(address.database == 0 ? Words{"PING"} : Words{"SELECT", std::to_string(address.database)});
}

void Connection::log_in() {
  const char* password = std::getenv("NINUKI_BROKER_PASSWORD");
  if (password == nullptr || *password == '\0') return;
  const char* user = std::getenv("NINUKI_BROKER_USER");
  // The server's own words are not passed on, since some servers repeat what they were sent.
  try {
    run(user == nullptr || *user == '\0' ? Words{"AUTH", password} : Words{"AUTH", user, password});
  } catch (const UserError&) {
    throw UserError("it refuses NINUKI_BROKER_PASSWORD; set the right one, or none if it has none");
  } catch (const BrokerDown&) {
    throw BrokerDown("no answer to the login");
  }
}

std::vector<Reply> Connection::run_all(const std::vector<Words>& commands) {
  for (const Words& command : commands) {
    std::vector<const char*> starts;
    std::vector<size_t> sizes;
    for (const std::string& word : command) {
      starts.push_back(word.data());
      sizes.push_back(word.size());
    }
    if (redisAppendCommandArgv(context_.get(), static_cast<int>(starts.size()), starts.data(),
                               sizes.data()) != REDIS_OK) {
      throw BrokerDown(context_->errstr);
    }
  }
  // All are read before any error is thrown, so that the next command gets its own answer.
  std::vector<std::unique_ptr<void, void (*)(void*)>> raws;
  while (raws.size() < commands.size()) {
    void* raw = nullptr;
    if (redisGetReply(context_.get(), &raw) != REDIS_OK) throw BrokerDown(context_->errstr);
    raws.emplace_back(raw, freeReplyObject);
  }
  std::vector<Reply> replies;
  replies.reserve(raws.size());
  for (const auto& raw : raws) replies.push_back(copy_of(*static_cast<redisReply*>(raw.get())));
  return replies;
}

}  // namespace ninuki

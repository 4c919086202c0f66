#include "selfplay/broker/ledger.h"

#include <algorithm>

#include "base/json.h"
#include "selfplay/broker/protocol.h"

namespace ninuki {
namespace {

constexpr int kLedgerVersion = 1;

}  // namespace

Ledger::Ledger(Path path, int64_t stored_games) : path_(std::move(path)), name_(random_name()) {
  if (exists(path_)) load(stored_games);
  save({}, stored_games);
}

void Ledger::load(int64_t stored_games) {
  const std::string text = read_text_file(path_, 4 * kMegabyte);
  reading_json(path_.string(), [&] {
    const Json json = parse_json(text);
    check_version(json.at("version"), kLedgerVersion);
    name_ = json.at("run");
    for (const Json& row : json.at("workers")) {
      accounts_[row.at(0)] = {.next = row.at(1), .heard_at = row.at(2)};
    }
    int64_t games = json.at("games");
    for (const Json& row : json.at("pending")) {
      games += row.at(2).get<uint16_t>();
      if (games > stored_games) break;
      accounts_[row.at(0)] = {.next = row.at(1), .heard_at = stored_games};
    }
  });
}

void Ledger::save(const std::vector<Entry>& pending, int64_t stored_games) const {
  Json workers = Json::array();
  for (const auto& [worker, account] : accounts_) {
    workers.push_back({worker, account.next, account.heard_at});
  }
  Json rows = Json::array();
  for (const Entry& entry : pending) rows.push_back({entry.worker, entry.next, entry.games});
  const Json json = {{"version", kLedgerVersion},
                     {"run", name_},
                     {"games", stored_games},
                     {"workers", workers},
                     {"pending", rows}};
  write_file_atomically(path_, to_line(json) + '\n');
}

int64_t Ledger::next_from(const std::string& worker) const {
  const auto found = accounts_.find(worker);
  return found == accounts_.end() ? 0 : found->second.next;
}

void Ledger::enter(const std::vector<Entry>& entries, int64_t stored_games) {
  save(entries, stored_games);
  for (const Entry& entry : entries) {
    accounts_[entry.worker] = {.next = entry.next, .heard_at = stored_games};
  }
  while (accounts_.size() > kMostWorkers) {
    accounts_.erase(std::ranges::min_element(
        accounts_, {}, [](const auto& account) { return account.second.heard_at; }));
  }
}

}  // namespace ninuki

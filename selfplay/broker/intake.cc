#include "selfplay/broker/intake.h"

#include <algorithm>

#include "base/checksum.h"
#include "selfplay/game_frames.h"

namespace ninuki {

void Intake::sort(const Reply& fields, const Ledger& ledger, Delivery& delivery) {
  std::string sender = "an unknown sender";
  try {
    const GameBatch batch = GameBatch::from_fields(fields);
    sender = "worker " + batch.worker;
    take(batch, ledger, delivery);
  } catch (const UserError& fault) {
    set_aside(fields, sender, fault.what());
  }
}

void Intake::take(const GameBatch& batch, const Ledger& ledger, Delivery& delivery) {
  const auto refuse = [&](const std::string& reason) {
    delivery.refusals[batch.worker] = reason;
    throw UserError("{}", reason);
  };
  if (batch.version != kProtocolVersion) {
    refuse(formatted("the worker speaks version {}, and the learner {}; use one release for both",
                     batch.version, kProtocolVersion));
  }
  int64_t& next =
      delivery.receipts.try_emplace(batch.worker, ledger.next_from(batch.worker)).first->second;
  next = std::max(next, batch.oldest);
  // An earlier one is a repeat. A later one follows a loss, and will come again in its turn.
  if (batch.number != next) return;
  delivery.entries.push_back({.worker = batch.worker, .next = ++next});

  DecodedFrames decoded = decode_frames(batch.frame);
  if (decoded.frames != 1 || decoded.torn_bytes > 0 || decoded.games.empty() ||
      decoded.games.size() > kGamesPerFrame) {
    throw UserError("it is not one whole frame of 1 to {} games", kGamesPerFrame);
  }
  for (const StoredGame& game : decoded.games) {
    if (game.searches.empty()) throw UserError("a game has no searched move");
    if (game.rules == rules_) continue;
    refuse(formatted("the worker played {}, and the run is of {}; start the worker again",
                     game.rules.to_string(), rules_.to_string()));
  }
  delivery.entries.back().games = std::ssize(decoded.games);
  delivery.frames += batch.frame;
  delivery.cpu_seconds += static_cast<double>(batch.cpu_milliseconds) / 1000;
  std::ranges::move(decoded.games, std::back_inserter(delivery.games));
}

void Intake::set_aside(const Reply& fields, const std::string& sender, const std::string& reason) {
  if (set_aside_ == kMostSetAside) return;
  std::string bytes = reason + '\n';
  for (const Reply& field : fields.items) bytes += field.text.substr(0, kMegabyte) + '\n';
  const Path path = rejected_ / (to_hex(checksum(bytes)) + ".parcel");
  make_folder(rejected_);
  write_file_atomically(path, bytes);
  notify_(formatted("A batch from {} is set aside as {}: {}", sender, path.string(), reason));
  if (++set_aside_ == kMostSetAside) notify_("More bad batches will be dropped without a word.");
}

}  // namespace ninuki

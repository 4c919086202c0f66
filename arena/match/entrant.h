#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "arena/players/player.h"
#include "arena/players/player_settings.h"
#include "base/notify.h"
#include "nn/model/model.h"
#include "selfplay/openings.h"

namespace ninuki {

// Someone who takes part in matches. Each game in progress needs a Player of its own.
struct Entrant {
  using Maker = std::function<std::unique_ptr<Player>(const PlayerSettings&)>;

  std::string name;  // As the user knows it.
  std::string id;    // The same for the same player, whatever it is called.
  Maker make_player;
  std::shared_ptr<const Model> model;  // If it is one.

  static Entrant classic();
  static Entrant random(uint64_t seed);
  static Entrant outside_engine(const std::string& command);
  // Its tables are derived when a player first needs them, and shared for as long as one lives.
  // `notify` hears once if a search is cut short by its memory.
  static Entrant from_model(std::string name, Model model, const Notify& notify = {});
  // A network that is no model of ours.
  static Entrant from_network(std::string name, std::string id,
                              std::shared_ptr<const Network> network);
  // `step:N` of the ladder, or `level:N`, with this network. It has limits of its own.
  static Entrant at_level(const std::string& name, const Model& model, uint64_t seed);
  static bool is_level(std::string_view name) {
    return name.starts_with("step:") || name.starts_with("level:");
  }
  // `classic`, `random` or `gtp:COMMAND`. Any other name is a model's.
  static std::optional<Entrant> named(const std::string& name, uint64_t seed);
};

// The one that has learned from more positions. Either may be null.
std::shared_ptr<const Model> more_experienced(const std::shared_ptr<const Model>& first,
                                              const std::shared_ptr<const Model>& second);

// Judges openings by a search of up to `visits` with the model, or by `classic` if there is none.
OpeningEvaluator make_opening_evaluator(const std::shared_ptr<const Model>& model,
                                        Device device = Device::kAuto, int visits = 64);

}  // namespace ninuki

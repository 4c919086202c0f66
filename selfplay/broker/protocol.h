#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "selfplay/broker/connection.h"
#include "selfplay/selfplay_config.h"

// What the learner and its workers put on the broker. docs/scaling.md lists the keys.
namespace ninuki {

inline constexpr int kProtocolVersion = 1;

inline constexpr const char* kPlanKey = "ninuki:plan";
inline constexpr const char* kGamesKey = "ninuki:games";
inline std::string receipt_key(const std::string& worker) { return "ninuki:receipt:" + worker; }

// Workers send nothing while the stream holds so many batches.
inline constexpr int kLongestQueue = 2000;

// What the learner wants of its workers just now.
struct Orders {
  std::shared_ptr<const std::string> model;  // A model file.
  double visit_factor = 1;                   // Times the usual playouts.
  bool is_paused = false;
};

// One frame of a worker's games. Each worker numbers its batches from 0.
struct GameBatch {
  int version = kProtocolVersion;
  std::string worker;
  int64_t number = 0;
  int64_t oldest = 0;  // The first that the worker still holds.
  int64_t cpu_milliseconds = 0;
  std::string frame;

  // The fields of a stream's entry. `version` and `worker` keep their meaning in every version.
  Connection::Words to_fields() const;
  // Fields that are missing or malformed are a user error.
  static GameBatch from_fields(const Reply& fields);
};

// A name that no other worker or run has.
std::string random_name();

// With the openings themselves, since a worker has none of the learner's files.
std::string encode_recipe(const SelfPlayRecipe& recipe);
SelfPlayRecipe decode_recipe(std::string_view text);

}  // namespace ninuki

#include "arena/match/entrant.h"

#include <cmath>
#include <map>
#include <mutex>

#include "arena/gtp/gtp_player.h"
#include "arena/players/classic.h"
#include "arena/players/levels.h"
#include "base/checksum.h"
#include "base/error.h"
#include "base/text.h"

namespace ninuki {
namespace {

class ClassicPlayer : public Player {
 public:
  Point choose_move(const Game& game, const Limits& /*limits*/) override {
    return classic_choice(game.board()).move;
  }
};

class RandomPlayer : public Player {
 public:
  explicit RandomPlayer(uint64_t seed) : seed_(seed) {}

  // Drawn from the position, so that a game does not depend on which thread plays it.
  Point choose_move(const Game& game, const Limits& /*limits*/) override {
    const PointSet legal = game.board().legal_moves();
    auto move = legal.begin();
    for (int skip = Random(seed_, game.board().hash()).below(legal.size()); skip > 0; --skip)
      ++move;
    return *move;
  }

 private:
  uint64_t seed_;
};

class NetworkPlayer : public Player {
 public:
  NetworkPlayer(const Network& network, const EngineConfig& config, std::function<void()> on_full)
      : engine_(network, config), on_full_(std::move(on_full)) {}

  void start_game(const Game& /*game*/, const Limits& /*limits*/) override { engine_.new_game(); }
  Point choose_move(const Game& game, const Limits& limits) override {
    const Point move = engine_.think(game.board(), limits).move;
    if (engine_.has_filled_memory()) on_full_();
    return move;
  }
  Analysis analyze(const Game& game, const Limits& limits,
                   const AnalysisOptions& options) override {
    return engine_.analyze(game.board(), limits, options);
  }

 private:
  Engine engine_;
  std::function<void()> on_full_;
};

class LevelPlayer : public Player {
 public:
  LevelPlayer(Level level, std::shared_ptr<const Network> network, EngineConfig config,
              uint64_t seed)
      : level_(level), network_(std::move(network)), config_(config), seed_(seed) {}

  Point choose_move(const Game& game, const Limits& limits) override {
    Random random(seed_, game.board().hash());
    return move_at_level(level_, *network_, config_, game.board(), random, limits.stop).move;
  }

 private:
  Level level_;
  std::shared_ptr<const Network> network_;
  EngineConfig config_;
  uint64_t seed_;
};

class SharedNetworks {
 public:
  std::shared_ptr<const Network> get(const Model& model, const PlayerSettings& settings) {
    const std::scoped_lock lock(mutex_);
    std::weak_ptr<const Network>& kept = networks_[{settings.arithmetic, settings.device}];
    std::shared_ptr<const Network> network = kept.lock();
    if (!network) kept = network = make_network(model, settings.arithmetic, settings.device);
    return network;
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<Arithmetic, Device>, std::weak_ptr<const Network>> networks_;
};

}  // namespace

Entrant Entrant::classic() {
  return {.name = "classic", .id = "classic", .make_player = [](const PlayerSettings&) {
            return std::make_unique<ClassicPlayer>();
          }};
}

Entrant Entrant::random(uint64_t seed) {
  return {.name = "random", .id = "random", .make_player = [seed](const PlayerSettings&) {
            return std::make_unique<RandomPlayer>(seed);
          }};
}

Entrant Entrant::outside_engine(const std::string& command) {
  return {.name = "gtp:" + command,
          .id = "gtp:" + command,
          .make_player = [command](const PlayerSettings& settings) {
            return make_gtp_player(command, settings);
          }};
}

Entrant Entrant::from_model(std::string name, Model model, const Notify& notify) {
  const auto shared = std::make_shared<const Model>(std::move(model));
  const auto networks = std::make_shared<SharedNetworks>();
  const auto on_full = [=, has_told = std::make_shared<std::atomic_flag>()] {
    if (!notify || has_told->test_and_set()) return;
    notify(name + " fills its memory before its limit; the key memory_mb gives it more.");
  };
  const auto make = [=](const PlayerSettings& settings) {
    return std::make_unique<NetworkPlayer>(*networks->get(*shared, settings), settings.engine,
                                           on_full);
  };
  return {
      .name = std::move(name), .id = to_hex(shared->id()), .make_player = make, .model = shared};
}

Entrant Entrant::from_network(std::string name, std::string id,
                              std::shared_ptr<const Network> network) {
  const auto make = [network = std::move(network)](const PlayerSettings& settings) {
    return std::make_unique<NetworkPlayer>(*network, settings.engine, [] {});
  };
  return {.name = std::move(name), .id = std::move(id), .make_player = make};
}

Entrant Entrant::at_level(const std::string& name, const Model& model, uint64_t seed) {
  const std::span<const Level> all = name.starts_with("step:") ? ladder_steps() : levels();
  const size_t number = parse_number<size_t>(name.substr(name.find(':') + 1)).value_or(0);
  if (number < 1 || number > all.size()) {
    throw UserError("{}: it takes a whole number from 1 to {}", printable(name), all.size());
  }
  const auto make = [level = all[number - 1], network = make_network(model),
                     seed](const PlayerSettings& settings) {
    return std::make_unique<LevelPlayer>(level, network, settings.engine, seed);
  };
  return {.name = name, .id = formatted("{}:{}", name, to_hex(model.id())), .make_player = make};
}

std::optional<Entrant> Entrant::named(const std::string& name, uint64_t seed) {
  constexpr std::string_view kOutsideEngine = "gtp:";
  if (name == "classic") return classic();
  if (name == "random") return random(seed);
  if (!name.starts_with(kOutsideEngine)) return std::nullopt;
  const std::string command = name.substr(kOutsideEngine.size());
  if (trim(command).empty()) throw UserError("gtp: needs a command after the colon");
  return outside_engine(command);
}

std::shared_ptr<const Model> more_experienced(const std::shared_ptr<const Model>& first,
                                              const std::shared_ptr<const Model>& second) {
  return !first || (second && second->lineage.positions > first->lineage.positions) ? second
                                                                                    : first;
}

OpeningEvaluator make_opening_evaluator(const std::shared_ptr<const Model>& model, Device device,
                                        int visits) {
  if (!model) {
    return [](const Board& board) {
      return std::tanh(static_cast<float>(classic_choice(board).score) / 100);
    };
  }
  const auto engine = std::make_shared<Engine>(*make_network(*model, Arithmetic::kInteger, device),
                                               EngineConfig{.memory_mb = megabytes_for(visits)});
  return [engine, visits](const Board& board) {
    // Each search turns most openings down, and saves the deeper ones.
    float value = engine->think(board, {.visits = 1}).value;
    float limit = 0.5F;
    for (int done = 1; done < visits && std::abs(value) <= limit;) {
      limit = done == 1 ? 0.25F : 0.15F;
      done = std::min(visits, std::max(64, 6 * done));
      engine->new_game();
      value = engine->think(board, {.visits = done}).value;
    }
    return value;
  };
}

}  // namespace ninuki

#include <iostream>

#include "arena/gtp_server.h"
#include "cli/commands.h"
#include "cli/players.h"

namespace ninuki {
namespace {

void run(const Arguments& arguments) {
  std::vector<Setting> shared = limit_settings(arguments);
  shared.push_back({.key = "threads", .value = std::to_string(arguments.threads())});
  const PlayerSettings settings = PlayerSettings::from(shared, arguments.settings("--set"), {});
  const std::string name = arguments.text("--model").value_or("shipped");
  const Rules rules = rules_for({name}, arguments);
  const Game start = starting_game(arguments, rules);
  const std::unique_ptr<Player> player =
      Entrant::from_model(name, load_model(name, rules)).make_player(settings);
  GtpServer(*player, start, settings.limits(), kProgramVersion).serve(std::cin, std::cout);
}

}  // namespace

Command gtp_command() {
  return {.name = "gtp",
          .summary = "Play over the Go Text Protocol, for GoGui and other programs",
          .example = "gtp --model runs/quick --seconds 1",
          .options = with_limits({model_option(),
                                  {"--set", "KEY=VALUE", "A search key", Option::Kind::kRepeated},
                                  position_option()}),
          .run = run};
}

}  // namespace ninuki

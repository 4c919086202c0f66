#pragma once

#include <memory>
#include <string>

#include "arena/players/player.h"
#include "arena/players/player_settings.h"

namespace ninuki {

// An outside engine, run by the shell and spoken to in GTP. One that hangs, dies or prints junk
// forfeits that game, and is started afresh for the next.
std::unique_ptr<Player> make_gtp_player(const std::string& command, const PlayerSettings& settings);

}  // namespace ninuki

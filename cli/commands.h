#pragma once

#include "cli/command.h"

// One file each.
namespace ninuki {

Command judge_command();
Command gtp_command();
Command solve_command();
Command verify_command();
Command match_command();
Command rate_command();
Command score_command();
Command export_command();
Command pin_command();

// These need LibTorch.
Command train_command();
Command bench_command();

}  // namespace ninuki

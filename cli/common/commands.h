#pragma once

#include "cli/common/command.h"

// One file each.
namespace ninuki {

using enum Option::Kind;  // For the commands' lists of options.

Command judge_command();
Command gtp_command();
Command solve_command();
Command prove_command();
Command verify_command();
Command match_command();
Command openings_command();
Command rate_command();
Command score_command();
Command export_command();
Command import_model_command();
Command pin_command();
Command analyze_command();
Command report_command();
Command puzzles_command();
Command convert_command();
Command serve_command();
Command worker_command();
Command book_build_command();
Command book_show_command();
Command book_import_command();
Command book_export_command();
Command book_note_command();
Command book_playout_command();
Command book_merge_command();
Command book_games_command();
Command book_prepare_command();
Command book_check_command();

// All of those.
std::vector<Command> engine_commands();

// These need LibTorch.
Command train_command();
Command fit_command();
Command sweep_command();
Command bench_command();

}  // namespace ninuki

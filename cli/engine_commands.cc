#include "cli/common/commands.h"

namespace ninuki {

std::vector<Command> engine_commands() {
  return {
      gtp_command(),         serve_command(),        analyze_command(),      report_command(),
      puzzles_command(),     solve_command(),        prove_command(),        verify_command(),
      match_command(),       openings_command(),     rate_command(),         score_command(),
      judge_command(),       convert_command(),      export_command(),       import_model_command(),
      pin_command(),         book_build_command(),   book_show_command(),    book_import_command(),
      book_export_command(), book_note_command(),    book_playout_command(), book_merge_command(),
      book_games_command(),  book_prepare_command(), book_check_command(),   worker_command()};
}

}  // namespace ninuki

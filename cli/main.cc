#include <array>

#include "cli/commands.h"

int main(int argc, char** argv) {
  using namespace ninuki;
  const std::array commands = {train_command(), gtp_command(),   match_command(), rate_command(),
                               score_command(), judge_command(), bench_command(), export_command(),
                               pin_command(),   solve_command(), verify_command()};
  return run_command_line(commands, argc, argv);
}

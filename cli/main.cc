#include "cli/common/commands.h"

int main(int argc, char** argv) {
  using namespace ninuki;
  std::vector<Command> commands = engine_commands();
  commands.insert(commands.begin(), {train_command(), fit_command(), sweep_command()});
  commands.push_back(bench_command());
  return run_command_line("ninuki", commands, argc, argv);
}

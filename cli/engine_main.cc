#include "cli/common/commands.h"

int main(int argc, char** argv) {
  return ninuki::run_command_line("ninuki-engine", ninuki::engine_commands(), argc, argv);
}

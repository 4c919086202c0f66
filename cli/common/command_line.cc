// The one file that includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/common/command.h"
#include "nn/pattern/simd.h"

namespace ninuki {
namespace {

using Kind = Option::Kind;

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  options.insert(
      options.end(),
      {{"--rules", "NAME", "ninuki, pente, open-pente, boat-pente or chek-ro, then any ,key=value"},
       {"--size", "N", "The board's size, from 9 to 19"},
       {"--threads", "N", "Default: the cores that it may use"},
       {"--seed", "N", "For all that is random"},
       {"--json", "", "Print one JSON object a line, and nothing else", Kind::kSwitch}});
  return options;
}

std::string example_of(const CLI::App& app, const Command& command) {
  return formatted("Example: {} {}", app.get_name(), command.example);
}

CLI::App* add_parser(CLI::App& app, const Command& command) {
  const size_t space = command.name.find(' ');
  if (space == std::string::npos) return app.add_subcommand(command.name, command.summary);
  const std::string group_name = command.name.substr(0, space);
  const std::string own_name = command.name.substr(space + 1);
  CLI::App* group = app.get_subcommand_no_throw(group_name);
  if (group == nullptr) {
    group = app.add_subcommand(group_name, command.summary + "; and more");
    group->require_subcommand(1)->footer(example_of(app, command));
  }
  return group->add_subcommand(own_name, command.summary);
}

void add_command(CLI::App& app, const Command& command) {
  CLI::App* parser = add_parser(app, command);
  parser->footer(example_of(app, command));
  for (const Option& option : options_of(command)) {
    if (option.kind == Kind::kSwitch) {
      parser->add_flag(option.name)->description(option.help);
      continue;
    }
    CLI::Option* added = parser->add_option(option.name)->description(option.help);
    added->type_name(option.placeholder);
    added->required(option.kind == Kind::kRequired || option.kind == Kind::kAtLeastOne);
    if (option.kind == Kind::kRepeated) added->take_all();
    if (option.kind == Kind::kAtLeastOne || option.kind == Kind::kList) {
      added->expected(1, -1)->allow_extra_args();
    }
  }
}

// CLI11 would only say that a word is not expected.
void refuse_unknown(std::string_view kind, const std::string& word,
                    const std::vector<std::string>& known) {
  if (std::ranges::count(known, word) > 0) return;
  throw UserError("unknown {} {}; did you mean {}?", kind, quote(word), nearest_word(word, known));
}

// The command's name, if the words hold one.
std::string name_in(std::span<const Command> commands, std::span<char*> words) {
  std::vector<std::string> names = {"--help", "-h", "--version"};
  std::vector<std::string> in_group;
  for (const Command& command : commands) {
    const std::vector<std::string_view> parts = split(command.name);
    names.emplace_back(parts[0]);
    if (parts.size() == 2 && parts[0] == words[0]) in_group.emplace_back(parts[1]);
  }
  const std::string first = words[0];
  if ((first == "train" || first == "fit" || first == "sweep" || first == "bench") &&
      std::ranges::count(names, first) == 0) {
    throw UserError("{} needs LibTorch, which this program lacks; use the full ninuki", first);
  }
  refuse_unknown("command", first, names);
  if (in_group.empty()) return words[0];
  if (words.size() < 2) throw UserError("{} needs one of {}", words[0], join(in_group, ", "));
  if (words[1][0] == '-') return words[0];
  refuse_unknown("command", words[1], in_group);
  return formatted("{} {}", words[0], words[1]);
}

void check_flags(std::span<const Command> commands, const std::string& name,
                 std::span<char*> words) {
  const auto command = std::ranges::find(commands, name, &Command::name);
  if (command == commands.end()) return;
  std::vector<std::string> flags = {"--help"};
  for (const Option& option : options_of(*command)) flags.push_back(option.name);
  for (const std::string word : words) {
    if (word == "--") break;
    if (word.starts_with("--")) refuse_unknown("flag", word.substr(0, word.find('=')), flags);
  }
}

void parse_and_run(const std::string& program, std::span<const Command> commands, int argc,
                   char** argv) {
  CLI::App app("Ninuki trains, evaluates and plays Ninuki-renju and Pente.", program);
  app.set_version_flag("--version", program + " " + kProgramVersion);
  app.require_subcommand(1);
  for (const Command& command : commands) add_command(app, command);
  if (argc < 2) {
    std::cerr << app.help();
    throw UserError("name a command");
  }
  const std::span words(argv + 1, argv + argc);
  const std::string name = name_in(commands, words);
  check_flags(commands, name, words);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return;
  } catch (const CLI::ParseError& error) {
    throw UserError("{}; see {} {} --help", error.what(), program, name);
  }

  const CLI::App* parser = app.get_subcommands().front();
  if (!parser->get_subcommands().empty()) parser = parser->get_subcommands().front();
  const Command& command = *std::ranges::find(commands, name, &Command::name);
  Arguments::Given given;
  for (const Option& option : options_of(command)) {
    for (const std::string& value : parser->get_option(option.name)->results()) {
      given.emplace_back(option.name, value);
    }
  }
  const Arguments arguments(std::move(given));
  // Checked here, so that a command with no use for them still refuses nonsense.
  arguments.threads();
  arguments.seed();
  arguments.rules();
  const char* simd = std::getenv("NINUKI_SIMD");
  if (simd != nullptr && *simd != '\0') located("NINUKI_SIMD", [&] { limit_simd(simd); });
  command.run(arguments);
}

}  // namespace

int run_command_line(const std::string& program, std::span<const Command> commands, int argc,
                     char** argv) {
  // A write past `ulimit -f` is then an error like any other, and does not kill us unexplained.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    parse_and_run(program, commands, argc, argv);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return 0;
  } catch (const std::bad_alloc&) {
    std::cerr << "ninuki: out of memory\n";
    return 1;
  } catch (const std::exception& error) {
    std::cerr << "ninuki: " << printable(error.what()) << '\n';
    return dynamic_cast<const UserError*>(&error) != nullptr ? 2 : 1;
  }
}

}  // namespace ninuki

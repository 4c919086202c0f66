#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/fields.h"
#include "base/output_file.h"
#include "core/rules.h"

namespace ninuki {

// A flag ("--pairs"), or an argument ("CONFIG").
struct Option {
  // A flag of kList may be repeated, and takes all the words up to the next flag.
  enum class Kind : uint8_t { kSwitch, kOptional, kRequired, kRepeated, kAtLeastOne, kList };

  std::string name;
  std::string placeholder;  // For a flag's value.
  std::string help;
  Kind kind = Kind::kOptional;
};

// What the user gave one command. A value that is wrong is a user error that names the flag.
class Arguments {
 public:
  using Given = std::vector<std::pair<std::string, std::string>>;

  explicit Arguments(Given given) : given_(std::move(given)) {}

  bool has(std::string_view name) const { return !all(name).empty(); }
  std::vector<std::string> all(std::string_view name) const;
  std::optional<std::string> text(std::string_view name) const;
  std::string required(std::string_view name) const { return all(name).at(0); }
  std::optional<int64_t> integer(std::string_view name, int64_t low, int64_t high) const;
  std::optional<double> number(std::string_view name, double low, double high) const;
  // The index of the word among `words`.
  std::optional<int> choice(std::string_view name, const std::vector<std::string>& words) const;
  // From a repeated KEY=VALUE.
  std::vector<Setting> settings(std::string_view name) const;

  // The flags that every command takes.
  bool json() const { return has("--json"); }
  int threads() const;
  uint64_t seed() const;
  // `own`, unless --rules or --size says otherwise.
  Rules rules(const Rules& own = {}) const;
  // The file after --out, or null. Any file that another argument names counts as being read.
  std::unique_ptr<OutputFile> output(FileKind kind) const;

 private:
  Given given_;
};

struct Command {
  std::string name;  // One word, or a group's and its own: "book show".
  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::function<void(const Arguments&)> run;
};

// Parses the command line, runs the command that it names, and returns the exit code.
int run_command_line(const std::string& program, std::span<const Command> commands, int argc,
                     char** argv);

}  // namespace ninuki

#include <algorithm>

#include "base/output_file.h"
#include "core/notation.h"
#include "python/bindings.h"
#include "python/long_work.h"
#include "training/run/run_records.h"

namespace ninuki::python {
namespace {

std::vector<Record> read_games(const Path& path, const std::optional<std::string>& rules,
                               bool skips_bad) {
  const Rules asked = Rules::parse(rules.value_or("ninuki"));
  std::vector<Record> records;
  run_interruptibly([&](const std::stop_token& stop) {
    const auto keep = [&](Record record) {
      if (stop.stop_requested()) throw UserError("stopped");
      if (rules) record.rules = asked;
      record.rules = record.rules_or(asked);
      try {
        record.replay();
        records.push_back(std::move(record));
      } catch (const UserError& error) {
        if (!skips_bad) throw;
        warn(error.what());
      }
    };
    if (std::error_code unreadable; is_directory(path, unreadable)) {
      for_each_record(RunFolder(path), keep);
    } else {
      for_each_record(open_source(path), path.string(),
                      {.size = asked.size, .overrides_rules = rules.has_value()}, keep);
    }
  });
  return records;
}

void write_games(const Path& path, const std::vector<std::variant<Game, Record>>& games,
                 const std::string& format_name) {
  const nb::gil_scoped_release others_may_run;
  const auto format = static_cast<RecordFormat>(located(
      "format", [&] { return Fields::index_of_choice(format_name, record_format_names()); }));
  OutputFile file(path, FileKind::kText);
  for (const auto& game : games) {
    const auto* record = std::get_if<Record>(&game);
    file.append(
        write_record(record != nullptr ? *record : Record::of(std::get<Game>(game)), format));
  }
  file.commit();
}

}  // namespace

void bind_records(nb::module_& module) {
  nb::class_<Record>(module, "Record", "A game from a file. It keeps its comments and variations.")
      .def("board", &Record::replay, "The board at the end of its main line.")
      .def_prop_ro(
          "result",
          [](const Record& record) { return to_string(record.result_of(record.replay())); },
          "The board's result, or else the recorded one, such as after a resignation.")
      .def_prop_ro("black", [](const Record& record) { return record.players[0].name; })
      .def_prop_ro("white", [](const Record& record) { return record.players[1].name; })
      .def_ro("date", &Record::date)
      .def_ro("where", &Record::where, "The file and line on which it starts.")
      .def("__repr__", [](const Record& record) {
        return formatted("<Record of {} moves, {}>", record.moves.size(), record.where);
      });
  module.def("read_games", read_games, "path"_a, nb::kw_only(), "rules"_a = nb::none(),
             "skip_bad"_a = false,
             "The games of any file or run that `convert` reads. A bad game raises ValueError, or "
             "with `skip_bad` gives a warning.");
  module.def("write_games", write_games, "path"_a, "games"_a, "format"_a = "sgf",
             "`format` is one that `convert --to` takes.");
}

}  // namespace ninuki::python

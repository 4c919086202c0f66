#include "analysis/book/exports.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"

namespace ninuki {
namespace {

enum class Format : uint8_t { kSgf, kGoSgf, kCsv, kOpenings, kMarkdown, kMd, kGuiSgf };

std::string exported(Book& book, const Arguments& arguments) {
  const auto format = static_cast<Format>(
      arguments.choice("--to", {"sgf", "go-sgf", "csv", "openings", "markdown", "md", "gui-sgf"})
          .value_or(0));
  const auto extent = [&](int64_t positions) {
    return Extent{
        .start = lines_for(book, arguments).front(),
        .positions =
            static_cast<size_t>(arguments.integer("--positions", 1, 1'000'000).value_or(positions)),
        .plies =
            static_cast<size_t>(arguments.integer("--plies", 0, kMaxMoves).value_or(kMaxMoves))};
  };
  switch (format) {
    case Format::kSgf:
      return export_sgf(book, extent(2000), RecordFormat::kSgf);
    case Format::kGoSgf:
      return export_sgf(book, extent(2000), RecordFormat::kGoSgf);
    case Format::kGuiSgf:
      return export_sgf(book, extent(2000), RecordFormat::kGuiSgf);
    case Format::kCsv:
      return export_csv(book, extent(1'000'000));
    case Format::kOpenings:
      return export_openings(book, extent(200), arguments.number("--margin", 0, 1).value_or(0.2));
    default:
      return export_report(book, extent(100'000));
  }
}

void run(const Arguments& arguments) {
  Book book(arguments.required("BOOK"));
  const std::string out = arguments.required("--out");
  const auto file = arguments.output(FileKind::kText);
  const std::string text = exported(book, arguments);
  file->commit(text);
  const auto lines = std::ranges::count(text, '\n');
  report(arguments, {{"out", out}, {"lines", lines}}, "Wrote {} lines to {}", lines, out);
}

}  // namespace

Command book_export_command() {
  return {.name = "book export",
          .summary = "Write a book as a tree, a table, a list of openings or a report",
          .example = "book export my.book --to markdown --out report.md",
          .options = with_book_and_line(
              {{"--to", "FORMAT", "sgf, gui-sgf, go-sgf, csv, openings or markdown", kRequired},
               {"--out", "PATH", "The file to write", kRequired},
               {"--positions", "N", "The most to take; default 2000 for sgf, 200 for openings"},
               {"--plies", "N", "The most moves beyond the line"},
               {"--margin", "V", "How far from 0 an opening's value may be; default 0.2"}}),
          .run = run};
}

}  // namespace ninuki

#include "analysis/book/exports.h"
#include "cli/book/site_export.h"
#include "cli/common/commands.h"
#include "cli/common/console.h"
#include "cli/inputs/book_input.h"

namespace ninuki {
namespace {

enum class Format : uint8_t { kSgf, kGoSgf, kCsv, kOpenings, kMarkdown, kMd, kGuiSgf, kSite };

BookExport exported(Book& book, Format format, const Arguments& arguments) {
  const auto extent = [&](int64_t positions) {
    return Extent{
        .start = lines_for(book, arguments).front(),
        .positions =
            static_cast<size_t>(arguments.integer("--positions", 1, 1'000'000).value_or(positions)),
        .plies =
            static_cast<size_t>(arguments.integer("--plies", 0, kMaxMoves).value_or(kMaxMoves)),
        .filter = filter_of(book, arguments)};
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

void run_book_export(const Arguments& arguments) {
  Book book = open_book(arguments.required("BOOK"), arguments);
  const std::string out = arguments.required("--out");
  const auto format = static_cast<Format>(
      arguments
          .choice("--to", {"sgf", "go-sgf", "csv", "openings", "markdown", "md", "gui-sgf", "site"})
          .value_or(0));
  if (format == Format::kSite) {
    for (const char* flag : {"--moves", "--position", "--positions", "--plies"}) {
      if (arguments.has(flag))
        throw UserError("{}: a site takes the whole book; leave it out", flag);
    }
    export_site(book, filter_of(book, arguments), out,
                arguments.text("--site").value_or("dist/site"));
    report(arguments, {{"out", out}}, "Wrote a site to {}. Any file server can host it.", out);
    return;
  }
  const auto file = arguments.output(FileKind::kText);
  const auto [text, notes_outside] = exported(book, format, arguments);
  file->commit(text);
  if (notes_outside > 0) {
    Console().note(
        formatted("{} note(s) lie outside --moves and --plies, and are not in it.", notes_outside));
  }
  const auto lines = std::ranges::count(text, '\n');
  report(arguments, {{"out", out}, {"lines", lines}}, "Wrote {} lines to {}", lines, out);
}

}  // namespace

Command book_export_command() {
  return {
      .name = "book export",
      .summary = "Write a book as a tree, a table, a list of openings or a report",
      .example = "book export my.book --to markdown --out report.md",
      .options = with_book_and_line(with_filter(
          {{"--to", "FORMAT", "sgf, gui-sgf, go-sgf, csv, openings, markdown or site", kRequired},
           {"--out", "PATH", "The file to write, or a site's folder", kRequired},
           {"--site", "DIR", "What `./package site` made; default dist/site"},
           {"--positions", "N", "The most to take; default 2000 for sgf, 200 for openings"},
           {"--plies", "N", "The most moves beyond the line"},
           {"--margin", "V", "How far from 0 an opening's value may be; default 0.2"}})),
      .run = run_book_export};
}

}  // namespace ninuki

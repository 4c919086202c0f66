#include "cli/book/site_export.h"

#include "analysis/book/exports.h"
#include "base/json.h"
#include "base/output_file.h"

namespace ninuki {
namespace {

bool is_site(const Path& folder) { return exists(folder / "engine/engine.wasm"); }

}  // namespace

void export_site(Book& book, const GameFilter& filter, const Path& folder, const Path& plain_site) {
  const std::string flat = export_flat(book, filter);
  if (!is_site(folder)) {
    if (exists(folder) && !(is_directory(folder) && is_empty(folder))) {
      throw UserError("{}: it holds something other than a site; name a new folder",
                      folder.string());
    }
    if (!is_site(plain_site)) {
      throw UserError("{}: no site to copy; make one with `./package site`, or name it with --site",
                      plain_site.string());
    }
    make_folder(folder);
    std::filesystem::copy(plain_site, folder, std::filesystem::copy_options::recursive);
  }
  const std::string rules = book.rules().to_string();
  OutputFile(folder / "books" / (rules + ".flat"), FileKind::kText).commit(flat);
  if (book.is_built_in()) return;
  OutputFile(folder / "site.json", FileKind::kText)
      .commit(to_line({{"rules", rules}, {"book", book.path().filename().string()}}));
}

}  // namespace ninuki

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/book/book.h"
#include "base/files.h"
#include "nn/model/model.h"
#include "training/run/run_folder.h"
#include "web/routes/routes.h"

namespace ninuki {

// All that the pages can reach. A request picks from it, and never names a file of its own.
struct Site {
  std::function<std::vector<RunFolder>()> runs;  // As they are now.
  std::optional<Path> book;
  // For when there is none of the user's. Rules that have none are a user error.
  std::function<Book(const Rules&)> shipped_book;
  // For requests that choose no checkpoint.
  std::function<Model(const Rules&)> default_model;
  Rules rules;  // For requests that name none.
  int threads = 1;
  std::function<bool()> has_training_ended = [] { return false; };

  // By its folder's name, as the user gave it. Any other name is a user error.
  RunFolder run_named(const std::string& name) const;
  // It refers to this one.
  EngineSite engine_site() const;
};

// From `run` and `generation`.
Model model_in(const Json& request, const Site& site, const Rules& rules);

// One file each. The site must outlive the routes.
void add_book_routes(Routes& routes, const Site& site);
void add_run_routes(Routes& routes, const Site& site);

}  // namespace ninuki

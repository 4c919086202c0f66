#pragma once

#include "analysis/book/book.h"

namespace ninuki {

// Puts the book into the static site at `folder`, which is first copied from `plain_site` unless it
// is a site already. A folder that holds anything else is a user error.
void export_site(Book& book, const GameFilter& filter, const Path& folder, const Path& plain_site);

}  // namespace ninuki

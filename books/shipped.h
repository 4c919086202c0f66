#pragma once

#include "analysis/book/book.h"

namespace ninuki {

// It can only be read. Rules that have none are a user error.
Book shipped_book(const Rules& rules);

}  // namespace ninuki

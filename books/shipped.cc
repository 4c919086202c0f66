#include "books/shipped.h"

#include "base/error.h"
#include "books/shipped_books.h"

namespace ninuki {

Book shipped_book(const Rules& rules) {
  for (const EmbeddedFile& file : shipped_books()) {
    if (file.name == rules.to_string() + ".book") return {"shipped", file.bytes};
  }
  throw UserError("no book is shipped for {}; `book build` makes one", rules.to_string());
}

}  // namespace ninuki

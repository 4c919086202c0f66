#pragma once

#include "analysis/book/page.h"
#include "analysis/json/search_json.h"
#include "analysis/review/player_report.h"
#include "analysis/review/review.h"
#include "base/json.h"

// Books and reviews, as the JSON that the commands and the pages share. docs/openings.md lists the
// keys.
namespace ninuki {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json to_json(const BookPage& page);
Json to_json(const PlayerReport& report);
Json to_json(const Departures& departures);
// Of the review's move with that index.
Json to_json(const Review& review, size_t index);

}  // namespace ninuki

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "records/record.h"

// The PGN of pente.org, and the names that other formats share with it.
namespace ninuki {

// "1-0", "0-1", "1/2-1/2" or "*"; or pente.org's "0-0" for a draw and "?" for no result.
std::optional<Result> result_of_score(std::string_view word);
// The recorded one, which a writer must not change, or else the board's.
Result result_to_write(const Record& record);
// The tag that says how a game ended: "five", "captures", "resigned", "time" and so on.
inline constexpr const char* kEndingTag = "Termination";

// From a name such as "Boat-Pente". A game that we do not play is a user error, unless the options
// overrule it.
void read_variant(std::string_view variant, const ReadOptions& options, Record& record);
// pente.org limits the second stone in rated games only. This lifts the limit where a game that is
// not rated needs that, so that the rest still share their rules with the rated ones.
void allow_for_unrated(Record& record);
// 05/30/2006 and 2006.05.30 as 2006-05-30.
std::string iso_date(std::string_view date);

// Reads one game's tags.
class PgnTags {
 public:
  // [Name "value"]
  void read(std::string_view line, Record& record, const ReadOptions& options);
  // Once the moves are read too.
  void finish(Record& record) const;

 private:
  std::array<RecordedPlayer, 2> white_and_black_;  // Which of them starts depends on the rules.
  bool is_unrated_ = false;
};

std::string write_pgn(const Record& record);

}  // namespace ninuki

#include "analysis/book/sgf_notes.h"

#include <regex>

#include "analysis/wording/wording.h"
#include "base/text.h"

namespace ninuki {
namespace {

constexpr size_t kLongestFigures = 60;

Note note_in(std::string_view comment) {
  static const std::regex figures(
      R"((Black|White) (\d+\.\d%|has a proved win)|A proved draw|\d+ games?(, \d+%)?)");
  while (!comment.empty()) {
    const std::string line(comment.substr(0, comment.find('\n')));
    if (line.size() > kLongestFigures || !std::regex_match(line, figures)) break;
    comment.remove_prefix(std::min(comment.size(), line.size() + 1));
  }
  for (const auto& [label, mark] :
       {std::pair("[note]", Note::Choice::kNone), std::pair("[play]", Note::Choice::kPlay),
        std::pair("[avoid]", Note::Choice::kAvoid)}) {
    if (!comment.starts_with(label)) continue;
    comment.remove_prefix(std::string_view(label).size());
    return {.mark = mark, .text = std::string(comment.substr(comment.starts_with(' ') ? 1 : 0))};
  }
  return {.text = std::string(comment)};
}

// `game` has the moves before the variation.
int64_t import_variation(Book& book, const Variation& line, Game game) {
  int64_t changed = 0;
  const auto branch_off = [&] {
    for (const Variation& other : line.variations) {
      if (other.plies_before == game.moves().size()) changed += import_variation(book, other, game);
    }
  };
  for (const Point move : line.moves) {
    branch_off();
    const MoveKey key = MoveKey::of(game.board(), move);
    game.play(move);
    const auto remark = line.remarks.find(game.moves().size());
    if (remark == line.remarks.end()) continue;
    const Note ours = note_on(book, key);
    const Note both = joined(ours, note_in(remark->second.comment));
    changed += static_cast<int>(both != ours);
    edit_note(book, game, [&](Note& note) { note = both; });
  }
  branch_off();
  return changed;
}

}  // namespace

std::string comment_on(const PageMove& move, Color mover, const Rules& rules) {
  // Without a label, a note could be taken for a figure or a mark.
  const bool is_bare = move.note.mark == Note::Choice::kNone && !move.note.text.empty();
  std::vector<std::string> parts = {
      move.is_judged() ? standing_in_words(rules, mover, move.value, move.proof) : "",
      tally_text(move.tally), (is_bare ? "[note] " : "") + note_text(move.note)};
  std::erase(parts, "");
  return join(parts, "\n");
}

bool is_exported_book(const Record& record) {
  return std::ranges::any_of(record.tags, [](const auto& tag) {
    return tag.first == "Name" && tag.second == kExportedBookName;
  });
}

int64_t import_notes(Book& book, const Record& record) {
  int64_t changed = 0;
  book.write([&] { changed = import_variation(book, record, Game(book.rules(), record.start)); });
  return changed;
}

}  // namespace ninuki

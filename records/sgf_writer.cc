#include <algorithm>
#include <utility>

#include "base/format.h"
#include "core/transitions.h"
#include "records/pgn.h"
#include "records/sgf.h"

namespace ninuki {
namespace {

std::string escaped(std::string_view text, std::string_view special = "]\\") {
  std::string value;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) value += '\\';
    value += c;
  }
  return value;
}

class SgfWriter {
 public:
  SgfWriter(const Record& record, RecordFormat format)
      : record_(record), game_(record.replay().board().rules(), record.start), format_(format) {}

  std::string write() {
    Rules rules = game_.board().rules();
    const int size = std::exchange(rules.size, Rules::parse(rules.name()).size);
    text_ = formatted("(;FF[4]GM[{}]CA[UTF-8]SZ[{}]", format_ == RecordFormat::kSgf ? 4 : 1, size);
    add("RU", rules.to_string());
    write_facts();
    write_set_up();
    write_remark(record_, 0);
    text_ += '\n';
    write_line(record_, 0);
    return text_ + ")\n";
  }

 private:
  void add(std::string_view property, std::string_view value) {
    if (!value.empty()) text_ += formatted("{}[{}]", property, escaped(value));
  }

  std::string value_of(Point point) const {
    const int row = game_.board().rules().size - 1 - point.y();
    return {'[', static_cast<char>('a' + point.x()), static_cast<char>('a' + row), ']'};
  }

  void add_points(const char* property, const PointSet& points) {
    if (!points.empty()) text_ += property;
    for (const Point point : points) text_ += value_of(point);
  }

  void write_facts() {
    for (int side = 0; const RecordedPlayer& player : record_.players) {
      add(side == 0 ? "PB" : "PW", player.name);
      if (player.rating) add(side == 0 ? "BR" : "WR", std::to_string(*player.rating));
      ++side;
    }
    add("DT", record_.date);
    const Result result = result_to_write(record_);
    std::string outcome = std::array{"", "B+", "W+", "0"}[static_cast<size_t>(result)];
    for (const auto& [letter, ending] : kSgfEndings) {
      const std::pair<std::string, std::string> tag(kEndingTag, ending);
      if (outcome.ends_with('+') && std::ranges::count(record_.tags, tag) > 0) outcome += letter;
    }
    add("RE", outcome);
    std::string others;
    std::vector<std::string_view> used;
    for (const auto& [name, value] : record_.tags) {
      const auto known = std::ranges::find(kSgfTags, name, [](auto pair) { return pair.second; });
      if (known != kSgfTags.end() && std::ranges::count(used, name) == 0) {
        add(known->first, value);
        used.push_back(name);
      } else {
        others += formatted("[{}:{}]", escaped(name, "]\\:"), escaped(value));
      }
    }
    if (!others.empty()) text_ += "\nXT" + others;
  }

  void write_set_up() {
    const Position& start = record_.start;
    if (start == Position()) return;
    add_points("AB", start.stones[0]);
    add_points("AW", start.stones[1]);
    add("PL", start.to_move == Color::kBlack ? "B" : "W");
    if (start.pairs != Position().pairs)
      add("XP", formatted("{}:{}", start.pairs[0], start.pairs[1]));
  }

  void write_remark(const Variation& line, size_t plies) {
    const auto found = line.remarks.find(plies);
    if (found == line.remarks.end()) return;
    const auto& [comment, judgement, properties] = found->second;
    if (plies > line.plies_before) {
      text_ += std::array{"", "TE[1]", "DO[]", "BM[1]", "BM[2]"}[static_cast<size_t>(judgement)];
    }
    add("C", comment);
    for (const auto& [name, values] : properties) {
      text_ += name;
      for (const std::string& value : values) text_ += '[' + value + ']';
    }
    if (plies > 0) text_ += '\n';
  }

  // From its move number `first`, whose own alternatives the caller has seen to.
  void write_line(const Variation& line, size_t first, bool has_branched = false) {
    const size_t plies_at_start = game_.moves().size();
    for (size_t i = first; i < line.moves.size(); ++i) {
      const auto leaves_here = [&](const Variation& other) {
        return other.plies_before == line.plies_before + i;
      };
      if ((!has_branched || i != first) && std::ranges::any_of(line.variations, leaves_here)) {
        write_branches(line, i);
        break;
      }
      write_move(line.moves[i], line);
    }
    while (game_.moves().size() > plies_at_start) game_.undo();
  }

  // The line from its move number `first`, and every other that leaves it there.
  void write_branches(const Variation& line, size_t first) {
    text_ += text_.ends_with('\n') ? "(" : "\n(";
    if (first == 0 && line.plies_before > 0 && line.remarks.contains(line.plies_before)) {
      text_ += ';';
      write_remark(line, line.plies_before);
    }
    write_line(line, first, true);
    text_ += ')';
    for (const Variation& other : line.variations) {
      if (other.plies_before == line.plies_before + first) write_branches(other, 0);
    }
  }

  void write_move(Point move, const Variation& line) {
    const Board& board = game_.board();
    const PointSet captured = captured_by(board.position(), move, board.rules());
    text_ += (board.to_move() == Color::kBlack ? ";B" : ";W") + value_of(move);
    game_.play(move);
    write_remark(line, game_.moves().size());
    if (format_ == RecordFormat::kGoSgf) add_points(";AE", captured);
  }

  const Record& record_;
  Game game_;
  RecordFormat format_;
  std::string text_;
};

}  // namespace

std::string write_sgf(const Record& record, RecordFormat format) {
  return SgfWriter(record, format).write();
}

}  // namespace ninuki

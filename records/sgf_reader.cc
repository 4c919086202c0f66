#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "core/notation.h"
#include "records/pgn.h"
#include "records/sgf.h"
#include "records/sgf_syntax.h"

namespace ninuki {
namespace {

// Go editors put these in every file that they save.
constexpr std::array<std::string_view, 9> kGoRules = {
    "", "aga", "chinese", "goe", "ing", "japanese", "korean", "nz", "tromp-taylor"};

// The two halves of "first:second", still escaped.
std::pair<std::string_view, std::string_view> halves(std::string_view value) {
  for (size_t at = 0; at < value.size(); at += value[at] == '\\' ? 2 : 1) {
    if (value[at] == ':') return {value.substr(0, at), value.substr(at + 1)};
  }
  return {value, {}};
}

Result result_of(const std::string& text) {
  const std::string lower = lower_case(trim(text));
  if (lower.starts_with("b+")) return Result::kBlack;
  if (lower.starts_with("w+")) return Result::kWhite;
  return lower == "0" || lower == "draw" ? Result::kDraw : Result::kOngoing;
}

Judgement judgement_of(const SgfNode& node) {
  if (const auto bad = node.text("BM"))
    return bad == "2" ? Judgement::kBlunder : Judgement::kMistake;
  if (node.text("DO")) return Judgement::kInaccuracy;
  return node.text("TE") ? Judgement::kGood : Judgement::kNone;
}

// Turns one game tree into a record.
class GameReader {
 public:
  GameReader(Record& record, size_t& line) : record_(record), line_(line) {}

  void read(const SgfTree& tree) {
    read_board(tree.nodes[0]);
    read_facts(tree.nodes[0]);
    read_line(tree, record_, true);
  }

 private:
  void read_board(const SgfNode& root) {
    const std::string game(trim(root.text("GM").value_or("4")));
    if (game != "1" && game != "4") {
      throw UserError("GM is {}, a game that we do not play; ours is GM[4]", quote(game));
    }
    const std::string rules = lower_case(trim(root.text("RU").value_or("")));
    if (std::ranges::count(kGoRules, rules) == 0) record_.rules = rules_of_variant(rules);
    if (record_.rules) size_ = record_.rules->size;
    if (const auto size = root.text("SZ")) {
      const auto [width, height] = halves(*size);
      size_ = parse_number<int>(trim(width)).value_or(0);
      if (!is_board_size(size_) || (!height.empty() && height != width)) {
        throw UserError("SZ is {}; a board is square, and odd from 9 to 19", quote(*size));
      }
    }
    record_.size = size_;
    if (record_.rules) record_.rules->size = size_;
  }

  void read_facts(const SgfNode& root) {
    record_.result = result_of(root.text("RE").value_or(""));
    record_.date = root.text("DT").value_or("");
    for (const auto& [property, tag] : kSgfTags) {
      if (const auto value = root.text(property)) record_.tags.emplace_back(tag, *value);
    }
    for (const std::string& value : root.values("XT")) {
      const auto [name, text] = halves(value);
      record_.tags.emplace_back(sgf_unescaped(name), sgf_unescaped(text));
    }
    for (int side = 0; side < 2; ++side) {
      RecordedPlayer& player = record_.players[side];
      player.name = root.text(side == 0 ? "PB" : "PW").value_or("");
      const std::string rank = root.text(side == 0 ? "BR" : "WR").value_or("");
      player.rating = parse_number<int>(trim(rank));
      if (!player.rating && !rank.empty()) {
        record_.tags.emplace_back(formatted("Player {} Rank", side + 1), rank);
      }
    }
  }

  // `is_trunk` holds up to the first branch.
  void read_line(const SgfTree& tree, Variation& line, bool is_trunk) {
    const size_t plies_at_start = path_.size();
    for (const SgfNode& node : tree.nodes) {
      line_ = node.line;
      if (is_trunk && path_.empty()) {
        read_set_up(node);
      } else {
        check_no_set_up(node);
      }
      read_move(node, line);
      read_remark(node, line);
    }
    std::vector<Variation> others;
    for (const SgfTree& branch : tree.branches) {
      // A first branch with no move cannot be the line that the others leave.
      if (line.plies_before + line.moves.size() == path_.size()) {
        read_line(branch, line, is_trunk && tree.branches.size() == 1);
        continue;
      }
      others.push_back({.plies_before = path_.size()});
      read_line(branch, others.back(), false);
    }
    std::erase_if(others, [](const Variation& other) { return other.moves.empty(); });
    line.variations.insert(line.variations.begin(), std::move_iterator(others.begin()),
                           std::move_iterator(others.end()));
    path_.resize(plies_at_start);
  }

  void read_set_up(const SgfNode& node) {
    Position& start = record_.start;
    for (const Point point : points_of(node, "AE")) {
      for (PointSet& stones : start.stones) stones.erase(point);
    }
    start.stones[0] |= points_of(node, "AB");
    start.stones[1] |= points_of(node, "AW");
    if (const auto pairs = node.text("XP")) {
      const auto [black, white] = halves(*pairs);
      start.pairs = {parse_number<int>(black).value_or(-1), parse_number<int>(white).value_or(-1)};
    }
    if (const auto player = node.text("PL")) {
      start.to_move = lower_case(trim(*player)) == "w" ? Color::kWhite : Color::kBlack;
      knows_turn_ = true;
    } else if (!knows_turn_) {
      const bool black_leads =
          start.stones[0].size() + 2 * start.pairs[1] > start.stones[1].size() + 2 * start.pairs[0];
      start.to_move = black_leads ? Color::kWhite : Color::kBlack;
    }
  }

  // All that may come after a move is the taking off of what it captured.
  void check_no_set_up(const SgfNode& node) const {
    bool is_set_up = node.text("AB") || node.text("AW");
    if (node.text("AE")) {
      Grid grid(size_, false);
      for (const Color color : kColors) {
        for (const Point stone : record_.start.stones[index_of(color)]) grid.toggle(color, stone);
      }
      for (Color color = record_.start.to_move; const Point move : path_) {
        const uint8_t captures = grid.captures_from(move, color);
        grid.toggle(color, move);
        color = opponent(color);
        for_each_captured(move, captures, [&](Point stone) { grid.toggle(color, stone); });
      }
      for (const Point point : points_of(node, "AE")) is_set_up |= !grid.is_empty(point);
    }
    if (is_set_up) throw UserError("stones are set up in mid-game; only the start may be set up");
  }

  void read_move(const SgfNode& node, Variation& line) {
    const size_t moves = node.values("B").size() + node.values("W").size();
    if (moves == 0) return;
    if (moves > 1) throw UserError("a node has several moves; put a ; before each");
    if (path_.size() == kMaxMoves) throw UserError("more than {} moves in one line", kMaxMoves);
    const Color color = node.text("B") ? Color::kBlack : Color::kWhite;
    Position& start = record_.start;
    const bool has_stones = !start.stones[0].empty() || !start.stones[1].empty();
    if (!std::exchange(knows_turn_, true) && has_stones) start.to_move = color;
    if ((color == start.to_move) != (path_.size() % 2 == 0)) {
      throw UserError("move {} is {}'s, out of turn", path_.size() + 1, to_string(color));
    }
    const std::string& value = node.values(color == Color::kBlack ? "B" : "W")[0];
    if (value.empty() || value == "tt")
      throw UserError("move {} is a pass, and the game has none", path_.size() + 1);
    path_.push_back(point_of(value));
    line.moves.push_back(path_.back());
  }

  void read_remark(const SgfNode& node, Variation& line) const {
    if (const Judgement judgement = judgement_of(node); judgement != Judgement::kNone) {
      line.remarks[path_.size()].judgement = judgement;
    }
    if (const auto comment = node.text("C")) {
      std::string& kept = line.remarks[path_.size()].comment;
      kept += (kept.empty() ? "" : "\n") + *comment;
    }
  }

  Point point_of(std::string_view value) const {
    const std::string letters = lower_case(trim(value));
    const auto is_on_board = [&](char c) { return c >= 'a' && c < 'a' + size_; };
    if (letters.size() != 2 || !std::ranges::all_of(letters, is_on_board)) {
      throw UserError("{} is no point of this board; they run from aa to {}", quote(value),
                      std::string(2, static_cast<char>('a' + size_ - 1)));
    }
    return {letters[0] - 'a', size_ - 1 - (letters[1] - 'a')};
  }

  // A value is a point, or two corners of a rectangle.
  PointSet points_of(const SgfNode& node, std::string_view property) const {
    PointSet points;
    for (const std::string& value : node.values(property)) {
      const auto [first, second] = halves(value);
      const Point from = point_of(first);
      const Point to = second.empty() ? from : point_of(second);
      for (int x = std::min(from.x(), to.x()); x <= std::max(from.x(), to.x()); ++x) {
        for (int y = std::min(from.y(), to.y()); y <= std::max(from.y(), to.y()); ++y) {
          points.insert({x, y});
        }
      }
    }
    return points;
  }

  Record& record_;
  size_t& line_;  // Of the node that is being read.
  int size_ = kMaxSize;
  bool knows_turn_ = false;
  std::vector<Point> path_;
};

}  // namespace

std::vector<Record> parse_sgf(std::string_view text, std::string_view name) {
  std::vector<Record> records;
  for (SgfScanner scanner(text); scanner.find_game();) {
    Record& record = records.emplace_back();
    size_t line = scanner.line();
    record.where = formatted("{}:{}", name, line);
    std::optional<SgfTree> tree;
    try {
      tree = scanner.read_game();
      GameReader(record, line).read(*tree);
    } catch (const UserError& error) {
      record.error = formatted("{}:{}: {}", name, tree ? line : scanner.line(), error.what());
      if (!tree) scanner.skip_game();
    }
  }
  return records;
}

}  // namespace ninuki

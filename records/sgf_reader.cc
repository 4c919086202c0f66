#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "core/notation.h"
#include "core/transitions.h"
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
  const std::string_view winner = trim(std::string_view(lower).substr(0, lower.find('+')));
  if (winner == "b" || winner == "black") return Result::kBlack;
  if (winner == "w" || winner == "white") return Result::kWhite;
  return lower == "0" || lower == "draw" || lower == "jigo" ? Result::kDraw : Result::kOngoing;
}

// What follows the +, or the whole of a result that we cannot read.
std::string ending_of_result(const std::string& text) {
  if (result_of(text) == Result::kOngoing) return std::string(trim(text));
  std::string rest(trim(text.substr(std::min(text.find('+'), text.size() - 1) + 1)));
  for (const auto& [letter, ending] : kSgfEndings) {
    const std::string lower = lower_case(rest);
    if (!lower.empty() && ending.starts_with(lower)) return std::string(ending);
  }
  return rest;
}

// The writer makes these anew from the record.
bool is_understood(std::string_view property, bool is_root) {
  static const auto anywhere = split("B W C AB AW AE PL XP BM DO TE");
  static const auto at_root = split("FF GM CA SZ RU RE DT PB PW BR WR XT EV PC RO GN GC");
  return std::ranges::count(anywhere, property) > 0 ||
         (is_root && std::ranges::count(at_root, property) > 0);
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
  GameReader(Record& record, const ReadOptions& options, size_t& line)
      : record_(record), options_(options), line_(line) {}

  void read(const SgfTree& tree) {
    if (tree.branches.empty() && std::ranges::all_of(tree.nodes, [](const SgfNode& node) {
          return node.properties.empty();
        })) {
      throw UserError("no game: its nodes are all empty");
    }
    root_ = tree.nodes.data();
    read_board(*root_);
    read_facts(*root_);
    read_line(tree, record_, true);
    if (is_pente_org_ && root_->text("RU") != "Rated") allow_for_unrated(record_);
  }

 private:
  void read_board(const SgfNode& root) {
    const std::string game(trim(root.text("GM").value_or("4")));
    const std::string rules(trim(root.text("RU").value_or("")));
    // pente.org's database program adds 100 to its number for the game: plain, speed or turn-based.
    is_pente_org_ = parse_number<int>(game).value_or(0) > 100;
    if (game == "101" || game == "102" || game == "151") {
      read_variant("pente", options_, record_);
    } else if (game == "115" || game == "116" || game == "165") {
      read_variant("boat-pente", options_, record_);
    } else if (game != "1" && game != "4") {
      throw UserError("GM is {}, a game that we do not play; ours is GM[4]", quote(game));
    } else if (std::ranges::count(kGoRules, lower_case(rules)) == 0) {
      read_variant(rules, options_, record_);
    }
    if (record_.rules) size_ = record_.rules->size;
    if (const auto size = root.text("SZ")) {
      const auto [width, height] = halves(*size);
      size_ = parse_number<int>(trim(width)).value_or(0);
      if (!is_board_size(size_) || (!height.empty() && height != width)) {
        throw UserError("SZ is {}; a board is square, and from 9 to 19", quote(*size));
      }
    }
    record_.size = size_;
    if (record_.rules) record_.rules->size = size_;
  }

  void read_facts(const SgfNode& root) {
    const std::string result = root.text("RE").value_or("");
    record_.result = result_of(result);
    record_.date = root.text("DT").value_or("");
    // There the first player's stones are B, but its name and its wins are White's.
    if (is_pente_org_) {
      record_.date = iso_date(record_.date);
      if (const int value = value_for(Color::kBlack, record_.result); value != 0) {
        record_.result = value > 0 ? Result::kWhite : Result::kBlack;
      }
      if (const auto rated = root.text("RU"))
        record_.tags.emplace_back("Rated", rated == "Rated" ? "Y" : "N");
    }
    for (const auto& [property, tag] : kSgfTags) {
      if (const auto value = root.text(property)) record_.tags.emplace_back(tag, *value);
    }
    for (const std::string& value : root.values("XT")) {
      const auto [name, text] = halves(value);
      record_.tags.emplace_back(sgf_unescaped(name), sgf_unescaped(text));
    }
    const bool has_ending =
        std::ranges::any_of(record_.tags, [](const auto& tag) { return tag.first == kEndingTag; });
    if (!has_ending && !ending_of_result(result).empty())
      record_.tags.emplace_back(kEndingTag, ending_of_result(result));
    for (int side = 0; side < 2; ++side) {
      RecordedPlayer& player = record_.players[side];
      const bool is_black = (side == 0) != is_pente_org_;
      player.name = root.text(is_black ? "PB" : "PW").value_or("");
      const std::string rank = root.text(is_black ? "BR" : "WR").value_or("");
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
      const Rules rules = record_.rules_or({.size = size_});
      Position position = record_.start;
      for (const Point move : path_) position = successor(position, move, rules);
      for (const Point point : points_of(node, "AE")) {
        is_set_up |= position.stones[0].contains(point) || position.stones[1].contains(point);
      }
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
    line.lines.numbers.push_back(node.line);
  }

  void read_remark(const SgfNode& node, Variation& line) const {
    if (const Judgement judgement = judgement_of(node); judgement != Judgement::kNone) {
      line.remarks[path_.size()].judgement = judgement;
    }
    if (const auto comment = node.text("C")) {
      std::string& kept = line.remarks[path_.size()].comment;
      kept += (kept.empty() ? "" : "\n") + *comment;
    }
    for (const auto& [name, values] : node.properties) {
      if (is_understood(name, &node == root_)) continue;
      std::vector<std::string>& kept = line.remarks[path_.size()].properties[name];
      kept.insert(kept.end(), values.begin(), values.end());
    }
  }

  Point point_of(std::string_view value) const {
    const std::string letters = lower_case(trim(value));
    if (is_pente_org_) return parse_point(letters);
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
  const ReadOptions& options_;
  const SgfNode* root_ = nullptr;
  bool is_pente_org_ = false;
  size_t& line_;  // Of the node that is being read.
  int size_ = kMaxSize;
  bool knows_turn_ = false;
  std::vector<Point> path_;
};

Record read_record(SgfScanner& scanner, std::string_view name, const ReadOptions& options) {
  Record record;
  size_t line = scanner.line();
  record.where = formatted("{}:{}", name, line);
  std::optional<SgfTree> tree;
  try {
    tree = scanner.read_game();
    GameReader(record, options, line).read(*tree);
  } catch (const UserError& error) {
    record.error = formatted("{}:{}: {}", name, tree ? line : scanner.line(), error.what());
    if (!tree) scanner.skip_game();
  }
  return record;
}

}  // namespace

bool is_extra_sgf_property(const std::string& name, const std::vector<std::string>& values) {
  const auto is_escaped = [](const std::string& value) {
    size_t at = 0;
    while (at < value.size() && value[at] != ']') at += value[at] == '\\' ? 2 : 1;
    return at == value.size();
  };
  return !name.empty() && std::ranges::all_of(name, [](char c) { return c >= 'A' && c <= 'Z'; }) &&
         !is_understood(name, false) && !values.empty() && std::ranges::all_of(values, is_escaped);
}

void read_sgf(Input& input, std::string_view name, const ReadOptions& options,
              const std::function<void(Record)>& visit) {
  for (size_t first_line = 1;;) {
    SgfScanner scanner(input.window(), first_line);
    std::optional<Record> record;
    if (scanner.find_game()) record = read_record(scanner, name, options);
    if (scanner.has_run_out() && input.widen()) continue;
    if (!record) return;
    first_line = scanner.line();
    input.pass(scanner.bytes_read());
    visit(std::move(*record));
  }
}

}  // namespace ninuki

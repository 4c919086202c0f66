#include "arena/gtp/gtp_server.h"

#include <algorithm>
#include <cctype>
#include <istream>
#include <ostream>
#include <utility>

#include <ranges>

#include "base/error.h"
#include "base/format.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "core/notation.h"
#include "records/record.h"

namespace ninuki {
namespace {

constexpr size_t kLongestLine = 1 << 16;

// Keeps one character past the limit, so that the excess shows and memory stays bounded.
bool read_line(std::istream& input, std::string& line) {
  line.clear();
  for (char c = 0; input.get(c);) {
    if (c == '\n') return true;
    const bool is_control = std::iscntrl(static_cast<uint8_t>(c)) != 0 && c != '\t';
    if (!is_control && line.size() <= kLongestLine) line += c;
  }
  return !line.empty();
}

template <class Number>
Number parse_amount(std::string_view word) {
  const std::optional<Number> number = parse_number<Number>(word);
  if (!number || *number < 0)
    throw UserError("syntax error: {} is not a number from 0 up", quote(word));
  return *number;
}

// Under its own rules, or else `rules`.
Game first_game_in(const Path& path, const Rules& rules) {
  if (std::error_code ignored; !is_regular_file(path, ignored))
    throw UserError("{}: no such file", printable(path.string()));
  std::optional<Record> first;
  for_each_record(open_source(path), path.string(), {.size = rules.size}, [&](Record record) {
    if (!first) first = std::move(record);
  });
  if (!first) throw UserError("{}: no games", path.string());
  first->rules = first->rules_or(rules);
  return first->replay();
}

std::string result_in_words(Outcome outcome) {
  if (outcome.result == Result::kOngoing) return "The game is not over.";
  const std::string reason = to_string(outcome.reason);
  if (outcome.result == Result::kDraw) return "Draw (" + reason + ").";
  return formatted("{} wins by {}.", outcome.result == Result::kBlack ? "Black" : "White", reason);
}

}  // namespace

GtpServer::GtpServer(Player& player, const Game& start, Limits limits, std::string version)
    : player_(player),
      game_(start),
      first_start_(start.start()),
      limits_(std::move(limits)),
      version_(std::move(version)) {
  add_session_commands();
  add_game_commands();
  add_time_commands();
  add_rules_commands();
}

void GtpServer::serve(std::istream& input, std::ostream& output) {
  input.tie(nullptr);  // Reading would flush `output` while an analysis writes to it.
  std::unique_ptr<AnalysisStream> stream;
  for (std::string line; !has_quit_ && read_line(input, line);) {
    if (stream) std::exchange(stream, nullptr)->finish();
    std::string response = answer(normalize_text(line));
    const std::optional<AnalysisRequest> request = std::exchange(analysis_, std::nullopt);
    if (request) response.pop_back();  // The blank line comes when the analysis ends.
    output << response << std::flush;
    if (request) stream = std::make_unique<AnalysisStream>(player_, game_, *request, output);
  }
  if (stream) stream->finish();
}

std::string GtpServer::answer(std::string_view line) {
  std::vector<std::string_view> words = split(line.substr(0, line.find('#')));
  if (words.empty()) return "";
  std::string_view id;
  if (words[0].find_first_not_of("0123456789") == std::string_view::npos) {
    id = words[0];
    words.erase(words.begin());
  }
  try {
    if (line.size() > kLongestLine) throw UserError("the line is above its limit of 64 KB");
    const auto found = words.empty() ? commands_.end() : commands_.find(lower_case(words[0]));
    if (found == commands_.end()) throw UserError("unknown command");
    const Command& command = found->second;
    if (command.arguments && words.size() != 1 + *command.arguments) {
      throw UserError("syntax error: {} takes {} argument(s)", found->first, *command.arguments);
    }
    return formatted("={} {}\n\n", id, command.run(Arguments(words).subspan(1)));
  } catch (const UserError& error) {
    return formatted("?{} {}\n\n", id, printable(error.what()));
  }
}

void GtpServer::add_session_commands() {
  add("protocol_version", 0, [](Arguments) { return "2"; });
  add("name", 0, [](Arguments) { return "Ninuki"; });
  add("version", 0, [this](Arguments) { return version_; });
  add("known_command", 1,
      [this](Arguments words) { return commands_.contains(words[0]) ? "true" : "false"; });
  add("list_commands", 0, [this](Arguments) {
    const auto names = commands_ | std::views::keys;
    return join({names.begin(), names.end()}, "\n");
  });
  add("quit", 0, [this](Arguments) {
    has_quit_ = true;
    return "";
  });
}

void GtpServer::add_game_commands() {
  add("boardsize", 1, [this](Arguments words) {
    Rules rules = game_.board().rules();
    const int size = parse_amount<int>(words[0]);
    if (!is_board_size(size)) throw UserError("unacceptable size");
    if (std::exchange(rules.size, size) != size) first_start_ = {};
    new_game(rules, first_start_);
    return "";
  });
  add("clear_board", 0, [this](Arguments) {
    new_game(game_.board().rules(), first_start_);
    return "";
  });
  add("komi", 1, [](Arguments) { return ""; });  // Required by GTP; there is none.
  add("play", 2, [this](Arguments words) {
    if (lower_case(words[1]) == "pass") throw UserError("illegal move: there is no pass");
    const Point move = located("syntax error", [&] { return parse_point(words[1]); });
    check_turn(words[0]);
    const Legality legality = game_.board().legality(move);
    if (legality != Legality::kLegal) throw UserError("illegal move: {}", to_string(legality));
    game_.play(move);
    return "";
  });
  add("genmove", 1, [this](Arguments words) {
    parse_gtp_color(words[0]);
    if (game_.board().is_over()) return std::string("resign");
    check_turn(words[0]);
    return generate_move();
  });
  add("loadsgf", std::nullopt, [this](Arguments words) {
    if (words.empty() || words.size() > 2)
      throw UserError("syntax error: loadsgf takes FILE [MOVE]");
    const size_t before = words.size() == 2 ? parse_amount<int>(words[1]) : 0;
    game_ =
        located("cannot load file", [&] { return first_game_in(words[0], game_.board().rules()); });
    while (before > 0 && game_.moves().size() >= before) game_.undo();
    first_start_ = {};
    player_.start_game(game_, limits_);
    reset_clocks();
    return "";
  });
  add("lz-analyze", std::nullopt, [this](Arguments words) {
    const AnalysisRequest request = AnalysisRequest::parse(words, game_.board());
    check_turn(request.color.empty() ? to_string(game_.board().to_move())
                                     : std::string(request.color));
    analysis_ = request;
    return "";
  });
  add("undo", 0, [this](Arguments) {
    if (game_.moves().empty()) throw UserError("cannot undo");
    game_.undo();
    return "";
  });
  add("showboard", 0, [this](Arguments) { return "\n" + diagram(game_.board()); });
  add("final_score", 0, [this](Arguments) {
    const Result result = game_.board().outcome().result;
    if (result == Result::kOngoing) throw UserError("cannot score");
    return std::array{"W+", "0", "B+"}[1 + value_for(Color::kBlack, result)];
  });
  add("ninuki-rules", 1, [this](Arguments words) {
    const Rules rules = Rules::parse(words[0]);
    if (rules != game_.board().rules()) first_start_ = {};
    new_game(rules, first_start_);
    return "";
  });
}

void GtpServer::add_time_commands() {
  add("time_settings", 3, [this](Arguments words) {
    const TimeSettings settings{.main = parse_amount<double>(words[0]),
                                .period = parse_amount<double>(words[1]),
                                .stones = parse_amount<int>(words[2])};
    // A period with no stones to play in it is GTP's way to say "no limit".
    const bool is_unlimited = settings.period > 0 ? settings.stones == 0 : settings.main == 0;
    time_settings_ = is_unlimited ? std::nullopt : std::optional(settings);
    reset_clocks();
    return "";
  });
  add("time_left", 3, [this](Arguments words) {
    const Clock clock{.remaining = parse_amount<double>(words[1]),
                      .moves_to_go = parse_amount<int>(words[2])};
    std::optional<Clock>& own = clocks_[index_of(parse_gtp_color(words[0]))];
    own = clock;
    charge_clock(*own, 0);
    return "";
  });
}

void GtpServer::add_rules_commands() {
  const auto add_query = [this](const char* name,
                                const std::function<std::string(const Board&)>& tell) {
    add(std::string("gogui-rules_") + name, 0,
        [this, tell](Arguments) { return tell(game_.board()); });
  };
  add_query("game_id", [](const Board& board) { return board.rules().name(); });
  // GoGui would take the column letter O for a stone.
  add_query("board", [](const Board& board) { return "\n" + join(drawn_rows(board), "\n"); });
  add_query("board_size", [](const Board& board) { return std::to_string(board.rules().size); });
  add_query("side_to_move", [](const Board& board) { return to_string(board.to_move()); });
  add_query("final_result", [](const Board& board) { return result_in_words(board.outcome()); });
  add_query("legal_moves", [](const Board& board) {
    std::vector<Point> moves;
    for (const Point move : board.legal_moves()) moves.push_back(move);
    return to_string(moves);
  });
  add_query("captured_count", [](const Board& board) {
    return formatted("{} {}", 2 * board.pairs(Color::kBlack), 2 * board.pairs(Color::kWhite));
  });
}

void GtpServer::new_game(const Rules& rules, const Position& start) {
  game_ = Game(rules, start);
  player_.start_game(game_, limits_);
  reset_clocks();
}

void GtpServer::check_turn(std::string_view color) const {
  const Color wanted = parse_gtp_color(color);
  const Board& board = game_.board();
  if (board.is_over()) throw UserError("illegal move: {}", to_string(Legality::kGameOver));
  if (wanted != board.to_move())
    throw UserError("illegal move: it is {}'s turn", to_string(board.to_move()));
}

std::string GtpServer::generate_move() {
  const Stopwatch watch;
  std::optional<Clock>& clock = clocks_[index_of(game_.board().to_move())];
  Limits limits = limits_;
  limits.clock = clock;
  if (!limits.visits && !limits.seconds && !limits.clock) limits.seconds = 1;
  if (clock && clock->moves_to_go == 1) {
    // On a clock the engine moves early to save time, but what is left of a period is lost.
    limits.seconds = limits.time_budget();
    limits.clock.reset();
  }
  const Point move = player_.choose_move(game_, limits);
  game_.play(move);
  if (clock) {
    if (clock->moves_to_go == 1) clock->remaining = 0;  // The period is over.
    clock->moves_to_go = std::max(0, clock->moves_to_go - 1);
    charge_clock(*clock, watch.seconds());
  }
  return to_string(move);
}

void GtpServer::reset_clocks() {
  for (std::optional<Clock>& clock : clocks_) {
    clock.reset();
    if (time_settings_) charge_clock(clock.emplace(time_settings_->main), 0);
  }
}

// We keep the clock ourselves, for controllers that never send time_left.
void GtpServer::charge_clock(Clock& clock, double seconds) const {
  clock.remaining = std::max(0.0, clock.remaining - seconds);
  if (!time_settings_ || time_settings_->period == 0 || clock.moves_to_go > 0) return;
  // Main time that is nearly gone would only make us hurry: the periods are still to come.
  if (clock.remaining < time_settings_->period) {
    clock = {.remaining = time_settings_->period, .moves_to_go = time_settings_->stones};
  }
}

}  // namespace ninuki


#include "analysis/wording/wording.h"
#include "base/text.h"
#include "core/notation.h"
#include "records/record.h"
#include "records/sgf.h"
#include "web/routes/requests.h"
#include "web/routes/routes.h"

// A game travels as a list of nodes, each after its parent. Node 0 is the start, and a node's first
// child is its main line.
namespace ninuki {
namespace {

constexpr size_t kMostNodes = 20'000;
constexpr int64_t kMostGames = 100'000;

Json node_json(const Variation& line, size_t plies, Json parent, Json move) {
  const auto found = line.remarks.find(plies);
  const Remark remark = found == line.remarks.end() ? Remark() : found->second;
  return {{"parent", std::move(parent)},
          {"move", std::move(move)},
          {"comment", remark.comment},
          {"judgement", to_string(remark.judgement)},
          {"properties", remark.properties}};
}

void add_nodes(const Variation& line, size_t parent, Json& nodes) {
  const size_t first = nodes.size();
  const auto before = [&](size_t index) { return index == 0 ? parent : first + index - 1; };
  for (size_t i = 0; i < line.moves.size(); ++i) {
    nodes.push_back(
        node_json(line, line.plies_before + i + 1, before(i), to_string(line.moves[i])));
  }
  if (nodes.size() > kMostNodes) {
    throw UserError("the page takes games of up to {} moves, variations included", kMostNodes);
  }
  // What a variation says before its first move stays with that move.
  if (const auto lead = line.remarks.find(line.plies_before);
      first > 1 && lead != line.remarks.end()) {
    Json& comment = nodes[first]["comment"];
    comment = lead->second.comment + '\n' + comment.get<std::string>();
  }
  for (const Variation& other : line.variations) {
    add_nodes(other, before(other.plies_before - line.plies_before), nodes);
  }
}

Json facts_of(const Record& record) {
  Json json = {{"date", record.date}, {"result", to_string(record.result)}};
  for (const Color color : kColors) {
    const RecordedPlayer& player = record.players[index_of(color)];
    json[to_string(color)] = player.name;
    json[to_string(color) + "_rating"] = player.rating ? Json(*player.rating) : Json();
  }
  return json;
}

Json record_json(const Record& record) {
  const Rules rules = record.replay().board().rules();
  Json json = facts_of(record);
  json["rules"] = rules.to_string();
  json["position"] = record.start == Position() ? "" : position_text(record.start, rules.size);
  json["tags"] = record.tags;
  json["nodes"] = Json::array({node_json(record, 0, nullptr, nullptr)});
  add_nodes(record, 0, json["nodes"]);
  return json;
}

Json import_game(const Json& request, const Rules& fallback) {
  const Rules rules = rules_in(request, fallback);
  const int64_t wanted = integer_in(request, "game", 0, kMostGames - 1, -1);
  const std::string text = text_in(request, "text");
  Json games = Json::array();
  std::optional<Record> chosen;
  int64_t game = 0;
  bool is_final = false;  // Or else a good game may yet take its place.
  for_each_record(
      source_of(text), text_in(request, "name", "text"), {.size = rules.size}, [&](Record record) {
        if (std::ssize(games) == kMostGames)
          throw UserError("the page takes files of up to {} games", kMostGames);
        record.rules = record.rules_or(rules);
        Json facts = facts_of(record);
        facts["plies"] = record.moves.size();
        facts["error"] = nullptr;
        try {
          record.replay();
        } catch (const UserError& error) {
          facts["error"] = error.what();
        }
        const bool fits = wanted < 0 ? facts["error"].is_null() : wanted == std::ssize(games);
        if (!is_final && (fits || !chosen)) {
          chosen = std::move(record);
          game = std::ssize(games);
          is_final = fits;
        }
        games.push_back(std::move(facts));
      });
  if (!chosen) throw UserError("there is no game in it");
  integer_in(request, "game", 0, std::ssize(games) - 1, 0);
  return {{"record", record_json(*chosen)}, {"game", game}, {"games", std::move(games)}};
}

class NodeReader {
 public:
  explicit NodeReader(const Json& nodes) : nodes_(nodes), children_(nodes.size()) {
    if (!nodes.is_array() || nodes.empty() || nodes.size() > kMostNodes) {
      throw UserError("nodes: it takes a list of 1 to {} nodes", kMostNodes);
    }
    for (int64_t node = 1; node < std::ssize(nodes); ++node) {
      children_[integer_in(nodes[node], "parent", 0, node - 1, node - 1)].push_back(node);
    }
  }

  void read(Record& record) const {
    read_remark(0, 0, record);
    read_children(0, record);
  }

 private:
  void read_remark(size_t node, size_t plies, Variation& line) const {
    const std::string word = text_in(nodes_[node], "judgement");
    const Remark remark{.comment = text_in(nodes_[node], "comment"),
                        .judgement = parse_judgement(word),
                        .properties = nodes_[node].value("properties", Remark().properties)};
    for (const auto& [name, values] : remark.properties) {
      if (!is_extra_sgf_property(name, values))
        throw UserError("properties: {} is not as `import` gives it", quote(name));
    }
    if (remark != Remark()) line.remarks[plies] = remark;
  }

  void read_node(size_t node, Variation& line) const {
    line.moves.push_back(parse_point(text_in(nodes_[node], "move")));
    const size_t plies = line.plies_before + line.moves.size();
    if (plies > kMaxMoves) throw UserError("nodes: more than {} moves in one line", kMaxMoves);
    read_remark(node, plies, line);
    read_children(node, line);
  }

  void read_children(size_t node, Variation& line) const {
    const std::vector<size_t>& children = children_[node];
    if (children.empty()) return;
    for (const size_t child : std::span(children).subspan(1)) {
      Variation other{.plies_before = line.plies_before + line.moves.size()};
      read_node(child, other);
      line.variations.push_back(std::move(other));
    }
    read_node(children[0], line);
  }

  const Json& nodes_;
  std::vector<std::vector<size_t>> children_;
};

Json export_game(const Json& request, const Rules& fallback) {
  Record record = Record::of(game_in(request, fallback));
  record.where = "nodes";
  if (request.contains("nodes")) {
    record.moves.clear();
    NodeReader(request["nodes"]).read(record);
  }
  for (const Color color : kColors) {
    RecordedPlayer& player = record.players[index_of(color)];
    player.name = text_in(request, to_string(color));
    const Json rating = request.value(to_string(color) + "_rating", Json());
    if (!rating.is_null()) player.rating = rating.get<int>();
  }
  record.date = text_in(request, "date");
  record.result = parse_result(text_in(request, "result", "ongoing"));
  record.tags = request.value("tags", record.tags);
  return {{"sgf", write_record(record, RecordFormat::kSgf)}};
}

}  // namespace

void add_record_routes(Routes& routes, const EngineSite& site) {
  routes.answers["import"] = [&site](const Json& request) {
    return import_game(request, site.rules);
  };
  routes.answers["export"] = [&site](const Json& request) {
    return export_game(request, site.rules);
  };
}

}  // namespace ninuki

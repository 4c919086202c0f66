#include "web/routes/routes.h"

#include "arena/players/levels.h"

namespace ninuki {

void add_engine_routes(Routes& routes, const EngineSite& site) {
  for (const auto add : {add_game_routes, add_record_routes, add_search_routes, add_coach_routes}) {
    add(routes, site);
  }
}

Json describe_site(const EngineSite& site) {
  const auto names_of = [](std::span<const Level> all) {
    Json names = Json::array();
    for (const Level& level : all) names.push_back(level.name);
    return names;
  };
  return {{"rules", site.rules.to_string()},
          {"levels", names_of(levels())},
          {"steps", names_of(ladder_steps())},
          {"runs", Json::array()},
          {"book", nullptr}};
}

}  // namespace ninuki

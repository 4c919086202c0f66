#pragma once

#include <functional>
#include <map>
#include <stop_token>
#include <string>

#include "base/json.h"
#include "web/routes/engine_site.h"

// What the pages may ask, with nothing of HTTP. docs/routes.md gives each route's keys.
namespace ninuki {

// Sends one line of a streamed answer. Any thread may call.
using Emit = std::function<void(const Json&)>;
// Long work. It is told to stop when nobody listens any more.
using Job = std::function<void(const Emit&, const std::stop_token&)>;

// A bad request is a user error. Many threads may call at once.
struct Routes {
  std::map<std::string, std::function<Json(const Json& request)>> answers;
  std::map<std::string, std::function<Job(const Json& request)>> streams;
};

// All that needs no files, and so runs in a browser too. The site must outlive the routes.
void add_engine_routes(Routes& routes, const EngineSite& site);
// Its parts, one file each.
void add_game_routes(Routes& routes, const EngineSite& site);
void add_record_routes(Routes& routes, const EngineSite& site);
void add_search_routes(Routes& routes, const EngineSite& site);
void add_coach_routes(Routes& routes, const EngineSite& site);

// The keys of `site` that every fitting has.
Json describe_site(const EngineSite& site);

}  // namespace ninuki

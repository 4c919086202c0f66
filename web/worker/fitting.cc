#include "web/worker/fitting.h"

#include "analysis/json/json_forms.h"
#include "models/shipped.h"
#include "nn/network.h"
#include "web/routes/requests.h"

namespace ninuki {
namespace {

// A phone must hold two searches at once.
constexpr int kSearchMegabytes = 64;
constexpr int kCacheEntries = 4096;

}  // namespace

Fitting::Fitting()
    : site_{.network = std::bind_front(&Fitting::network_for, this),
            .search_megabytes = kSearchMegabytes,
            .cache_entries = kCacheEntries} {
  add_engine_routes(routes_, site_);
  routes_.answers["site"] = [this](const Json&) { return describe_site(site_); };
  routes_.answers["book"] = std::bind_front(&Fitting::book_page, this);
  routes_.answers["load/book"] = std::bind_front(&Fitting::load_book, this);
  routes_.answers["load/model"] = std::bind_front(&Fitting::load_model, this);
}

void Fitting::call(const std::string& route, const Json& request, const Emit& emit) {
  if (routes_.answers.contains(route)) return emit(routes_.answers[route](request));
  if (!routes_.streams.contains(route)) throw UserError("{} needs `ninuki serve`", route);
  routes_.streams[route](request)(emit, {});
}

std::shared_ptr<const Network> Fitting::network_for(const Json& request, const Rules& rules) {
  if (has_key(request, "run")) {
    if (!own_network_) throw UserError("your own model is not loaded; choose its file again");
    return own_network_;
  }
  if (!shipped_network_ || rules != shipped_for_) {
    shipped_network_ = make_network(nearest_shipped_model(rules));
    shipped_for_ = rules;
  }
  return shipped_network_;
}

Json Fitting::load_model(const Json& request) {
  return located(text_in(request, "name", "model"), [&]() -> Json {
    const Model model = Model::decode(text_in(request, "text"));
    own_network_ = make_network(model);
    return {{"rules", model.rules.to_string()}};
  });
}

Json Fitting::load_book(const Json& request) {
  FlatBook book(text_in(request, "text"));
  const std::string rules = book.rules().to_string();
  books_.insert_or_assign(rules, std::move(book));
  return {{"rules", rules}};
}

Json Fitting::book_page(const Json& request) {
  const Game line = game_in(request, site_.rules);
  const auto book = books_.find(line.board().rules().to_string());
  if (book == books_.end()) throw UserError("this site has no book for those rules");
  return to_json(read_page(book->second, line.board()));
}

}  // namespace ninuki

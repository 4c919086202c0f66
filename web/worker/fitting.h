#pragma once

#include "analysis/book/flat_book.h"
#include "web/routes/routes.h"

namespace ninuki {

// The routes of a site with no server. Two are its own, and take a file as `text`: `load/book`, and
// `load/model`, after which a request may name the `run` "own".
class Fitting {
 public:
  Fitting();
  Fitting(const Fitting&) = delete;
  Fitting& operator=(const Fitting&) = delete;

  // An answer is emitted as a stream's only line.
  void call(const std::string& route, const Json& request, const Emit& emit);

 private:
  std::shared_ptr<const Network> network_for(const Json& request, const Rules& rules);
  Json load_model(const Json& request);
  Json load_book(const Json& request);
  Json book_page(const Json& request);

  EngineSite site_;
  Routes routes_;
  std::shared_ptr<const Network> own_network_;
  std::shared_ptr<const Network> shipped_network_;  // The last that was asked for.
  Rules shipped_for_;
  std::map<std::string, FlatBook> books_;  // By rules.
};

}  // namespace ninuki

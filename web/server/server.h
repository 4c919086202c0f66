#pragma once

#include <memory>
#include <optional>
#include <string>

#include "web/routes/site.h"

namespace ninuki {

inline constexpr int kUsualPort = 8019;

// Serves the pages and their routes, on threads of its own, for as long as it lives.
class WebServer {
 public:
  // Port 0 is any free one, and so is none if the usual one is taken. A host or port that cannot be
  // had is a user error.
  WebServer(const Site& site, const std::string& host, std::optional<int> port,
            const std::string& proxy_name = "");
  ~WebServer();

  // "http://127.0.0.1:8019/"
  const std::string& address() const { return address_; }

 private:
  class Listener;

  std::unique_ptr<Listener> listener_;
  std::string address_;
};

}  // namespace ninuki

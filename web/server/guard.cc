#include "web/server/guard.h"

#include <arpa/inet.h>

#include "base/format.h"
#include "base/text.h"

namespace ninuki {
namespace {

// The port is not checked, since a tunnel may give it another number.
std::string without_port(std::string_view host) {
  const size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && parse_number<uint16_t>(host.substr(colon + 1))) {
    host = host.substr(0, colon);
  }
  return lower_case(host);
}

bool is_numeric(const std::string& name) {
  in6_addr address{};
  if (name.starts_with('[') && name.ends_with(']')) {
    return inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &address) == 1;
  }
  return inet_pton(AF_INET, name.c_str(), &address) == 1;
}

}  // namespace

std::optional<std::string> reason_to_refuse(std::string_view host, std::string_view origin,
                                            std::string_view own_name,
                                            std::string_view proxy_name) {
  const std::string name = without_port(host);
  const auto is_proxy = [&](std::string_view other) {
    return !proxy_name.empty() && without_port(other) == without_port(proxy_name);
  };
  if (!is_proxy(host) && name != "localhost" && name != lower_case(own_name) && !is_numeric(name)) {
    return formatted(
        "Host: {} is not this server; use its address, or give that name to --host or --proxy-name",
        quote(host));
  }
  const std::string from = lower_case(origin);
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (!from.starts_with(scheme)) continue;
    const std::string site = from.substr(scheme.size());
    if (site == lower_case(host) || is_proxy(site)) return std::nullopt;
  }
  if (origin.empty()) return std::nullopt;
  return formatted("Origin: requests from {} are refused; if that is your proxy, see --proxy-name",
                   quote(origin));
}

}  // namespace ninuki

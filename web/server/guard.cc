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
                                            std::string_view own_name) {
  const std::string name = without_port(host);
  if (name != "localhost" && name != lower_case(own_name) && !is_numeric(name)) {
    return formatted("Host: {} is not this server; use its address, or give that name to --host",
                     quote(host));
  }
  if (!origin.empty() && lower_case(origin) != "http://" + lower_case(host)) {
    return formatted("Origin: requests from {} are refused", quote(origin));
  }
  return std::nullopt;
}

}  // namespace ninuki

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ninuki {

// Why a request with these headers must be refused, if it must. Other sites' pages can reach this
// port through the user's browser: directly, which `Origin` shows, or by pointing a name of their
// own at it, which `Host` shows. So the host must be `localhost`, an address in numbers, or the
// name that the server was started with, and any origin must be that same host, by HTTP or HTTPS.
// A proxy's name, if there is one, is good for both.
std::optional<std::string> reason_to_refuse(std::string_view host, std::string_view origin,
                                            std::string_view own_name, std::string_view proxy_name);

}  // namespace ninuki

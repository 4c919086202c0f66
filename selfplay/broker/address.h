#pragma once

#include <string>
#include <string_view>

namespace ninuki {

// Where a Valkey or Redis server listens. It holds no password, so it is safe to show.
struct BrokerAddress {
  std::string host;
  int port = 6379;
  int database = 0;

  // [valkey:// or redis://]HOST[:PORT][/DATABASE]. An error never repeats the text, which may hold
  // a password by mistake.
  static BrokerAddress parse(std::string_view url);
  std::string to_string() const;
};

}  // namespace ninuki

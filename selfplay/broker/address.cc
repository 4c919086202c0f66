#include "selfplay/broker/address.h"

#include <regex>

#include "base/error.h"
#include "base/text.h"

namespace ninuki {

BrokerAddress BrokerAddress::parse(std::string_view url) {
  constexpr size_t kLongest = 300;
  constexpr int kLastPort = 65535;
  const std::string text = lower_case(trim(url));
  if (text.find('@') != std::string::npos) {
    throw UserError("others can read a command line; put the password in NINUKI_BROKER_PASSWORD");
  }
  if (text.starts_with("rediss:") || text.starts_with("valkeys:")) {
    throw UserError("TLS is not supported; use a private network, or a tunnel such as ssh -L");
  }
  const std::regex form(
      R"((?:(?:valkey|redis)://)?(?:([\w.-]+)|\[([\da-f:.]+)\])(?::(\d{1,5}))?(?:/(\d{1,4})?)?)");
  std::smatch parts;
  if (text.size() > kLongest || !std::regex_match(text, parts, form)) {
    throw UserError("not a broker's address; write valkey://HOST, or valkey://HOST:PORT/DATABASE");
  }
  BrokerAddress address{.host = parts[1].str() + parts[2].str()};
  address.port = parse_number<int>(parts[3].str()).value_or(address.port);
  address.database = parse_number<int>(parts[4].str()).value_or(address.database);
  if (address.port < 1 || address.port > kLastPort) {
    throw UserError("the port must be from 1 to {}", kLastPort);
  }
  return address;
}

std::string BrokerAddress::to_string() const {
  const std::string name = host.find(':') == std::string::npos ? host : "[" + host + "]";
  return formatted("valkey://{}:{}{}", name, port, database == 0 ? "" : formatted("/{}", database));
}

}  // namespace ninuki

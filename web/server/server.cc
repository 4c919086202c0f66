#include "web/server/server.h"

#include <httplib.h>

#include <semaphore>
#include <set>

#include "base/text.h"
#include "web/pages/page_files.h"
#include "web/routes/routes.h"
#include "web/server/guard.h"
#include "web/server/running_job.h"

namespace ninuki {
namespace {

using httplib::Request;
using httplib::Response;

constexpr size_t kLargestRequest = 4 * kMegabyte;
constexpr int kMostJobs = 8;
constexpr int kMostConnections = 256;
constexpr time_t kRequestMilliseconds = 15'000;

void send_json(Response& response, const Json& json) {
  response.set_content(to_line(json) + '\n', "application/json");
}

void send_error(Response& response, int status, const std::string& message) {
  response.status = status;
  send_json(response, {{"error", message}});
}

const char* content_type(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".jsonl")) return "application/x-ndjson";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

// A JSON object; or a file as it was saved, which becomes `text` beside the keys in the address.
Json request_in(const Request& request) {
  const std::string type = lower_case(request.get_header_value("Content-Type"));
  if (type.starts_with("application/octet-stream")) {
    Json json = Json::object();
    for (const auto& [key, value] : request.params) json[key] = value;
    json["text"] = request.body;  // The reader decodes it, since an SGF game names its own charset.
    return json;
  }
  if (!type.starts_with("application/json"))
    throw UserError("Content-Type must be application/json");
  Json json = parse_json(request.body);
  if (!json.is_object()) throw UserError("the request must be a JSON object");
  return json;
}

void explain_failure(const Request& /*request*/, Response& response,
                     const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const UserError& error) {
    send_error(response, httplib::BadRequest_400, error.what());
  } catch (const Json::exception& error) {
    send_error(response, httplib::BadRequest_400, error.what());
  } catch (const std::exception& error) {
    send_error(response, httplib::InternalServerError_500, error.what());
  }
}

void explain_status(const Request& /*request*/, Response& response) {
  if (!response.body.empty()) return;
  send_error(response, response.status,
             response.status == httplib::PayloadTooLarge_413
                 ? formatted("a request may have up to {} MB", kLargestRequest / kMegabyte)
                 : httplib::status_message(response.status));
}

// The library limits each wait for bytes, so a client that trickles them would hold a thread for
// ever. This limits the time for a whole request, and can end every connection at once.
class ImpatientServer : public httplib::Server {
 public:
  void hang_up() {
    const std::scoped_lock lock(mutex_);
    has_hung_up_ = true;
    for (const socket_t socket : sockets_) shutdown(socket, SHUT_RDWR);
  }

 private:
  bool process_and_close_socket(socket_t socket) override {
    const Descriptor owner(socket);
    std::unique_lock lock(mutex_);
    if (has_hung_up_) return false;
    sockets_.insert(socket);
    lock.unlock();
    const bool is_served = httplib::detail::process_server_socket_core(
        svr_sock_, socket, keep_alive_max_count_, keep_alive_timeout_sec_,
        [&](bool is_last, bool& is_closed) {
          httplib::detail::SocketStream stream(socket, read_timeout_sec_, 0, write_timeout_sec_, 0,
                                               kRequestMilliseconds,
                                               std::chrono::steady_clock::now());
          return process_request(stream, "", 0, "", 0, is_last, is_closed, nullptr);
        });
    lock.lock();
    sockets_.erase(socket);
    shutdown(socket, SHUT_RDWR);
    return is_served;
  }

  std::mutex mutex_;  // Guards the rest.
  std::set<socket_t> sockets_;
  bool has_hung_up_ = false;
};

}  // namespace

class WebServer::Listener {
 public:
  Listener(Site site, std::string host, std::string proxy_name)
      : site_(std::move(site)), host_(std::move(host)), proxy_name_(std::move(proxy_name)) {
    configure();
    add_files();
    add_routes();
  }

  ~Listener() {
    is_closing_ = true;
    http_.stop();
    http_.hang_up();
  }

  // Returns the port, or nothing if it cannot be had.
  std::optional<int> listen(int port) {
    if (port == 0) {
      port = http_.bind_to_any_port(host_);
    } else if (!http_.bind_to_port(host_, port)) {
      port = -1;
    }
    if (port < 0) return std::nullopt;
    thread_ = std::jthread([this] { http_.listen_after_bind(); });
    http_.wait_until_ready();
    return port;
  }

 private:
  void configure() {
    // All at once: the library's growing pool adds too few threads when connections come in a
    // burst.
    http_.new_task_queue = [] { return new httplib::ThreadPool(kMostConnections); };
    // The default would let a second server share the port, and get half of the requests.
    http_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http_.set_tcp_nodelay(true);
    http_.set_keep_alive_timeout(1);
    http_.set_payload_max_length(kLargestRequest);
    http_.set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-cache"}});
    http_.set_exception_handler(explain_failure);
    http_.set_error_handler(explain_status);
    http_.set_pre_routing_handler([this](const Request& request, Response& response) {
      const auto reason = reason_to_refuse(request.get_header_value("Host"),
                                           request.get_header_value("Origin"), host_, proxy_name_);
      if (!reason) return httplib::Server::HandlerResponse::Unhandled;
      send_error(response, httplib::Forbidden_403, *reason);
      return httplib::Server::HandlerResponse::Handled;
    });
  }

  void add_files() {
    for (const EmbeddedFile& file : page_files()) {
      const std::string path = file.name == "index.html" ? "/" : formatted("/{}", file.name);
      http_.Get(path, [file](const Request&, Response& response) {
        response.set_content(file.bytes.data(), file.bytes.size(), content_type(file.name));
      });
    }
  }

  void add_routes() {
    Routes routes;
    add_engine_routes(routes, engine_site_);
    add_book_routes(routes, site_);
    add_run_routes(routes, site_);
    for (const auto& route : routes.answers) {
      http_.Post("/api/" + route.first,
                 [answer = route.second](const Request& request, Response& response) {
                   send_json(response, answer(request_in(request)));
                 });
    }
    for (const auto& route : routes.streams) {
      http_.Post("/api/" + route.first,
                 [this, prepare = route.second](const Request& request, Response& response) {
                   stream(prepare(request_in(request)), response);
                 });
    }
  }

  void stream(const Job& job, Response& response) {
    if (!free_jobs_.try_acquire_for(std::chrono::seconds(1))) {
      send_error(response, httplib::ServiceUnavailable_503,
                 formatted("{} searches are running already; close a tab", kMostJobs));
      return;
    }
    const auto provide = [this, job](size_t /*offset*/, httplib::DataSink& sink) {
      RunningJob running(job);
      while (const std::optional<std::string> lines = running.take_lines()) {
        if (is_closing_ || !sink.is_writable()) return false;
        if (!lines->empty() && !sink.write(lines->data(), lines->size())) return false;
      }
      sink.done();
      return true;
    };
    response.set_chunked_content_provider("application/x-ndjson", provide,
                                          [this](bool /*success*/) { free_jobs_.release(); });
  }

  const Site site_;
  const EngineSite engine_site_ = site_.engine_site();
  const std::string host_;
  const std::string proxy_name_;
  std::counting_semaphore<kMostJobs> free_jobs_{kMostJobs};
  std::atomic<bool> is_closing_ = false;
  ImpatientServer http_;
  std::jthread thread_;
};

WebServer::WebServer(const Site& site, const std::string& host, std::optional<int> port,
                     const std::string& proxy_name) {
  std::optional<int> bound;
  for (const int candidate : {port.value_or(kUsualPort), port.value_or(0)}) {
    // One that has failed to bind never listens.
    listener_ = std::make_unique<Listener>(site, host, proxy_name);
    bound = listener_->listen(candidate);
    if (bound) break;
  }
  if (!bound) {
    throw UserError(
        "cannot listen on {} port {}; it may be in use, so choose another --port or --host",
        quote(host), port.value_or(kUsualPort));
  }
  const bool is_ipv6 = host.find(':') != std::string::npos;
  address_ = formatted("http://{}:{}/", is_ipv6 ? '[' + host + ']' : host, *bound);
}

WebServer::~WebServer() = default;

}  // namespace ninuki

// Between the C++ and web/worker/worker.js, which gives the module `onLine` and `shouldStop`.

#include <emscripten.h>

#include "base/parallel.h"
#include "web/worker/fitting.h"

// clang-format off
EM_JS(void, send_line, (const char* line), { Module["onLine"](UTF8ToString(line)); });
EM_JS(bool, should_stop, (), { return Module["shouldStop"](); });
// clang-format on

namespace ninuki {
namespace {

struct Stopped {};

}  // namespace

// Every search comes through here, so this is where one that nobody wants any more is unwound.
void run_on_threads(int /*threads*/, const std::function<bool(int)>& step) {
  while (step(0)) {
    if (should_stop()) throw Stopped();
  }
}

extern "C" EMSCRIPTEN_KEEPALIVE Fitting* make_fitting() { return new Fitting(); }

// A `file` becomes the request's `text`. A failure is sent as a line with an `error`.
extern "C" EMSCRIPTEN_KEEPALIVE void call_route(Fitting* fitting, const char* route,
                                                const char* request, const char* file,
                                                size_t size) {
  const auto emit = [](const Json& line) { send_line(to_line(line).c_str()); };
  try {
    Json json = parse_json(request);
    if (file != nullptr) json["text"] = std::string(file, size);
    fitting->call(route, json, emit);
  } catch (const Stopped&) {
    return;
  } catch (const std::exception& error) {
    emit({{"error", error.what()}});
  }
}

}  // namespace ninuki

#include "cli/play/serving.h"

#include "books/shipped.h"
#include "cli/inputs/players.h"

namespace ninuki {

std::vector<Option> with_address(std::vector<Option> options) {
  options.insert(options.end(),
                 {{"--port", "N", "For the pages; default 8019 if it is free, and 0 is any"},
                  {"--host", "HOST", "Default 127.0.0.1. Whoever reaches it can use the pages"},
                  {"--proxy-name", "NAME", "The name under which a proxy offers the pages"}});
  return options;
}

std::unique_ptr<WebServer> serve_pages(const Arguments& arguments,
                                       const std::function<std::vector<RunFolder>()>& runs,
                                       const Rules& rules,
                                       const std::function<bool()>& has_training_ended) {
  const auto default_model = [runs, name = arguments.text("--model"),
                              has_told =
                                  std::make_shared<std::atomic_flag>()](const Rules& wanted) {
    if (!name && !find_shipped_model(wanted)) {
      for (const RunFolder& run : runs()) {
        if (!run.generations().empty() && run.config().rules == wanted)
          return load_model(run.root(), wanted);
      }
      if (has_told->test_and_set()) return nearest_shipped_model(wanted);
    }
    return load_model(name, wanted);
  };
  const std::optional<std::string> book = arguments.text("--book");
  const Site site{.runs = runs,
                  .book = book == "shipped" ? std::nullopt : book,
                  .shipped_book = shipped_book,
                  .default_model = default_model,
                  .rules = rules,
                  .threads = arguments.threads(),
                  .has_training_ended = has_training_ended};
  return std::make_unique<WebServer>(site, arguments.text("--host").value_or("127.0.0.1"),
                                     arguments.integer("--port", 0, 65'535),
                                     arguments.text("--proxy-name").value_or(""));
}

}  // namespace ninuki

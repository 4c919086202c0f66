#include "cli/train/fitting.h"
#include "cli/common/console.h"
#include "cli/inputs/games_input.h"

namespace ninuki {

FitData read_sources(const std::vector<std::string>& sources, const Arguments& arguments,
                     const TrainConfig& config) {
  FitData data(config);
  for (const std::string& source : sources) {
    if (std::filesystem::is_directory(source)) {
      data.add_run(RunFolder(source));
    } else if (const FileKind kind = kind_of_file(source);
               kind != FileKind::kText && kind != FileKind::kProof) {
      data.add_samples(source);
    } else {
      use_legal_games({source}, arguments, config.rules,
                      std::bind_front(&FitData::add_record, &data));
    }
  }
  data.close();
  return data;
}

Fitted fit_with_progress(const FitPlan& plan, const FitData& data, const std::stop_token& stop) {
  Console console;
  if (data.is_cut())
    console.note("The oldest games are left out; window.max_positions takes more.");
  console.note(formatted("Fitting to {} positions, with {} held out. Ctrl-C saves and stops.",
                         data.training().positions(), data.held_out().positions()));
  Losses recent;
  return fit(plan, data, stop, [&](double done, const Losses& losses) {
    constexpr int64_t kSamplesToShow = 10'000;
    recent += losses;
    if (recent.value_count < kSamplesToShow) return;
    console.show_status(
        done, formatted("policy {:.3f}  value {:.3f}", recent.mean_policy(), recent.mean_value()));
    recent = {};
  });
}

}  // namespace ninuki

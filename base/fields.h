#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ninuki {

// One value for one key, as the user wrote it.
struct Setting {
  std::string key;  // One that ends in a dot is a section with nothing in it.
  std::string value;
  std::string where;  // "quick.yaml:12" or "--set".

  // From KEY=VALUE.
  static Setting parse(std::string_view text, std::string_view where);
};

// One config key, tied to the variable that holds its value.
struct Field {
  std::string key;
  std::string help;
  std::function<void(std::string_view)> set;  // Throws a UserError that says what it takes.
  std::function<std::string()> get;
  bool is_fixed = false;  // A resumed run may not change it.
};

// The keys of a config. Each struct of settings declares its own, once; the variables' initial
// values are the defaults, and must outlive this object.
class Fields {
 public:
  // Keys added from now on are named `name.key`.
  void section(std::string name) { prefix_ = std::move(name) + "."; }

  void add(Field field);
  void add(const std::string& key, int& value, int low, int high, const std::string& help);
  void add(const std::string& key, int64_t& value, int64_t low, int64_t high,
           const std::string& help);
  void add(const std::string& key, double& value, double low, double high, const std::string& help);
  void add(const std::string& key, bool& value, const std::string& help);

  // `names` are in the order of the enumerators.
  template <class Enum>
  void add(const std::string& key, Enum& value, const std::vector<std::string>& names,
           const std::string& help) {
    add({.key = key,
         .help = help,
         .set = [&value, names](auto text) { value = Enum(index_of_choice(text, names)); },
         .get = [&value, names] { return names[static_cast<size_t>(value)]; }});
  }
  static int index_of_choice(std::string_view text, const std::vector<std::string>& names);

  // Marks the keys from index `first` on as ones that a resumed run may not change.
  void fix_from(size_t first);

  // Applies settings in the order that their keys were declared, so that a preset comes before
  // the switches that it sets. Of two settings for one key, the later wins.
  void apply(const std::vector<Setting>& settings) const;

  const std::vector<Field>& all() const { return fields_; }

 private:
  [[noreturn]] void refuse_key(const Setting& setting) const;

  std::string prefix_;
  std::vector<Field> fields_;
};

}  // namespace ninuki

// A Study from a file and from flags.
#include "swarmfit/study.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include "src/data/builtin.hpp"
#include "src/study/keys.hpp"
#include "src/support/files.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

class StudyFile {
 public:
  explicit StudyFile(std::filesystem::path file) : file_(std::move(file)) {}

  [[nodiscard]] Study read() const {
    Study study;
    study.top.origin = file_.string();
    const toml::table root = parse();
    for (const auto& [key, node] : root) {
      if (key == "problem") {
        if (!node.is_array_of_tables())
          refuse(node, "write each problem as a [[problem]] table, with double brackets");
        for (const toml::node& problem : *node.as_array()) study.problems.push_back(problem_section(problem));
      } else if (key == "algorithm") {
        if (!node.is_table()) refuse(node, "unknown key 'algorithm'; did you mean 'algorithms'?");
        for (const auto& [name, table] : *node.as_table()) {
          if (!table.is_table())
            refuse(table, "put an algorithm's settings under its name, as in [algorithm.pso]");
          study.algorithms[lower_case(name)] = section(table);
        }
      } else if (node.is_table() || node.is_array_of_tables()) {
        refuse(node,
               fmt::format("unknown table '{}'; {}", key.str(), suggestion(key, {"problem", "algorithm"})));
      } else {
        study.top.settings[std::string(key)] = setting(key, node);
      }
    }
    return study;
  }

 private:
  [[nodiscard]] std::string origin(const toml::source_region& source) const {
    return fmt::format("{}:{}", file_.string(), source.begin.line);
  }

  [[noreturn]] void refuse(const toml::node& node, const std::string& message) const {
    throw InputError(origin(node.source()) + ": " + message);
  }

  [[nodiscard]] toml::table parse() const {
    try {
      return toml::parse(read_text(file_, "study file"));
    } catch (const toml::parse_error& fault) {
      throw InputError(fmt::format(
          "{}: {}; a study file is UTF-8 TOML, with lines such as data = \"iris\" and hidden = [9]",
          origin(fault.source()), fault.description()));
    }
  }

  [[nodiscard]] std::string text(std::string_view key, const toml::node& node) const {
    if (const auto* value = node.as_string()) return value->get();
    if (const auto* value = node.as_integer()) return fmt::format("{}", value->get());
    if (const auto* value = node.as_floating_point()) return fmt::format("{}", value->get());
    if (const auto* value = node.as_boolean()) return fmt::format("{}", value->get());
    refuse(node, fmt::format("give '{}' a number, a text in quotes, or a flat list of them", key));
  }

  [[nodiscard]] Setting setting(std::string_view key, const toml::node& node) const {
    Setting result{{}, origin(node.source())};
    if (const toml::array* list = node.as_array()) {
      for (const toml::node& item : *list) result.values.push_back(text(key, item));
    } else {
      result.values.push_back(text(key, node));
    }
    return result;
  }

  [[nodiscard]] Section section(const toml::node& table) const {
    Section result{{}, origin(table.source())};
    for (const auto& [key, node] : *table.as_table()) result.settings[std::string(key)] = setting(key, node);
    return result;
  }

  [[nodiscard]] Section problem_section(const toml::node& table) const {
    Section result = section(table);
    for (auto& [key, setting] : result.settings) {
      for (std::string& value : setting.values) {
        const bool is_path =
            key == "start" || (key == "data" && find_builtin(value) == nullptr && value != "-");
        if (is_path) value = (file_.parent_path() / value).string();
      }
    }
    return result;
  }

  std::filesystem::path file_;
};

void replace(Section& section, const std::string& name, const Setting& setting) {
  // Two rivals that are both flags stay, to be refused later.
  if (const StudyKey* key = find_key(name)) {
    const auto rival = section.settings.find(key->rival);
    if (rival != section.settings.end() && !rival->second.origin.starts_with("--"))
      section.settings.erase(rival);
  }
  section.settings[name] = setting;
}

}  // namespace

Study Study::load(const std::filesystem::path& file) { return StudyFile(file).read(); }

void Study::set(const std::string& key, const std::string& text, const std::string& origin) {
  const StudyKey* known = find_key(key);
  const Setting setting{known != nullptr && known->is_list ? split_list(text) : std::vector{text}, origin};
  if (const std::size_t dot = key.rfind('.'); dot != std::string::npos) {
    Section& section =
        algorithms.try_emplace(lower_case(key.substr(0, dot)), Section{{}, origin}).first->second;
    replace(section, key.substr(dot + 1), setting);
  } else if (known != nullptr && known->place != StudyKey::Place::top) {
    if (problems.empty()) problems.push_back({{}, origin});
    const auto suits = [&](const Section& problem) { return kind_of(problem) == known->place; };
    const bool to_all = std::ranges::none_of(problems, suits);
    for (Section& problem : problems) {
      if (to_all || suits(problem)) replace(problem, key, setting);
    }
  } else {
    replace(top, key, setting);
  }
}

}  // namespace swarmfit

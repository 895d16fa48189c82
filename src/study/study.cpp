// A Study from a file and from flags.
#include "swarmfit/study.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <sstream>

#include "src/data/builtin.hpp"
#include "src/study/keys.hpp"
#include "src/study/sweeps.hpp"
#include "src/support/files.hpp"
#include "src/support/names.hpp"
#include "swarmfit/error.hpp"

namespace swarmfit {
namespace {

/// The problem with its paths taken as relative to the folder.
Section seen_from(const std::filesystem::path& folder, Section problem) {
  for (auto& [key, setting] : problem.settings) {
    for (std::string& value : setting.values) {
      const bool is_path =
          key == "start" || (key == "data" && find_builtin(value) == nullptr && value != "-");
      if (is_path) value = (folder / value).string();
    }
  }
  return problem;
}

bool sweeps_lists(std::string_view key) {
  return can_sweep(key) && find_key(key) != nullptr && find_key(key)->is_list;
}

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
        for (const toml::node& problem : *node.as_array())
          study.problems.push_back(seen_from(file_.parent_path(), section(problem)));
      } else if (key == "algorithm") {
        if (!node.is_table()) refuse(node, "unknown key 'algorithm'; did you mean 'algorithms'?");
        for (const auto& [name, table] : *node.as_table()) {
          if (!table.is_table())
            refuse(table, "put an algorithm's settings under its name, as in [algorithm.pso]");
          study.algorithms[lower_case(name)] = section(table);
        }
      } else if (key == "slurm" && node.is_table()) {
        study.slurm = section(node);
      } else if (node.is_table() || node.is_array_of_tables()) {
        refuse(node, fmt::format("unknown table '{}'; {}", key.str(),
                                 suggestion(key, {"problem", "algorithm", "slurm"})));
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

  [[nodiscard]] std::vector<std::string> texts(std::string_view key, const toml::node& node) const {
    if (!node.is_array()) return {text(key, node)};
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array()) items.push_back(text(key, item));
    return items;
  }

  [[nodiscard]] Setting setting(std::string_view key, const toml::node& node) const {
    Setting result{{}, origin(node.source())};
    if (sweeps_lists(key) && node.is_array() && node.is_homogeneous(toml::node_type::array)) {
      for (const toml::node& list : *node.as_array()) result.lists.push_back(texts(key, list));
    } else {
      result.values = texts(key, node);
    }
    return result;
  }

  [[nodiscard]] Section section(const toml::node& table) const {
    Section result{{}, origin(table.source())};
    for (const auto& [key, node] : *table.as_table()) result.settings[std::string(key)] = setting(key, node);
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

Setting flag_setting(std::string_view key, const std::string& text, const std::string& origin) {
  if (sweeps_lists(key) && text.find('/') != std::string::npos) {
    Setting setting{{}, origin};
    for (const std::string& list : split_list(text, '/')) setting.lists.push_back(split_list(list));
    return setting;
  }
  const bool splits = can_sweep(key) || (find_key(key) != nullptr && find_key(key)->is_list);
  return {splits ? split_list(text) : std::vector{text}, origin};
}

toml::array toml_list(const std::vector<std::string>& values) {
  toml::array list;
  for (const std::string& value : values) list.push_back(value);
  return list;
}

toml::table toml_table(const Section& section) {
  toml::table table;
  for (const auto& [key, setting] : section.settings) {
    toml::array list = toml_list(setting.values);
    for (const std::vector<std::string>& values : setting.lists) list.push_back(toml_list(values));
    if (setting.values.size() == 1) {
      table.insert(key, setting.values.front());
    } else {
      table.insert(key, std::move(list));
    }
  }
  return table;
}

}  // namespace

Study Study::load(const std::filesystem::path& file) { return StudyFile(file).read(); }

void Study::set(const std::string& key, const std::string& text, const std::string& origin) {
  const StudyKey* known = find_key(key);
  const std::size_t dot = key.rfind('.');
  const Setting setting = flag_setting(key.substr(dot + 1), text, origin);
  if (dot != std::string::npos) {
    Section& section =
        algorithms.try_emplace(lower_case(key.substr(0, dot)), Section{{}, origin}).first->second;
    replace(section, key.substr(dot + 1), setting);
  } else if (known != nullptr && known->place == StudyKey::Place::slurm) {
    Setting& lines = slurm.settings[key];
    if (!is_repeated(*known) || lines.origin != origin) lines = {{}, origin};
    lines.values.push_back(text);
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

std::string Study::portable_text() const {
  toml::table root = toml_table(top);
  toml::table tables;
  for (const auto& [name, section] : algorithms) tables.insert(name, toml_table(section));
  if (!tables.empty()) root.insert("algorithm", std::move(tables));
  toml::array list;
  for (const Section& problem : problems)
    list.push_back(toml_table(seen_from(std::filesystem::current_path(), problem)));
  root.insert("problem", std::move(list));
  // With these flags, no text spans lines.
  std::ostringstream text;
  text << toml::toml_formatter(root, toml::format_flags::allow_unicode_strings);
  const auto reads_back = [&] {
    try {
      return toml::parse(text.str()) == root;
    } catch (const toml::parse_error&) {
      return false;
    }
  };
  if (!reads_back()) throw InputError(top.origin + ": a name or a path of the study is not UTF-8; rename it");
  return text.str();
}

}  // namespace swarmfit

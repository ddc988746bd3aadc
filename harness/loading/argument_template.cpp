#include "harness/loading/argument_template.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/tokenizer.hpp>

#include "support/error.hpp"

namespace truce {
namespace {

std::map<std::string, std::string> texts_of(const ArgumentTemplate::Values& values) {
  // With no exponent, and for whole seconds no point, so that atoi reads it too.
  std::string budget = fmt::format("{:.6f}", values.budget_s);
  budget.erase(budget.find_last_not_of('0') + 1);
  if (budget.ends_with('.')) budget.pop_back();
  std::map<std::string, std::string> texts = {{"n", std::to_string(values.n)},
                                              {"budget", budget},
                                              {"seed", std::to_string(values.seed)},
                                              {"armies", std::to_string(values.armies)},
                                              {"threads", std::to_string(values.threads)}};
  texts.insert(values.options.begin(), values.options.end());
  return texts;
}

/// Replaces each name in braces with `text_of(name)`. Other braces stay as they are.
std::string substitute(std::string_view word, auto text_of) {
  const auto is_in_name = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '-'; };
  std::string filled;
  while (!word.empty()) {
    const std::size_t close = word.starts_with('{') ? word.find('}') : std::string::npos;
    const std::string name(close == std::string::npos ? "" : word.substr(1, close - 1));
    const bool is_name = !name.empty() && std::ranges::all_of(name, is_in_name);
    filled += is_name ? text_of(name) : std::string(1, word[0]);
    word.remove_prefix(is_name ? close + 1 : 1);
  }
  return filled;
}

}  // namespace

ArgumentTemplate::ArgumentTemplate(const std::string& text) {
  try {
    const boost::tokenizer words(text, boost::escaped_list_separator<char>("\\", " \t\n", "\"'"));
    words_.assign(words.begin(), words.end());
  } catch (const boost::escaped_list_error& error) {
    throw InputError(std::string("--args: ") + error.what());
  }
  std::erase(words_, "");
}

std::set<std::string> ArgumentTemplate::option_names() const {
  const auto own = texts_of({});
  std::set<std::string> names;
  for (const std::string& word : words_) {
    substitute(word, [&](const std::string& name) {
      if (!own.contains(name)) names.insert(name);
      return name;
    });
  }
  return names;
}

std::vector<std::string> ArgumentTemplate::fill(const Values& values) const {
  const auto texts = texts_of(values);
  std::vector<std::string> words = words_;
  for (std::string& word : words) {
    word = substitute(word, [&](const std::string& name) { return texts.at(name); });
  }
  return words;
}

}  // namespace truce

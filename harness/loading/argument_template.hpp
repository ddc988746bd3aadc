// The arguments of a program, such as "--size {n} -t {budget}".
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace truce {

class ArgumentTemplate {
 public:
  struct Values {
    int n = 0;
    double budget_s = 0;
    std::uint64_t seed = 0;
    int armies = 0;
    int threads = 0;
    std::map<std::string, std::string> options;
  };

  /// Spaces part the words, except between quotes. Throws an InputError at a stray backslash.
  explicit ArgumentTemplate(const std::string& text);

  /// The names in braces that are not truce's own.
  std::set<std::string> option_names() const;

  /// A value stays within its word, whatever it holds.
  std::vector<std::string> fill(const Values& values) const;

 private:
  std::vector<std::string> words_;
};

}  // namespace truce

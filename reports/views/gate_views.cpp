#include "reports/views/gate_views.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "support/format.hpp"
#include "support/json.hpp"
#include "support/text_table.hpp"

namespace truce {
namespace {

using Measure = GateCheck::Measure;

const char* name_of(Measure measure) { return measure == Measure::value ? "value" : "time"; }

/// One for the values and, if they were compared, one for the times.
std::vector<Table> tables_of(const Judgement& judgement) {
  std::vector<Table> tables;
  for (const Measure measure : {Measure::value, Measure::time}) {
    Table table{{measure == Measure::value ? "mean value" : "median search to record", "baseline",
                 "candidate", "worse", "verdict"}};
    for (const GateCheck& check : judgement.checks) {
      if (check.measure != measure) continue;
      table.rows.push_back({check.subject, check.baseline, check.candidate,
                            fmt::format("{}/{}", check.losses, check.pairs),
                            check.regression.empty() ? "pass" : "FAIL"});
    }
    if (!table.rows.empty()) tables.push_back(std::move(table));
  }
  return tables;
}

std::vector<std::string> regressions_of(const Judgement& judgement) {
  std::vector<std::string> lines;
  for (const GateCheck& check : judgement.checks) {
    if (!check.regression.empty()) lines.push_back(check.subject + ": " + check.regression);
  }
  return lines;
}

const char* verdict_of(const Judgement& judgement) {
  return judgement.passed() ? "passed" : "FAILED";
}

}  // namespace

std::string gate_text(const Judgement& judgement) {
  std::string text = fmt::format("{}\n{}\n\n", printable(judgement.title), judgement.method);
  for (const Table& table : tables_of(judgement)) text += table.aligned() + '\n';
  for (const std::string& line : regressions_of(judgement)) text += printable(line) + '\n';
  return fmt::format("{}gate {}\n", text, verdict_of(judgement));
}

std::string gate_markdown(const Judgement& judgement) {
  std::string text = fmt::format("## Gate {}\n\nPlugin {}\n\n", verdict_of(judgement),
                                 markdown_text(judgement.title));
  for (const std::string& line : regressions_of(judgement)) {
    text += fmt::format("- Regression at {}\n", markdown_text(line));
  }
  if (!judgement.passed()) text += '\n';
  for (const Table& table : tables_of(judgement)) text += table.markdown() + '\n';
  return text + judgement.method + '\n';
}

std::string gate_junit(const Judgement& judgement) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = printable(judgement.title).c_str();
  suite.append_attribute("tests") = judgement.checks.size();
  suite.append_attribute("failures") = regressions_of(judgement).size();
  for (const GateCheck& check : judgement.checks) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = fmt::format("truce.{}", name_of(check.measure)).c_str();
    test.append_attribute("name") = printable(check.subject).c_str();
    if (check.regression.empty()) continue;
    test.append_child("failure").append_attribute("message") = printable(check.regression).c_str();
  }
  suite.append_child("system-out").text() = judgement.method.c_str();
  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

std::string gate_json(const Judgement& judgement, const std::filesystem::path& result) {
  return json_line([&](JsonWriter& json) {
    json.field("schema", kSchema);
    json.field("passed", judgement.passed());
    json.field("method", judgement.method);
    json.field("directory", result.native());
    json.key("checks").objects(judgement.checks, [&](const GateCheck& check) {
      json.field("measure", name_of(check.measure));
      json.field("subject", check.subject);
      json.field("baseline", check.baseline);
      json.field("candidate", check.candidate);
      json.field("losses", check.losses);
      json.field("pairs", check.pairs);
      json.field("p", check.p);
      json.field("passed", check.regression.empty());
      json.field("regression", check.regression);
    });
  });
}

}  // namespace truce

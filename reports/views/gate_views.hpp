// A gate's judgement for a terminal, a pull request, a CI server and a program.
#pragma once

#include "reports/analysis/gate.hpp"

namespace truce {

std::string gate_text(const Judgement& judgement);
std::string gate_markdown(const Judgement& judgement);
std::string gate_junit(const Judgement& judgement);
std::string gate_json(const Judgement& judgement, const std::filesystem::path& result);

}  // namespace truce

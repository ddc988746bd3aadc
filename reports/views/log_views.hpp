// The experiment log as a table, as JSON, and as the line that ends a run.
#pragma once

#include "reports/analysis/log/history.hpp"
#include "support/text_table.hpp"

namespace truce {

struct LogTable {
  Table table;
  std::vector<std::string>
      remarks;  ///< what its marks mean, and the best so far; not yet printable
};

/// Of `rows`, which are some or all of those of `history`.
LogTable log_table(const History& history, std::span<const LogRow> rows);

std::string log_text(const History& history);
std::string log_json(const History& history);

/// How one experiment compares with the best before it.
std::string log_line(const LogRow& row);

}  // namespace truce

// A chart as data, and its drawing as an SVG that needs no style sheet.
#pragma once

#include <optional>
#include <vector>

#include "reports/views/html/markup.hpp"

namespace truce {

struct Plot {
  enum class Scale {
    number,
    whole,
    percent,  ///< of a share
    time,     ///< of seconds, and logarithmic
    factor,   ///< logarithmic too
  };

  /// A labelled line across the plot, such as the record or the budget.
  struct Rule {
    double at = 0;
    std::string label;
  };

  /// It spans all the points and rules, with a margin.
  struct Axis {
    std::string title;
    Scale scale = Scale::number;
    std::vector<Rule> rules;
    std::vector<std::string> names;  ///< of the places 0, 1, 2 and so on, if they are not numbers
    std::optional<double> floor;     ///< where to start; only steps may lie below it
  };

  /// Steps do not lead to a ring.
  enum class Symbol { dot, ring, dash };

  struct Point {
    double x = 0;
    double y = 0;  ///< NaN for a gap in the line
    Symbol symbol = Symbol::dot;
    std::optional<std::pair<double, double>> interval;  ///< of y; either end may be infinite
  };

  enum class Join { none, straight, steps };

  struct Line {
    std::string label;
    std::size_t style = 0;
    std::vector<Point> points;
    Join join = Join::straight;
  };

  std::string title;
  Axis x;
  Axis y;
  std::vector<Line> lines;
  std::vector<std::string> notes;  ///< set below the legend

  bool empty() const;
};

/// Adds the plot's <svg>, and returns it. The plot must not be empty.
Element draw(Element parent, const Plot& plot);

}  // namespace truce

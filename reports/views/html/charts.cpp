// Axes are placed in percent and only the curves are stretched, so a chart fits any screen while
// its text keeps its size.
#include "reports/views/html/charts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "reports/views/summaries.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

constexpr int kSteps = 120;
constexpr std::size_t kMostSmallCharts = 120;

/// Whole powers of ten of seconds.
struct TimeAxis {
  int first = 0;
  int last = 0;

  double step_of(double time) const {
    return (std::log10(std::max(time, 1e-9)) - first) / (last - first) * kSteps;
  }
};

/// The mean ratio at each step of the time axis, up to the end of the search.
using Curve = std::vector<double>;

/// How long a cell's trials searched.
double span_of(const Cell& cell) {
  double longest = 1e-4;
  for (const Trial* trial : cell.trials) {
    longest = std::max(longest, std::min(trial->wall_s, cell.budget_s));
  }
  return longest;
}

TimeAxis axis_for(const std::vector<const Series*>& lines) {
  double earliest = 1;
  double latest = 0;
  for (const Series* series : lines) {
    for (const Cell& cell : series->cells) {
      latest = std::max(latest, span_of(cell));
      for (const Trial* trial : cell.trials) {
        if (!trial->improvements.empty())
          earliest = std::min(earliest, trial->improvements[0].time_s);
      }
    }
  }
  const auto last = static_cast<int>(std::ceil(std::log10(latest) - 1e-9));
  const auto first = static_cast<int>(std::floor(std::log10(std::max(earliest, 1e-5))));
  return {std::min(first, last - 1), last};
}

Curve curve_of(const Cell& cell, const TimeAxis& axis) {
  Curve gains(kSteps + 1);
  for (const Trial* trial : cell.trials) {
    if (trial->failed()) continue;
    for (std::int64_t before = 0; const auto& [time, value] : trial->improvements) {
      const auto step =
          static_cast<int>(std::clamp(std::ceil(axis.step_of(time)), 0.0, 1.0 * kSteps));
      gains[step] += cell.instance->ratio(value - std::exchange(before, value)).value_or(0) /
                     static_cast<double>(cell.trials.size());
    }
  }
  std::partial_sum(gains.begin(), gains.end(), gains.begin());
  return gains;
}

std::string percent(double share) { return fmt::format("{:.1f}%", share * 100); }

std::string decade_name(int power) {
  if (power < -3) return fmt::format("{:g} ms", std::pow(10, power + 3));
  return power < 0 ? fmt::format("{:.0f} ms", std::pow(10, power + 3))
                   : fmt::format("{:.0f} s", std::pow(10, power));
}

/// `scale` turns a ratio into what the vertical axis shows.
void add_chart(Element figure, const std::vector<Curve>& curves, const TimeAxis& axis, double scale,
               int most_labels) {
  // The top of the range is where solvers differ.
  const double lowest_end =
      std::ranges::min(curves, {}, [](const Curve& c) { return c.back(); }).back();
  const double highest =
      std::ranges::max(curves, {}, [](const Curve& c) { return c.back(); }).back();
  const double bottom = std::clamp(std::floor((lowest_end - 0.1) * 5) / 5, 0.0, 0.8);
  const double top = std::max(1.0, highest) + ((1 - bottom) * 0.06);
  const auto depth = [&](double ratio) { return (top - ratio) / (top - bottom); };

  Element svg = figure.add(
      "svg", {{"class", "chart"}, {"role", "img"}, {"aria-label", "Best value against time"}});
  const int decades = axis.last - axis.first;
  for (int i = 0; i <= decades; ++i) {
    const std::string x = percent(1.0 * i / decades);
    svg.add("line", {{"x1", x}, {"x2", x}, {"y2", "100%"}});
    if (i % ((decades / most_labels) + 1) != 0) continue;
    svg.add("text", {{"x", x}, {"y", "100%"}, {"dy", 16}, {"text-anchor", "middle"}})
        .text(decade_name(axis.first + i));
  }
  for (const double share : {0.0, 0.5, 1.0}) {
    const double exact = (bottom + ((1 - bottom) * share)) * scale;
    const double value = scale > 1 ? std::ceil(exact - 1e-9) : exact;
    const std::string y = percent(depth(value / scale));
    svg.add("line", {{"y1", y}, {"y2", y}, {"x2", "100%"}, {"class", share == 1 ? "record" : ""}});
    svg.add("text", {{"x", -6}, {"y", y}, {"dy", 4}, {"text-anchor", "end"}})
        .text(fmt::format("{:.3g}", value));
  }

  Element plot = svg.add(
      "svg", {{"viewBox", fmt::format("0 0 {} 1000", kSteps)}, {"preserveAspectRatio", "none"}});
  for (std::size_t line = curves.size(); line-- > 0;) {
    std::string path = "M0 1100";
    for (int step = 0; step <= kSteps; ++step) {
      if (step > 0 && curves[line][step] == curves[line][step - 1]) continue;
      path += fmt::format("H{}V{:.0f}", step, std::min(1.1, depth(curves[line][step])) * 1000);
    }
    plot.add("path",
             {{"class", fmt::format("s{}", line)}, {"d", fmt::format("{}H{}", path, kSteps)}});
  }
}

void add_legend(Element parent, const std::vector<const Series*>& lines) {
  Element legend = parent.add("ul", {{"class", "legend"}});
  for (std::size_t line = 0; line < lines.size(); ++line) {
    Element item = legend.add("li");
    item.add("svg", {{"width", 36}, {"height", 10}})
        .add("path", {{"class", fmt::format("s{}", line)}, {"d", "M0 5h36"}});
    item.text(full_label(*lines[line]));
  }
}

/// The class of a heat map's cell: 0 if no seed hit the record, 4 if at least 95% did.
int heat_of(const Cell& cell) {
  constexpr std::array kShares = {1e-9, 0.25, 0.6, 0.95 - 1e-9};
  return std::ranges::upper_bound(kShares, cell.hit_share.value) - kShares.begin();
}

}  // namespace

void add_progress_charts(Element parent, const std::vector<const Series*>& lines) {
  const TimeAxis axis = axis_for(lines);
  const std::vector<Cell>& cells = lines.front()->cells;
  add_legend(parent, lines);
  Element overall = parent.add("figure", {{"class", "wide"}});
  overall.add("figcaption").text("Mean ratio to the record, over instances and seeds");
  Element details = parent.add("details");
  details.add("summary").text("Best value on each instance");
  Element grid = details.add("div", {{"class", "grid"}});

  std::vector<Curve> means(lines.size(), Curve(kSteps + 1));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::vector<Curve> curves;
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const Curve& curve = curves.emplace_back(curve_of(lines[line]->cells[i], axis));
      for (int step = 0; step <= kSteps; ++step) {
        means[line][step] += curve[step] / static_cast<double>(cells.size());
      }
    }
    if (i >= kMostSmallCharts) continue;
    Element figure = grid.add("figure");
    figure.add("figcaption").text(instance_title(*cells[i].instance));
    add_chart(figure, curves, axis, static_cast<double>(cells[i].instance->record.value_or(0)), 3);
  }
  add_chart(overall, means, axis, 1, 7);
}

void add_heat_map(Element parent, std::span<const Series> entrant) {
  Element table = parent.add("div", {{"class", "scroll"}}).add("table", {{"class", "heat"}});
  table.add("caption").text(entrant.front().label);
  const Table ratios = ratio_by_budget(entrant);
  const Table hits = hits_by_budget(entrant);
  Element head = table.add("tr");
  for (const std::string& heading : hits.header) head.add("th").text(heading);

  for (std::size_t i = 0; i < hits.rows.size(); ++i) {
    Element row = table.add("tr");
    row.add("th").text(hits.rows[i].front());
    for (std::size_t column = 1; const Series& series : entrant) {
      const Cell& cell = series.cells[i];
      const std::string& ratio = ratios.rows[i][column];
      const std::string& share = hits.rows[i][column++];
      if (cell.trials.empty() || cell.failed()) {
        row.add("td").text(share);
        continue;
      }
      row.add("td", {{"class", fmt::format("h{}", heat_of(cell))},
                     {"title", fmt::format("{}, ratio {}", share, ratio)}})
          .text(share.substr(0, share.find(' ')))
          .add("small")
          .text(ratio_text(cell.ratio.value_or(Estimate{}).value));
    }
    row.add("td").text(hits.rows[i].back());
  }
}

}  // namespace truce

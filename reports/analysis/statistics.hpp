#pragma once

#include <cstddef>
#include <vector>

namespace truce {

/// A figure with its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// By Student's t. One sample gives no interval: the ends are the value.
Estimate estimate_mean(const std::vector<double>& samples);

/// By Clopper and Pearson's exact method.
Estimate estimate_share(std::size_t hits, std::size_t tries);

double median(std::vector<double> samples);

/// The one-sided sign test: the chance of at least so many losses if losing and winning are
/// equally likely.
double sign_test(std::size_t losses, std::size_t wins);

}  // namespace truce

#pragma once

namespace truce {

struct Tolerances {
  double ratio = 0;    ///< a loss of record ratio that is let pass
  double time = 0.25;  ///< likewise of time to record, as a share of the baseline's
};

}  // namespace truce

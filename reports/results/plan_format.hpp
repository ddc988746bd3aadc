// A plan as JSON, without its instances.
#pragma once

#include <simdjson.h>

#include "reports/results/plan.hpp"
#include "support/json.hpp"

namespace truce {

/// As [[row, col, kind], ...].
void write_pieces(JsonWriter& json, BoardView board);

void write_plan(JsonWriter& json, const Plan& plan);

/// A key that is absent keeps its default, as in a plan saved before there was such a key.
Plan read_plan(simdjson::dom::element json);

}  // namespace truce

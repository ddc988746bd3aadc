"""Faults to put into the checker on purpose. test_sabotages.py sees that a check catches each.

`sabotages.py OUTPUT SOURCE...` joins the sources into one file, in which the environment variable
SABOTAGE switches on the fault of that name. One build then serves for all of them.
"""

import sys
from pathlib import Path

# name: (file, the text with the expression to replace in «», the faulty expression)
SABOTAGES = {
    "a block is dropped": (
        "blocks.cpp", "return «image < block»;", "image < block || block.rows == Counts{1, 0, 1}"),
    "a part skips its first block": ("checker.cpp", "i = «part»;", "part + parts"),
    "a class is counted wrongly": ("checker.cpp", "pairs = «classes[i].size»;", "16"),
    "a false symmetry": (
        "blocks.cpp", "Block{rows, columns}, «Block{columns, rows}»",
        "Block{rows, recoloured(n, columns)}"),
    "choices repeat, with the right count": (
        "blocks.cpp", "push_back(«gray» << first", "(Lines{1} << count) - 1"),
    "the middle line is always black": ("blocks.cpp", "«counts.middle» << half", "0"),
    "exactly enough candidates are too few": (
        "sieve.cpp", "candidates.white < «target»", "target + 1"),
    "the needed excess is one unit too high": (
        "sieve.cpp", "need = «needed_excess(target, candidates, tables->p(), tables->q())»",
        "needed_excess(target, candidates, tables->p(), tables->q()) + 1"),
    "a column that just reaches the bound is dropped": (
        "sieve.cpp", "if («bound >= least»)", "bound > least"),
    "the last lane is not searched": ("sieve.cpp", "std::min(«kLanes», size -", "kLanes - 1"),
    "a division loses a choice": (
        "sieve.cpp", "std::erase_if(second, in_first);\n  if («first.empty()»",
        "second.pop_back(), first.empty()"),
    "half of a division is not searched": ("sieve.cpp", "|| «search((*parts)[1])»", "false"),
    "a transfer does not cancel": (
        "tables.cpp", "offsets[d][k] = «sign_in(across)» *", "across == kTop ? -1 : 0"),
    "a transfer leaves its side": ("tables.cpp", "«quadrants_met[d] == 2» ?", "true"),
    "a half forgets a transfer": (
        "tables.cpp", "«hints_.transfers[kBottom][bottom][d]»", "0"),
    "a changed row keeps its old weights": (
        "tables.cpp", ": «rows.choices[r] ^ rows.choices[r - 1]»", "0U"),
    "entries are cut to 8 bits": (
        "tables.cpp", "std::min(excess[k], «kLargestEntry»)", "255"),
    "a corner's diagonal is left out": (
        "split.cpp", "d <= «rising(bottom, right)»", "rising(bottom, right) - 1"),
    "a part of a weight changes sign": (
        "split.cpp", "std::max(wanted, «least»)", "std::int16_t(least - 8)"),
    "levelling loses weight": ("split.cpp", "up[k] -= «moved»", "moved + moved / 8"),
    "only one colour of a diagonal is tried": (
        "decide.cpp", "«branch(n, target, fewer)»",
        "loser == &Armies::white ? branch(n, target, fewer) : std::nullopt"),
    "the last bound is off by one": (
        "decide.cpp", "excess[k] < needed_excess(«target», count", "target + 1"),
}

SWITCH = """#include <cstdlib>
#include <string_view>
static bool is_chosen(std::string_view name) {
  const char* chosen = std::getenv("SABOTAGE");
  return chosen != nullptr && name == chosen;
}
"""


def sabotaged(sources: list[Path]) -> str:
    texts = {source.name: source.read_text("utf-8") for source in sources}
    switches = SWITCH
    for number, (name, (file, place, faulty)) in enumerate(SABOTAGES.items()):
        before, sound, after = place.replace("«", "»").split("»")
        original = before + sound + after
        if texts[file].count(original) != 1:
            sys.exit(f"sabotage '{name}': {file} must hold this exactly once: {original}")
        switches += f'static const bool kFault{number} = is_chosen("{name}");\n'
        either = f"(kFault{number} ? ({faulty}) : ({sound}))"
        texts[file] = texts[file].replace(original, before + either + after)
    return switches + "".join(texts.values())


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(sabotaged([Path(name) for name in sys.argv[2:]]))

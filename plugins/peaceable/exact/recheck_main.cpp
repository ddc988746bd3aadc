// exact-recheck N TARGET < pairs
//
// Each line of input is two numbers, whose bits are the white rows and the white columns. Each line
// of output is 1 if those can give both armies TARGET queens, and 0 if not.
#include <iostream>
#include <sstream>
#include <string>

#include "recheck.hpp"

int main(int argc, char** argv) {
  int n = 0;
  int target = 0;
  if (argc == 3) std::istringstream(std::string(argv[1]) + ' ' + argv[2]) >> n >> target;
  if (n < 1 || n > 32 || target < 1) {
    std::cerr << "usage: exact-recheck N TARGET < pairs, with N from 1 to 32 and TARGET from 1\n";
    return 2;
  }
  for (std::string line; std::getline(std::cin, line);) {
    std::uint32_t rows = 0;
    std::uint32_t cols = 0;
    if (!(std::istringstream(line) >> rows >> cols) || std::uint64_t{rows | cols} >> n != 0) {
      std::cerr << "exact-recheck: expected two numbers of " << n << " bits, not '" << line
                << "'\n";
      return 2;
    }
    std::cout << (recheck::can_reach(n, rows, cols, target) ? "1\n" : "0\n");
  }
}

#include <stdio.h>

int main(int argc, char** argv) {
  if (argc < 2) return 1;
  printf("{\"n\": %s, \"white\": [[0, 0]], \"black\": [[1, 2]]}\n", argv[1]);
  return 0;
}

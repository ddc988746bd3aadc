# Copy to .github/workflows/gate.yml. OWNER is the account that hosts your copy of truce.
name: gate
on:
  pull_request:
  push:
    branches: [main] # also fills the cache that pull requests share
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/truce@main
        with: {solver: solver.c}

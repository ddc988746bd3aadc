name: truce gate
description: Fails if a peaceable queens solver is worse or slower than on the base branch.

inputs:
  solver:
    description: The solver's source file (.c, .cpp, .rs or .py), from the root of the workspace.
    required: true
  base:
    description: >-
      The branch, tag or commit to compare with. By default, the base of a pull request or merge
      queue, the commit before a push to the default branch, or else the default branch.
    default: ""
  args:
    description: More arguments for `truce gate`. Quotes group words, and nothing is expanded.
    default: ""
  artifact:
    description: The name under which the report is kept. Each gate of a workflow needs its own.
    default: truce-report

outputs:
  report:
    description: The folder that holds the result, with report.html and junit.xml.
    value: ${{ steps.gate.outputs.report }}
  exit-code:
    description: The exit code of `truce gate`.
    value: ${{ steps.gate.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: truce
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" key >>"$GITHUB_OUTPUT"'

    - id: cache
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.truce.outputs.key }}
        path: ${{ steps.truce.outputs.folder }}

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        FOLDER: ${{ steps.truce.outputs.folder }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" install "$FOLDER"'

    # Saved now, so that a failed gate does not cost the next job a build.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.truce.outputs.key }}
        path: ${{ steps.truce.outputs.folder }}

    - id: gate
      shell: bash
      env:
        FOLDER: ${{ steps.truce.outputs.folder }}
        SOLVER: ${{ inputs.solver }}
        ARGS: ${{ inputs.args }}
        BASE: >-
          ${{ inputs.base || github.event.pull_request.base.sha || github.event.merge_group.base_sha
          || (github.ref_name == github.event.repository.default_branch && github.event.before)
          || github.event.repository.default_branch }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" gate "$FOLDER"'

    - if: ${{ !cancelled() && steps.gate.outputs.report }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.gate.outputs.report }}

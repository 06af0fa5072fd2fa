name: Lexling
description: Find misspellings, confused words and other slips in prose, and annotate them.
branding:
  icon: book-open
  color: blue

inputs:
  paths:
    description: Files and folders to check, one a line.
    default: .
  changed-since:
    description: Report only on lines that changed since this git revision, which must have been fetched.
    default: ""
  sarif-file:
    description: Also write the findings to this file as SARIF.
    default: ""
  fail-on-findings:
    description: Whether findings fail the step. A file that cannot be checked always does.
    default: "true"
  python-version:
    description: The Python that runs Lexling, 3.11 or later.
    default: "3.13"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    # From the action's own checkout, so the version is the one that the workflow pins. -I keeps the modules of the
    # repository that is being checked off the import path.
    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        environment="$RUNNER_TEMP/lexling"
        "$PYTHON" -I -m venv "$environment"
        programs="$environment/bin"
        [ -d "$programs" ] || programs="$environment/Scripts"
        "$programs/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "lexling=$programs/lexling" >> "$GITHUB_OUTPUT"

    # Inputs arrive as variables, never as script text, so no value can run as a command.
    - shell: bash
      env:
        LEXLING: ${{ steps.install.outputs.lexling }}
        PATHS: ${{ inputs.paths }}
        CHANGED_SINCE: ${{ inputs.changed-since }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
      run: |
        arguments=()
        [ -z "$CHANGED_SINCE" ] || arguments+=("--changed-since=$CHANGED_SINCE")
        arguments+=(--)
        while IFS= read -r path; do
          [ -z "$path" ] || arguments+=("$path")
        done <<< "$PATHS"
        status=0
        "$LEXLING" check --format github "${arguments[@]}" || status=$?
        if [ -n "$SARIF_FILE" ]; then
          "$LEXLING" check --format sarif "${arguments[@]}" > "$SARIF_FILE" || [ $? -eq 1 ] || status=2
        fi
        if [ "$status" -eq 1 ] && [ "$FAIL_ON_FINDINGS" = false ]; then
          status=0
        fi
        exit "$status"

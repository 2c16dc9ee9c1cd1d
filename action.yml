name: Fixproof
description: Proves or refutes a pull request's security fix, with the kit of its base branch.
inputs:
  kit:
    description: The kit's folder on the base branch.
    default: .fixproof
  source:
    description: The source's folder.
    default: .
  base:
    description: The commit that has the hole and the kit.
    default: ${{ github.event.pull_request.base.sha }}
  head:
    description: The commit that claims the fix.
    default: ${{ github.event.pull_request.head.sha }}
  url:
    description: A Fixproof server to prove on. Without one, the runner's Docker is used.
    default: ""
  token:
    description: An engineer's token of that server.
    default: ""
outputs:
  outcome:
    description: verified, not-verified, insufficient-evidence or error.
    value: ${{ steps.verify.outputs.outcome }}
runs:
  using: composite
  steps:
    - name: Build Fixproof
      shell: bash
      env:
        FIXPROOF_URL: ${{ inputs.url }}
      run: |
        if [ -n "$FIXPROOF_URL" ]; then steps=(jars); else steps=(engine images jars); fi
        "$GITHUB_ACTION_PATH/scripts/setup" "${steps[@]}"
    - name: Prove the change
      id: verify
      shell: bash
      # Inputs go through the environment, where a branch's or folder's name can't become a command.
      env:
        FIXPROOF_URL: ${{ inputs.url }}
        FIXPROOF_TOKEN: ${{ inputs.token }}
        BASE: ${{ inputs.base }}
        HEAD: ${{ inputs.head }}
        KIT: ${{ inputs.kit }}
        SOURCE: ${{ inputs.source }}
      run: |
        status=0
        "$GITHUB_ACTION_PATH/ci/verify-change" "$BASE" "$HEAD" "$KIT" "$SOURCE" | tee -a "$GITHUB_STEP_SUMMARY" || status=$?
        outcomes=(verified not-verified error insufficient-evidence)
        echo "outcome=${outcomes[$status]:-error}" >> "$GITHUB_OUTPUT"
        exit "$status"

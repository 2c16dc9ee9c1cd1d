# Proves a merge request. Copy this job into .gitlab-ci.yml; docs/ci.md explains it.
fixproof:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_LABELS =~ /security-fix/
  variables:
    GIT_DEPTH: "0"
    FIXPROOF_HOME: /opt/fixproof # a built checkout of Fixproof, on the runner or in the job's image
    FIXPROOF_KIT: .fixproof
    FIXPROOF_SOURCE: .
  script:
    - set -o pipefail
    - git fetch --quiet origin "refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    - '"$FIXPROOF_HOME/ci/verify-change" FETCH_HEAD "$CI_COMMIT_SHA" "$FIXPROOF_KIT" "$FIXPROOF_SOURCE" | tee fixproof-summary.md'
  artifacts:
    when: always
    expose_as: Fixproof summary
    paths: [fixproof-summary.md]

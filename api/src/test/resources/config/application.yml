# The settings of the service under test.
server:
  port: 0
fixproof:
  log-format: text
  workers: 2
  warm-cells: 2
  shutdown-grace: 2s
  private-destinations: 127.0.0.1
  event-retry-delays: 0s,0s
  llm:
    retry-delay: 0s
    retries: 3
  github:
    poll: 0s
    # Nothing can listen here: a test must name its own stand-in.
    api-url: http://127.0.0.1:0
  proof:
    retry-delay: 10ms
    tries: 3

# The settings of the service under test.
server:
  port: 0
fixproof:
  log-format: text
  workers: 2
  warm-cells: 2
  shutdown-grace: 2s
  proof:
    retry-delay: 10ms
    tries: 3

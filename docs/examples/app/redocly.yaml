extends:
  - recommended
telemetry: "off"
rules:
  # Every route has ended in a slash since release 1.0, and released routes do not change.
  no-path-trailing-slash: "off"

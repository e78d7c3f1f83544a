# Compose looks for this file in parent folders too, so its commands work anywhere in the clone.
name: taxipot
include:
  - docker/compose.yaml

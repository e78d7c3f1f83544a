"""Updates become use cases: parsed, routed, checked, and answered by thin handlers."""

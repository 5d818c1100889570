"""Real servers under load and failure, on loopback and throwaway data. `scripts/stress` runs the trials."""

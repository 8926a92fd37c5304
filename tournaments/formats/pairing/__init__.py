"""Who sits with whom, worked out on plain values."""

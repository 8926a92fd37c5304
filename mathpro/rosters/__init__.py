"""Reading the office's export, and bringing the school's pupils in line with it."""

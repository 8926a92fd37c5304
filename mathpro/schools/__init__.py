"""Schools, their staff and pupils, and how they sign in."""

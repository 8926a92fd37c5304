"""The history's pages in /admin/. `tournaments.admin` registers them, and adds what it knows."""

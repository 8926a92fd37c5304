"""What every app shares: errors, JSON, paging, jobs and the database."""

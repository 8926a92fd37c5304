"""What every app shares: errors, JSON, paging, jobs, events and the database."""

"""From an uploaded file's bytes to a list of pupils. Nothing here touches a database or a disk."""

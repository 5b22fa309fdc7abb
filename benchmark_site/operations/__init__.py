"""Running the site: health, logs, metrics, housekeeping and backups."""

"""What the pages, the API and the commands show a judge."""
